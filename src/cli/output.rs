//! Keeps `bundle -o` and `show` from overwriting the user's work.
//!
//! Every file that these commands write starts with a *mark*: a comment that names the command. An
//! existing file is replaced only if it starts with that mark, or if it is empty and not half of a
//! case. Devices and pipes hold nothing that could be lost, so they are always written to.

use crate::bundle::SIGNATURE;
use crate::cases::CaseFile;
use crate::files::{entries, lowercase_name, name_of};
use crate::text::{display_path, printable, without_byte_order_mark};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

/// The first line of every picture and page that `show` writes to a file.
pub const DRAWING_MARK: &str = "<!-- Drawn by `judge show`. -->";

/// What a command is going to write.
#[derive(Clone, Copy)]
pub enum Format {
    Bundle,
    Drawing,
}

/// Fails if `path` must not be overwritten. Commands call this before they start on slow work.
pub fn check(path: &Path, format: Format) -> Result<()> {
    let Some(file) = path.metadata().ok().filter(fs::Metadata::is_file) else { return Ok(()) };
    let (mark, command) = match format {
        Format::Bundle => (SIGNATURE, "bundle"),
        Format::Drawing => (DRAWING_MARK, "show"),
    };
    let refuse = |reason: &str| {
        bail!(
            "{} {reason}, and would be overwritten: name another file, or delete it",
            display_path(path)
        )
    };
    if file.len() == 0 {
        // If `path` is a link, either the link or its target may be named like a case's file.
        if is_half_of_a_case(&std::path::absolute(path)?)
            || is_half_of_a_case(&path.canonicalize()?)
        {
            return refuse("is the input or the answer of a case");
        }
    } else if !read_start(path).is_some_and(|start| start.starts_with(mark)) {
        return refuse(&format!("does not start with the comment that `judge {command}` writes"));
    }
    Ok(())
}

/// Writes in place, so that links, devices and pipes stay what they are.
pub fn write(path: &Path, format: Format, contents: &[u8]) -> Result<()> {
    // The user may have saved a file there since the command started.
    check(path, format)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", display_path(path)))
}

/// If `path` holds a bundle, the title on its first line, such as `catch_cow, mode steps`.
pub fn title_of_bundle_in(path: &Path) -> Option<String> {
    let start = read_start(path)?;
    let title = start.lines().next()?.strip_prefix(SIGNATURE)?.strip_prefix(": ")?;
    let title = title.strip_suffix('.').unwrap_or(title);
    Some(printable(title.as_bytes(), usize::MAX))
}

/// Whether `path` is an input such as `a.in`, an answer beside its input, or one of a pair such as
/// `in/a.txt` and `out/a.txt`.
fn is_half_of_a_case(path: &Path) -> bool {
    let folder = path.parent().unwrap_or(path);
    if let Some(file) = CaseFile::at(path) {
        let case_name = lowercase_name(&file.stem);
        // The folder's files include `path`, so an input finds itself.
        return entries(folder)
            .unwrap_or_default()
            .iter()
            .filter_map(|other| CaseFile::at(other))
            .any(|other| other.is_input() && lowercase_name(&other.stem) == case_name);
    }
    let other_folder = match name_of(folder).as_str() {
        "in" => "out",
        "out" => "in",
        _ => return false,
    };
    folder.with_file_name(other_folder).join(name_of(path)).is_file()
}

/// The first 4 KiB of a regular file, without any byte-order mark.
fn read_start(path: &Path) -> Option<String> {
    // Reading a pipe or a terminal would block.
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(4096).read_to_end(&mut bytes).ok()?;
    Some(without_byte_order_mark(&String::from_utf8_lossy(&bytes)).to_owned())
}
