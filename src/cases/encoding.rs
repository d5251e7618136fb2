//! Case files as editors on Windows save them. An online judge's files have no byte-order mark, so
//! no solution or checker expects one.

use super::Pair;
use crate::process::Launcher;
use crate::text::shown;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// Fails if the file cannot be read, or is in UTF-16. `name` is what the user knows it as.
pub fn check(path: &Path, name: &str) -> Result<()> {
    let start = start_of(path)?;
    let is_utf_16 = UTF_16_MARKS.iter().any(|mark| start.starts_with(mark));
    ensure!(!is_utf_16, "{name} is in UTF-16: save it as UTF-8");
    Ok(())
}

/// The file itself or, if it starts with a byte-order mark, a copy without it at `copy`.
pub fn without_mark(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    if start_of(path)? != UTF_8_MARK {
        return Ok(path.to_owned());
    }
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(UTF_8_MARK.len() as u64))?;
    io::copy(&mut file, &mut File::create(&copy)?)?;
    Ok(copy)
}

/// The same for both files of a pair. The copies last until the launcher's next case.
pub fn pair_without_marks(launcher: &Launcher, pair: &Pair) -> Result<Pair> {
    let input = without_mark(&pair.input, launcher.scratch("unmarked.in"))?;
    let answer = match &pair.answer {
        Some(answer) => Some(without_mark(answer, launcher.scratch("unmarked.out"))?),
        None => None,
    };
    Ok(Pair { input, answer })
}

/// An answer file without the marks that editors put around it.
pub fn unwrap_answer(file: &[u8]) -> &[u8] {
    let file = file.strip_prefix(UTF_8_MARK).unwrap_or(file);
    file.strip_suffix(b"\x1a").unwrap_or(file)
}

/// The lines that count: without white space at their ends, or empty lines after the last.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

fn start_of(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    let mut read = || -> io::Result<()> {
        // What is read from a pipe would be lost to the solution.
        if path.metadata()?.is_file() {
            File::open(path)?.take(UTF_8_MARK.len() as u64).read_to_end(&mut start)?;
        }
        Ok(())
    };
    read().with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(start)
}
