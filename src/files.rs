//! Reading files and folders, with errors that name them.

mod locked_folder;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use locked_folder::LockedFolder;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use crate::text::shown;
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

/// A source or settings file as its compiler sees it: without a byte-order mark or CRLF.
pub fn read_text(path: &Path) -> Result<String> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| toml_fault(path, text, &error))
}

pub fn toml_fault(path: &Path, text: &str, error: &toml::de::Error) -> anyhow::Error {
    let message = error.message();
    let is_about_escape = message.contains("escape") || message.contains("unicode");
    let advice = if is_about_escape { "; write a path with `/`, or in single quotes" } else { "" };
    anyhow!("{}: {message}{advice}", place(path, text, error.span().unwrap_or(0..0).start))
}

/// `FILE:LINE` for a byte of the file's text.
pub fn place(path: &Path, text: &str, offset: usize) -> String {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    format!("{}:{line}", shown(path))
}

/// What a folder holds, hidden entries aside, in natural order: 2 before 10.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot list {}", shown(folder)))?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by(|a, b| natord::compare(&name_of(a), &name_of(b)));
    Ok(paths)
}

pub fn subfolders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| path.is_dir()).collect())
}

/// The user's `~/.cache`, or what `$XDG_CACHE_HOME` names.
pub fn cache_folder() -> Result<PathBuf> {
    let given = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let cache = given.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    cache.context("there is no home folder to keep builds in")
}

/// Cargo marks its target folder with this file, as other tools do their caches.
pub fn is_build_folder(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
}

/// Makes cargo's target folder if it is missing. Cargo marks only one that it has made itself.
pub fn make_build_folder(folder: &Path) -> Result<()> {
    if !folder.exists() {
        std::fs::create_dir_all(folder)?;
        // The Cache Directory Tagging Specification fixes this line.
        std::fs::write(
            folder.join("CACHEDIR.TAG"),
            "Signature: 8a477f597d28d172789f06886806bc55\n",
        )?;
    }
    Ok(())
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// For comparing names as Windows and macOS do.
pub fn lowercase_name(path: &Path) -> String {
    name_of(path).to_lowercase()
}

/// Writes all of a file that must not exist yet, or leaves none.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let write = |mut file: std::fs::File| {
        std::io::Write::write_all(&mut file, contents)
            .inspect_err(|_| drop(std::fs::remove_file(path)))
    };
    std::fs::File::create_new(path)
        .and_then(write)
        .with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes one of the judge's own files in one step, since another command may be reading it.
pub fn replace_own_file(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    std::fs::write(&draft, contents)?;
    Ok(rename(&draft, path)?)
}

/// What the rules of a makefile need, as compilers write them: `a.o: a.c my\ header.h`.
pub fn makefile_prerequisites(makefile: &str) -> Vec<PathBuf> {
    // No path holds a NUL, so that stands for an escaped space until the words are split.
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let mut paths = Vec::new();
    for rule in joined.lines().filter(|line| !line.starts_with('#')) {
        let Some((_, prerequisites)) = rule.split_once(": ") else { continue };
        for word in prerequisites.split_ascii_whitespace() {
            paths.push(word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into());
        }
    }
    paths
}

/// Sixteen hexadecimal digits, by which a later run can tell whether a value has changed.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// `stem`, then `stem-2`, `stem-3` and so on, with `joint` for the dash.
pub fn numbered(stem: &str, joint: char) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned())
        .chain((2..).map(move |number| format!("{stem}{joint}{number}")))
}
