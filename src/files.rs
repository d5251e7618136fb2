//! Helpers for reading and writing files and folders, with errors that name the path.
//!
//! `locked_folder` makes temporary folders among the user's files. `unix` and `windows` have the
//! same items, for the few operations that differ between the systems.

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

use crate::text::{display_path, without_byte_order_mark};
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Cargo marks its target folder with a file of this name, as other tools do their caches.
const CACHE_TAG_FILE: &str = "CACHEDIR.TAG";
/// The Cache Directory Tagging Specification prescribes this first line.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// Reads a source or a settings file as a compiler does: a byte-order mark is removed, and CRLF
/// becomes LF.
pub fn read_text(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", display_path(path)))?;
    Ok(without_byte_order_mark(&text).replace("\r\n", "\n"))
}

/// Parses `text`, which was read from `path`. An error names that file and the line.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| toml_error(path, text, &error))
}

/// Words a TOML error as `FILE:LINE: message`.
pub fn toml_error(path: &Path, text: &str, error: &toml::de::Error) -> anyhow::Error {
    let message = error.message();
    // The usual cause of a bad escape is a Windows path in double quotes, such as "C:\users".
    let is_about_escape = message.contains("escape") || message.contains("unicode");
    let advice = if is_about_escape { "; write a path with `/`, or in single quotes" } else { "" };
    let offset = error.span().map_or(0, |span| span.start);
    anyhow!("{}: {message}{advice}", file_and_line(path, text, offset))
}

/// `FILE:LINE` for the byte at `offset` in the file's text.
pub fn file_and_line(path: &Path, text: &str, offset: usize) -> String {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    format!("{}:{line}", display_path(path))
}

/// The files and folders directly in `folder`, without the hidden ones. They are in *natural
/// order*, which compares numbers by their value, so `2.in` comes before `10.in`.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot list {}", display_path(folder)))?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by(|a, b| natord::compare(&name_of(a), &name_of(b)));
    Ok(paths)
}

/// The [`entries`] that are folders.
pub fn subfolders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| path.is_dir()).collect())
}

/// The user's `~/.cache`, or what `$XDG_CACHE_HOME` names.
pub fn cache_folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from)
        && folder.is_absolute()
    {
        return Ok(folder);
    }
    let home = std::env::home_dir().context(
        "there is no home folder to keep builds in: set XDG_CACHE_HOME to a folder's absolute path",
    )?;
    Ok(home.join(".cache"))
}

/// Whether the folder is marked as cargo's target folder, or as another tool's cache.
pub fn is_build_folder(folder: &Path) -> bool {
    folder.join(CACHE_TAG_FILE).exists()
}

/// Makes cargo's target folder if it is missing. The mark is written here too, because cargo marks
/// only a folder that it has made itself.
pub fn make_build_folder(folder: &Path) -> Result<()> {
    if !folder.exists() {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(CACHE_TAG_FILE), CACHE_TAG)?;
    }
    Ok(())
}

/// The last part of a path, or an empty string if there is none.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The [`name_of`] a path in small letters, for comparing names as Windows and macOS do.
pub fn lowercase_name(path: &Path) -> String {
    name_of(path).to_lowercase()
}

/// Writes a file that must not exist yet. If writing fails, the partial file is deleted.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let cannot_write = || format!("cannot write {}", display_path(path));
    let mut file = File::create_new(path).with_context(cannot_write)?;
    let result = file.write_all(contents);
    if result.is_err() {
        let _ = fs::remove_file(path);
    }
    result.with_context(cannot_write)
}

/// Writes or replaces one of the judge's own files, such as a record in its cache. The contents go
/// to a temporary file that is then renamed, so another command never reads half of them.
pub fn replace_own_file(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::write(&draft, contents)?;
    Ok(rename(&draft, path)?)
}

/// The files after the colons in a makefile, which is how a compiler lists the files that it has
/// read. For `a.o: a.c my\ header.h`, these are `a.c` and `my header.h`.
pub fn makefile_prerequisites(makefile: &str) -> Vec<PathBuf> {
    // A backslash at the end of a line continues that line. An escaped space must survive the
    // splitting into words, so it is replaced by a NUL until then, which no path can contain.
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

/// A hash of sixteen hexadecimal digits, by which a later run can tell whether a value has changed.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// An endless list of names, from which a caller takes the first that is free. For the stem `a` and
/// the separator `-`, they are `a`, `a-2`, `a-3` and so on.
pub fn numbered(stem: &str, separator: char) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned())
        .chain((2..).map(move |number| format!("{stem}{separator}{number}")))
}
