//! How a source in C, C++ or Rust is compiled.

use super::tool_in;
use crate::cargo::graph::Graph;
use crate::cargo::{Binary, CargoConfig, CargoPackage, Profile};
use crate::process::Program;
use crate::shell;
use crate::text::shown;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::sync::Arc;
use std::{fs, io};

/// C++ is compiled by the first of these that the compiler knows. Many MinGW installations are old.
const CPP_STANDARDS: [&str; 4] = ["-std=gnu++20", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11"];

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Rust,
}

pub struct Recipe {
    pub language: Language,
    source: PathBuf,
    /// The compiler with the user's flags and ours.
    compiler: Program,
    /// What the compiler says of itself. That is its version and, for C and C++, also the flags
    /// and the search paths that it ends up with after all wrappers and environment variables.
    pub compiler_description: String,
    /// The command, but for the flags that are the same in every build.
    pub command: Program,
    /// The files that the command names beside the source, such as crates or a wrapper script.
    pub named_files: Vec<PathBuf>,
    /// Where the compiler runs, since rustup picks a toolchain by the folder.
    folder: Option<PathBuf>,
}

pub struct Compiled {
    pub executable: PathBuf,
    /// Makefile rules that name every file that the compiler has read.
    pub listing: Vec<u8>,
}

impl Recipe {
    pub fn new(
        language: Language,
        source: &Path,
        package: Option<&Arc<CargoPackage>>,
        profile: Profile,
    ) -> Result<Self> {
        let users = match language {
            // Not every MinGW has a `cc`.
            Language::C => {
                tool_in("CC")?.unwrap_or(Program::new(if cfg!(windows) { "gcc" } else { "cc" }))
            }
            Language::Cpp => tool_in("CXX")?.unwrap_or(Program::new("c++")),
            Language::Rust => {
                // It must be the compiler that builds the package's crates.
                let cargos = package.map(|package| CargoConfig::load(&package.folder).rustc());
                tool_in("RUSTC")?.unwrap_or(Program::new(cargos.unwrap_or("rustc".into())))
            }
        };
        // In `g++ @flags.txt`, the file holds further flags.
        let words = users.arguments().iter().filter_map(|word| word.to_str());
        let paths = words.map(|word| PathBuf::from(word.trim_start_matches('@')));
        let mut named_files: Vec<_> =
            paths.chain([users.path().to_owned()]).filter(|path| path.is_file()).collect();
        let folder = package.filter(|_| language == Language::Rust).map(|it| it.folder.clone());
        let compiler = with_defaults(&users, &default_flags(language, profile));
        let described = match language {
            Language::Cpp => choose_standard(&compiler),
            _ => describe(&compiler, language, folder.as_deref()).map(|it| (compiler, it)),
        };
        let (compiler, description) = described.with_context(|| cannot_run(&users, source))?;
        let command = if language == Language::Rust {
            let mut edition = crate::judges::DEFAULT_EDITION;
            let mut of_cargo = Vec::new();
            // The source can use the crates that the package's binaries can, in their edition.
            if let Some(package) = package {
                let graph = Graph::of_binary(&Binary::of_file(package, source)?, profile, None)?;
                let own = &graph[graph.solution];
                of_cargo = graph.externs_of(graph.solution);
                of_cargo.extend(own.cfg.iter().map(|flag| format!("--cfg={flag}")));
                for &id in own.dependencies.values() {
                    named_files.extend(graph[id].compiled.iter().cloned());
                }
                edition = own.edition;
            }
            let edition = format!("--edition={edition}");
            with_defaults(&compiler, &[&edition, "--crate-name=main"]).with([source]).with(of_cargo)
        } else {
            compiler.with([source])
        };
        let source = source.to_owned();
        Ok(Self {
            language,
            source,
            compiler,
            compiler_description: description.text,
            command,
            named_files,
            folder,
        })
    }

    /// Builds the executable in `folder`.
    pub fn compile(&self, folder: &Path) -> Result<Compiled> {
        let executable = folder.join("main").with_extension(std::env::consts::EXE_EXTENSION);
        if self.language == Language::Rust {
            // A path in `--emit` would be split at a comma, so rustc names the files itself.
            self.build(&self.command.with(["--emit=link,dep-info", "--out-dir"]).with([folder]))?;
            return Ok(Compiled { executable, listing: fs::read(folder.join("main.d"))? });
        }
        let command = self.compiler.with([short_on_windows(&self.source)]);
        // The rules take a run of their own. With `-MD`, each source's rule would replace the last
        // in the file, and GCC before version 8 cannot send them to standard output.
        let rules = command.with(["-M"]);
        let listing = std::thread::spawn(move || run(&rules, None));
        let built = self.build(&command.with(["-lm", "-o"]).with([short_on_windows(&executable)]));
        // It is awaited even if the build has failed. On Windows, a process that the judge is still
        // starting when it exits stays suspended for ever, and holds the judge's output open.
        let listing = listing.join().expect("running a command does not panic");
        built?;
        let listing = listing?;
        // Without rules, the build is used once and not cached.
        let listing = if listing.status.success() { listing.stdout } else { Vec::new() };
        Ok(Compiled { executable, listing })
    }

    fn build(&self, command: &Program) -> Result<()> {
        let output = run(command, self.folder.as_deref());
        let output = output.with_context(|| cannot_run(command, &self.source))?;
        if output.status.success() {
            return Ok(());
        }
        let mut messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
        let has_foreign_path = command.arguments().iter().any(|word| !word.is_ascii());
        if cfg!(windows) && has_foreign_path && messages.contains("Invalid argument") {
            messages += "\nMinGW before GCC 13 cannot open every name that is not ASCII: rename the file or its folder, or use a newer compiler";
        }
        bail!("{} does not compile:\n{messages}", shown(&self.source))
    }
}

/// MinGW before GCC 13 knows a path only in the system's legacy encoding. A path from the current
/// folder leaves out the folders that hold both, which are the likeliest to be in another script.
fn short_on_windows(path: &Path) -> PathBuf {
    if cfg!(windows) && !path.as_os_str().is_ascii() {
        let mut way_up = PathBuf::from(".");
        for folder in std::env::current_dir().unwrap_or_default().ancestors() {
            if let Ok(way_down) = path.strip_prefix(folder) {
                return way_up.join(way_down);
            }
            way_up.push("..");
        }
    }
    path.to_owned()
}

/// What a compiler says of itself, and whether it has accepted its flags.
struct Description {
    text: String,
    accepts_flags: bool,
}

fn describe(
    compiler: &Program,
    language: Language,
    folder: Option<&Path>,
) -> io::Result<Description> {
    // `-M` only preprocesses. Any later stage would name a new temporary file each time on MinGW.
    let question: &[&str] = match language {
        Language::C => &["-v", "-M", "-xc", "-"],
        Language::Cpp => &["-v", "-M", "-xc++", "-"],
        Language::Rust => &["-vV"],
    };
    let Output { status, stdout, stderr } = run(&compiler.with(question), folder)?;
    let text = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    Ok(Description { text, accepts_flags: status.success() })
}

/// Gives a C++ compiler the newest standard that it knows. If it refuses them all, the fault is
/// another one, which compiling will show.
fn choose_standard(compiler: &Program) -> io::Result<(Program, Description)> {
    let with_standard = |standard| -> io::Result<_> {
        let candidate = with_defaults(compiler, &[standard]);
        let description = describe(&candidate, Language::Cpp, None)?;
        Ok((candidate, description))
    };
    for standard in CPP_STANDARDS {
        let (candidate, description) = with_standard(standard)?;
        if description.accepts_flags {
            return Ok((candidate, description));
        }
    }
    with_standard(CPP_STANDARDS[0])
}

fn run(program: &Program, folder: Option<&Path>) -> io::Result<Output> {
    let mut command = program.command();
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    command.stdin(Stdio::null()).output()
}

fn cannot_run(compiler: &Program, source: &Path) -> String {
    format!("cannot run {}, which {} needs", shell::quote(compiler.path()), shown(source))
}

fn default_flags(language: Language, profile: Profile) -> Vec<&'static str> {
    // MinGW has no library that reports undefined behaviour, so there it only ends the program.
    let on_undefined_behaviour =
        if cfg!(windows) { "-fsanitize-undefined-trap-on-error" } else { "-fno-sanitize-recover" };
    match (language, profile) {
        (Language::Rust, Profile::Debug) => vec!["-g"],
        (Language::Rust, Profile::Dev) => vec!["-O", "-Cdebug-assertions"],
        (Language::Rust, Profile::Release) => vec!["-O"],
        (Language::Rust, Profile::Checked) => vec!["-O", "-Coverflow-checks"],
        (_, Profile::Checked) => vec!["-O2", "-fsanitize=undefined", on_undefined_behaviour],
        (_, Profile::Debug) => {
            vec!["-g", "-fsanitize=undefined", on_undefined_behaviour, "-D_GLIBCXX_ASSERTIONS"]
        }
        _ => vec!["-O2"],
    }
}

/// Adds each of `defaults` unless the command sets the same option already.
///
/// Ours cannot simply come first: in `CXX="ccache g++ -O3"` nothing tells where the flags begin.
fn with_defaults(command: &Program, defaults: &[&str]) -> Program {
    let mut chosen = Vec::new();
    for word in command.arguments().iter().filter_map(|word| word.to_str()) {
        let flags = match word.strip_prefix('@') {
            Some(file) => fs::read_to_string(file).unwrap_or_default(),
            None => word.to_owned(),
        };
        chosen.extend(flags.split_whitespace().filter_map(option_of));
    }
    let is_open = |flag: &&&str| option_of(flag).is_none_or(|option| !chosen.contains(&option));
    command.with(defaults.iter().filter(is_open))
}

/// Which option a flag sets, among those that have a default here and can be spelled in many ways.
fn option_of(flag: &str) -> Option<&'static str> {
    const SPELLINGS: [(&str, &[&str]); 5] = [
        ("standard", &["-std=", "--std", "-ansi", "--edition"]),
        ("optimisation", &["-O", "-Copt-level", "opt-level="]),
        ("debug information", &["-g", "-Cdebuginfo", "debuginfo="]),
        ("assertions", &["-Cdebug-assertions", "debug-assertions="]),
        ("sanitizer", &["-fsanitize=undefined", "-fno-sanitize="]),
    ];
    let is_spelled = |starts: &[&str]| starts.iter().any(|start| flag.starts_with(start));
    SPELLINGS.iter().find(|(_, starts)| is_spelled(starts)).map(|(option, _)| *option)
}
