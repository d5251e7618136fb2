//! Finds the compiler for a language, and has it describe itself.

use super::command_in_variable;
use super::flags::{default_flags, with_defaults};
use super::language::CompiledLanguage;
use crate::cargo::{CargoConfig, CargoPackage, Profile};
use crate::process::Program;
use anyhow::Result;
use std::io;
use std::path::Path;
use std::process::{Output, Stdio};

/// C++ is compiled by the first of these that the compiler knows. Many MinGW installations are old.
const CPP_STANDARDS: [&str; 4] = ["-std=gnu++20", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11"];

/// A compiler with all its flags, which is still to be given a source.
pub struct Compiler {
    pub command: Program,
    /// What the compiler prints about itself: its version and, for C and C++, also the flags and
    /// the search path that it ends up with after all wrappers and environment variables.
    pub description: String,
    /// Whether the compiler exited with success when it was asked for the description.
    accepts_flags: bool,
}

/// The command that the user has chosen for `language` in `CC`, `CXX` or `RUSTC`, or else the usual
/// compiler. It has none of our flags yet.
pub fn base_command(language: CompiledLanguage, package: Option<&CargoPackage>) -> Result<Program> {
    let (variable, usual) = match language {
        // Not every MinGW has a `cc`.
        CompiledLanguage::C if cfg!(windows) => ("CC", Program::new("gcc")),
        CompiledLanguage::C => ("CC", Program::new("cc")),
        CompiledLanguage::Cpp => ("CXX", Program::new("c++")),
        CompiledLanguage::Rust => match package {
            // A crate can be linked only by the compiler that has built it.
            Some(package) => ("RUSTC", Program::new(CargoConfig::load(&package.folder).rustc())),
            None => ("RUSTC", Program::new("rustc")),
        },
    };
    Ok(command_in_variable(variable)?.unwrap_or(usual))
}

impl Compiler {
    /// Adds our flags to a [`base_command`], and runs it in `working_folder` for its description.
    pub fn new(
        base_command: &Program,
        language: CompiledLanguage,
        profile: Profile,
        working_folder: Option<&Path>,
    ) -> io::Result<Self> {
        let command = with_defaults(base_command, default_flags(language, profile));
        if language == CompiledLanguage::Cpp {
            Self::with_newest_cpp_standard(&command)
        } else {
            Self::describe(command, language, working_folder)
        }
    }

    fn with_newest_cpp_standard(command: &Program) -> io::Result<Self> {
        let with_standard = |standard| {
            Self::describe(with_defaults(command, &[standard]), CompiledLanguage::Cpp, None)
        };
        for standard in CPP_STANDARDS {
            let compiler = with_standard(standard)?;
            if compiler.accepts_flags {
                return Ok(compiler);
            }
        }
        // A compiler that refuses every standard has some other trouble, which compiling will show.
        with_standard(CPP_STANDARDS[0])
    }

    fn describe(
        command: Program,
        language: CompiledLanguage,
        working_folder: Option<&Path>,
    ) -> io::Result<Self> {
        // A C or C++ compiler gets an empty source, which `-M` only preprocesses. On MinGW, any
        // later stage would print the name of a new temporary file each time.
        let arguments: &[&str] = match language {
            CompiledLanguage::C => &["-v", "-M", "-xc", "-"],
            CompiledLanguage::Cpp => &["-v", "-M", "-xc++", "-"],
            CompiledLanguage::Rust => &["-vV"],
        };
        let Output { status, stdout, stderr } = run(&command.with(arguments), working_folder)?;
        let description = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
        Ok(Self { command, description, accepts_flags: status.success() })
    }
}

/// Runs a compiler's command with empty input, and collects what it prints.
pub fn run(program: &Program, working_folder: Option<&Path>) -> io::Result<Output> {
    let mut command = program.command();
    if let Some(folder) = working_folder {
        command.current_dir(folder);
    }
    command.stdin(Stdio::null()).output()
}
