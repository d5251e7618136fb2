//! Turns a file into something to run. Nothing above this module knows a language.

mod cache;
mod dependencies;
mod headers;
mod python;
mod recipe;

use crate::cargo::Profile;
use crate::process::Program;
use crate::shell;
use crate::text::shown;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use recipe::{Language, Recipe};
use std::path::{Path, PathBuf, is_separator};

/// The extension of a source that can be run, in small letters however the file spells it.
pub fn source_extension(file: &Path) -> Option<&'static str> {
    let extension = file.extension()?;
    // To GCC and Clang, a capital C means C++.
    if extension == "C" {
        return Some("cpp");
    }
    ["rs", "cpp", "cc", "c", "py"].into_iter().find(|known| extension.eq_ignore_ascii_case(known))
}

/// Builds `file` if it is a source, and its last build is stale. Any other file runs as it is.
///
/// Within a workspace, Rust can use its crates and the builds live under `target/`.
pub fn runnable(file: &Path, workspace: Option<&Workspace>, profile: Profile) -> Result<Program> {
    // A bare name is a file here, not a command to search for.
    let file = &std::path::absolute(file)?;
    let Some(extension) = source_extension(file) else {
        return Ok(Program::new(file).with_sources(vec![file.clone()]));
    };
    std::fs::File::open(file).with_context(|| format!("cannot read {}", shown(file)))?;
    let language = match extension {
        "py" => return python::program(file),
        "rs" => Language::Rust,
        "c" => Language::C,
        _ => Language::Cpp,
    };
    let recipe = Recipe::new(language, file, workspace, profile)?;
    Ok(profile.prepare(cache::build(&recipe, &cache_folder(workspace)?)?))
}

/// The same for a checker or an interactor, whose syntax is checked even if it is a script. Python
/// ends with status 1 on a syntax error, and that would be taken for a rejection.
pub fn runnable_referee(
    file: &Path,
    workspace: Option<&Workspace>,
    profile: Profile,
) -> Result<Program> {
    let program = runnable(file, workspace, profile)?;
    python::check_syntax(file)?;
    Ok(program)
}

/// The command in an environment variable, which may have arguments: `CXX="ccache g++"`.
fn tool_in(variable: &str) -> Result<Option<Program>> {
    let given = std::env::var(variable).unwrap_or_default();
    let words = if Path::new(&given).is_file() { Some(vec![given]) } else { shell::split(&given) };
    let words = words.with_context(|| format!("a quote in {variable} is not closed"))?;
    let Some((name, arguments)) = words.split_first() else { return Ok(None) };
    // A solution may run in a folder of its own.
    let path = if name.contains(is_separator) { std::path::absolute(name)? } else { name.into() };
    Ok(Some(Program::new(path).with(arguments)))
}

fn cache_folder(workspace: Option<&Workspace>) -> Result<PathBuf> {
    if let Some(workspace) = workspace {
        return Ok(workspace.own_target().join("programs"));
    }
    let given = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let cache = given.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    Ok(cache.context("there is no home folder to keep builds in")?.join("frontier/programs"))
}

/// How the user calls the judge: through cargo's alias, or as it is installed.
pub fn own_command() -> Program {
    let is_run_by_cargo =
        std::env::var("CARGO_PKG_NAME").is_ok_and(|it| it == env!("CARGO_PKG_NAME"));
    if is_run_by_cargo { Program::new("cargo").with(["judge"]) } else { Program::new("judge") }
}
