//! Copes with case files as editors on Windows save them.
//!
//! Such an editor may start a file with a *byte-order mark*, a few invisible bytes that name its
//! encoding. An online judge's files have no such mark, so no solution or checker expects one.

use super::Pair;
use crate::process::Launcher;
use crate::text::display_path;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
/// Ctrl-Z, with which some DOS and Windows tools end a text file.
const END_OF_FILE_MARK: &[u8] = b"\x1a";

/// Fails if the file cannot be read, or is in UTF-16. The message about UTF-16 calls it `name`.
pub fn check_readable(path: &Path, name: &str) -> Result<()> {
    let start = first_bytes(path)?;
    let is_utf_16 = UTF_16_MARKS.iter().any(|mark| start.starts_with(mark));
    ensure!(!is_utf_16, "{name} is in UTF-16: save it as UTF-8");
    Ok(())
}

/// The path of a file that has the contents of `path` and no byte-order mark. That is `path` itself
/// if it has no mark. Otherwise the rest of the file is written to `copy`.
pub fn without_mark(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    if first_bytes(path)? != UTF_8_MARK {
        return Ok(path.to_owned());
    }
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(UTF_8_MARK.len() as u64))?;
    io::copy(&mut file, &mut File::create(&copy)?)?;
    Ok(copy)
}

/// [`without_mark`] for both files of a pair. Any copies last until the launcher's next case.
pub fn pair_without_marks(launcher: &Launcher, pair: &Pair) -> Result<Pair> {
    let input = without_mark(&pair.input, launcher.scratch("unmarked.in"))?;
    let answer = match &pair.answer {
        Some(answer) => Some(without_mark(answer, launcher.scratch("unmarked.out"))?),
        None => None,
    };
    Ok(Pair { input, answer })
}

/// The contents of a file, without a byte-order mark at the start or a Ctrl-Z at the end.
pub fn strip_marks(file: &[u8]) -> &[u8] {
    let file = file.strip_prefix(UTF_8_MARK).unwrap_or(file);
    file.strip_suffix(END_OF_FILE_MARK).unwrap_or(file)
}

/// The lines of a text as they are compared. White space at the end of each line is removed, and so
/// are empty lines at the end of the text.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// As many bytes from the start of a file as the longest byte-order mark has.
fn first_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    let mut read = || -> io::Result<()> {
        // The path may be a pipe. That is left alone, because the solution would miss these bytes.
        if path.metadata()?.is_file() {
            File::open(path)?.take(UTF_8_MARK.len() as u64).read_to_end(&mut start)?;
        }
        Ok(())
    };
    read().with_context(|| format!("cannot read {}", display_path(path)))?;
    Ok(start)
}
