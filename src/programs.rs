//! Turns a file into a [`Program`] that can be run: a solution, a generator or a checker, say.
//!
//! [`runnable`] is the way in. It compiles a source, or finds the interpreter for a script, so its
//! callers need not know how any language is run. The binaries that a `Cargo.toml` lists do not come
//! through here, since [`crate::cargo`] builds those.
//!
//! | module | job |
//! |---|---|
//! | [`language`] | tells a source's language by its extension |
//! | [`recipe`] | makes the *recipe* of a source, which is the command that compiles it |
//! | [`compiler`], [`flags`] | find the compiler for a recipe, and add our flags to the user's |
//! | [`cache`] | keeps the executable of each recipe until it is out of date |
//! | [`dependencies`], [`headers`] | tell when that is |
//! | [`python`] | runs a Python script |
//! | [`starter`] | the cargo package that `judge init` writes |
//! | [`loose`] | a copy of that package, whose crates serve `.rs` files that are in no package |
//!
//! # Adding a language
//!
//! 1. In [`language`], add a variant and give it its rows in the table of extensions. The layouts,
//!    `stress` and `--watch` all recognise sources by that table.
//! 2. For an interpreted language, write a module like [`python`], and call it from [`runnable`]
//!    and [`runnable_checker`].
//! 3. For a compiled language, fill in the `match`es that rustc then reports as incomplete: the
//!    compiler's name, how it describes itself, its default flags and how it is called. The cache
//!    needs a makefile rule that names the files which were read. Without one, every command
//!    compiles the source again.
//!    `Compiler::describe` adds its flag to the build's own command, so a compiler with subcommands,
//!    such as `go build`, needs a command of its own there.
//! 4. Look at three places that rustc does not report:
//!    - `crash_location` in `stress/failure.rs` reads where a program crashed. Without that, shrinking
//!      takes all crashes with one exit status for the same bug.
//!    - `IMPORT_ERRORS` in `harness/protocol/testlib.rs` tells a broken checker from a rejection.
//!    - `Setup::can_check_overflow` assumes that every compiled language has overflow checks.
//! 5. Add a row to "Languages" in `docs/reference/programs.md`, and name the language in the help of
//!    `cli/run.rs` and in the README.

mod cache;
mod compiler;
mod dependencies;
mod flags;
mod headers;
mod language;
pub mod loose;
mod python;
mod recipe;
pub mod starter;

pub use language::{Language, source_extension};

use crate::cargo::{CargoPackage, Profile};
use crate::files::cache_folder;
use crate::process::Program;
use crate::shell;
use crate::text::display_path;
use anyhow::{Context, Result};
use language::CompiledLanguage;
use recipe::Recipe;
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

/// The program that `file` stands for. A source is compiled unless its last build is up to date,
/// and a file in none of our languages is taken for an executable.
///
/// A Rust source can use the crates of `package`. Without a package, it can use those of [`loose`].
pub fn runnable(
    file: &Path,
    package: Option<&Arc<CargoPackage>>,
    profile: Profile,
) -> Result<Program> {
    // The system would search `PATH` for a bare name, but here a bare name is a file.
    let file = &std::path::absolute(file)?;
    let Some(language) = Language::of(file) else {
        return Ok(Program::new(file).with_sources(vec![file.clone()]));
    };
    std::fs::File::open(file).with_context(|| format!("cannot read {}", display_path(file)))?;
    match language {
        Language::Python => python::program(file),
        Language::Compiled(language) => {
            let program = compile(language, file, package, profile)?;
            Ok(profile.with_environment(program))
        }
    }
}

/// Like [`runnable`], for a checker or an interactor. The syntax of a script is checked first,
/// because Python exits with status 1 on a syntax error, which would be read as "wrong answer".
pub fn runnable_checker(
    file: &Path,
    package: Option<&Arc<CargoPackage>>,
    profile: Profile,
) -> Result<Program> {
    let program = runnable(file, package, profile)?;
    python::check_syntax(file)?;
    Ok(program)
}

fn compile(
    language: CompiledLanguage,
    source: &Path,
    package: Option<&Arc<CargoPackage>>,
    profile: Profile,
) -> Result<Program> {
    let cache_folder = scratch_folder(package)?.join("programs");
    let build_with = |package: Option<&Arc<CargoPackage>>| {
        let recipe = Recipe::new(language, source, package, profile)?;
        cache::build(&recipe, &cache_folder)
    };
    // Most loose Rust files need only `std`. So such a file is first compiled without any crate,
    // which takes neither cargo nor the registry.
    let is_loose_rust = package.is_none() && language == CompiledLanguage::Rust;
    match build_with(package) {
        Err(error) if is_loose_rust && loose::has_crate_named_in(&error) => {
            build_with(Some(&loose::package()?))
        }
        result => result,
    }
}

/// The command in an environment variable, which may have arguments, as in `CXX="ccache g++"`.
/// Gives `None` if the variable is unset or empty.
fn command_in_variable(variable: &str) -> Result<Option<Program>> {
    let value = std::env::var(variable).unwrap_or_default();
    // The path of an existing file is one word, even if it has spaces.
    let words = if Path::new(&value).is_file() {
        vec![value]
    } else {
        shell::split(&value).with_context(|| format!("a quote in {variable} is not closed"))?
    };
    let Some((name, arguments)) = words.split_first() else { return Ok(None) };
    // A solution may run in another folder, from which a relative path would lead nowhere.
    let path = if name.contains(is_separator) { std::path::absolute(name)? } else { name.into() };
    Ok(Some(Program::new(path).with(arguments)))
}

/// Where the judge keeps what it makes: in the package's target folder, or in the user's cache.
pub fn scratch_folder(package: Option<&Arc<CargoPackage>>) -> Result<PathBuf> {
    if let Some(package) = package {
        return Ok(package.scratch_folder().to_owned());
    }
    Ok(cache_folder()?.join("frontier"))
}

/// How the user calls the judge, for hints that suggest a command: `cargo judge` if cargo has
/// started this process, and otherwise `judge`.
pub fn judge_command() -> Program {
    let is_run_by_cargo =
        std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    if is_run_by_cargo { Program::new("cargo").with(["judge"]) } else { Program::new("judge") }
}
