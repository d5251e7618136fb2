//! The command that compiles one source in C, C++ or Rust.

use super::compiler::{self, Compiler};
use super::flags::with_defaults;
use super::language::CompiledLanguage;
use crate::cargo::graph::CrateGraph;
use crate::cargo::{Binary, CargoPackage, Profile};
use crate::judges::DEFAULT_EDITION;
use crate::process::Program;
use crate::shell;
use crate::text::display_path;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How to compile one source. The cache compares recipes before it decides to run one.
pub struct Recipe {
    pub language: CompiledLanguage,
    source: PathBuf,
    pub compiler: Compiler,
    /// The compiler with the source and its crates. It lacks only the flags that are the same in
    /// every build, and those that say where the output goes.
    pub command: Program,
    /// The files that the command names apart from the source, such as crates or a wrapper script.
    pub named_files: Vec<PathBuf>,
    /// Where the compiler runs. This matters for Rust, since rustup picks a toolchain by the folder.
    working_folder: Option<PathBuf>,
}

/// What running a recipe has made.
pub struct CompilerOutput {
    pub executable: PathBuf,
    /// Makefile rules that name every file which the compiler has read. Empty if it gave none.
    pub makefile: Vec<u8>,
}

impl Recipe {
    /// For a Rust source with a `package`, this has cargo build the package's libraries.
    pub fn new(
        language: CompiledLanguage,
        source: &Path,
        package: Option<&Arc<CargoPackage>>,
        profile: Profile,
    ) -> Result<Self> {
        // A cargo package means nothing to the other languages.
        let package = package.filter(|_| language == CompiledLanguage::Rust);
        let working_folder = package.map(|package| package.folder.clone());

        let base_command = compiler::base_command(language, package.map(Arc::as_ref))?;
        let compiler = Compiler::new(&base_command, language, profile, working_folder.as_deref())
            .with_context(|| cannot_run(&base_command, source))?;

        let mut named_files = files_named_in(&base_command);
        let command = match language {
            CompiledLanguage::C | CompiledLanguage::Cpp => compiler.command.with([source]),
            CompiledLanguage::Rust => {
                let settings = RustSettings::new(source, package, profile)?;
                named_files.extend(settings.crate_files);
                let edition = format!("--edition={}", settings.edition);
                let rustc = with_defaults(&compiler.command, &[&edition, "--crate-name=main"]);
                rustc.with([source]).with(settings.arguments)
            }
        };
        let source = source.to_owned();
        Ok(Self { language, source, compiler, command, named_files, working_folder })
    }

    /// Builds the executable in `folder`.
    pub fn compile(&self, folder: &Path) -> Result<CompilerOutput> {
        let executable = folder.join("main").with_extension(std::env::consts::EXE_EXTENSION);
        let makefile = match self.language {
            CompiledLanguage::Rust => self.compile_rust(folder)?,
            CompiledLanguage::C | CompiledLanguage::Cpp => self.compile_c_or_cpp(&executable)?,
        };
        Ok(CompilerOutput { executable, makefile })
    }

    /// Builds `main` in `folder`, and gives the makefile rules.
    fn compile_rust(&self, folder: &Path) -> Result<Vec<u8>> {
        // A path in `--emit` would be split at a comma, so rustc names the files itself.
        let command = self.command.with(["--emit=link,dep-info", "--out-dir"]).with([folder]);
        self.run_compiler(&command)?;
        Ok(fs::read(folder.join("main.d"))?)
    }

    /// Builds `executable`, and gives the makefile rules.
    fn compile_c_or_cpp(&self, executable: &Path) -> Result<Vec<u8>> {
        let command = self.compiler.command.with([path_for_mingw(&self.source)]);
        // The rules take a second run, at the same time as the build. `-MD` would write them during
        // the build, but if the user's flags name more sources, each one's rule replaces the last
        // in the file, and GCC before version 8 cannot send them to standard output.
        let rules_command = command.with(["-M"]);
        let rules_thread = std::thread::spawn(move || compiler::run(&rules_command, None));
        let build_command = command.with(["-lm", "-o"]).with([path_for_mingw(executable)]);
        let build_result = self.run_compiler(&build_command);
        // The thread is awaited even if the build has failed. On Windows, a process that the judge
        // is still starting when it exits stays suspended for ever, and holds the judge's output open.
        let rules_result = rules_thread.join().expect("running a command does not panic");
        build_result?;
        let rules = rules_result?;
        // Without rules, the build is used once and not cached.
        Ok(if rules.status.success() { rules.stdout } else { Vec::new() })
    }

    /// Fails with the compiler's messages if the source does not compile.
    fn run_compiler(&self, command: &Program) -> Result<()> {
        let output = compiler::run(command, self.working_folder.as_deref())
            .with_context(|| cannot_run(command, &self.source))?;
        if output.status.success() {
            return Ok(());
        }
        let mut messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
        let has_non_ascii_path = command.arguments().iter().any(|word| !word.is_ascii());
        if cfg!(windows) && has_non_ascii_path && messages.contains("Invalid argument") {
            messages += "\nMinGW before GCC 13 cannot open every name that is not ASCII: rename the file or its folder, or use a newer compiler";
        }
        bail!("{} does not compile:\n{messages}", display_path(&self.source))
    }
}

/// What rustc needs in order to compile a source as if it were a binary of its package.
struct RustSettings {
    edition: u32,
    /// The arguments that give the source the package's crates and features.
    arguments: Vec<String>,
    /// The compiled crates that those arguments name.
    crate_files: Vec<PathBuf>,
}

impl RustSettings {
    fn new(source: &Path, package: Option<&Arc<CargoPackage>>, profile: Profile) -> Result<Self> {
        let Some(package) = package else {
            return Ok(Self {
                edition: DEFAULT_EDITION,
                arguments: Vec::new(),
                crate_files: Vec::new(),
            });
        };
        let graph = CrateGraph::of_binary(&Binary::of_file(package, source)?, profile, None)?;
        let own_crate = &graph[graph.solution];
        let mut arguments = graph.externs_of(graph.solution);
        arguments.extend(own_crate.cfg.iter().map(|flag| format!("--cfg={flag}")));
        let mut crate_files = Vec::new();
        for &dependency in own_crate.dependencies.values() {
            crate_files.extend(graph[dependency].compiled_files.iter().cloned());
        }
        Ok(Self { edition: own_crate.edition, arguments, crate_files })
    }
}

/// The words of `command` that are paths of files. In `./wrapper.sh @flags.txt util.o`, all are.
fn files_named_in(command: &Program) -> Vec<PathBuf> {
    let words = command.arguments().iter().filter_map(|word| word.to_str());
    let mut paths: Vec<_> = words.map(|word| PathBuf::from(word.trim_start_matches('@'))).collect();
    paths.push(command.path().to_owned());
    paths.retain(|path| path.is_file());
    paths
}

/// On Windows, makes a path that is not ASCII relative to the current folder.
///
/// MinGW before GCC 13 can open only paths that fit the system's legacy encoding. A relative path
/// leaves out the outer folders, such as the user's home, which are the likeliest not to fit.
fn path_for_mingw(path: &Path) -> PathBuf {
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

fn cannot_run(compiler: &Program, source: &Path) -> String {
    format!("cannot run {}, which {} needs", shell::quote(compiler.path()), display_path(source))
}
