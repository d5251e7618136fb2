//! The end of what a program has printed, shortened for a report.

use crate::text::printable;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// How much of the file's end is read. This is enough for a backtrace and the panic before it.
const BYTES_READ: u64 = 256 << 10;
const MAX_LINES: usize = 10;
const MAX_FRAMES: usize = 6;
const LINE_WIDTH: usize = 200;
const LINES_CUT: &str = "(earlier lines are cut)";
const FRAMES_CUT: &str = "(further frames are cut)";

/// The last lines of a file, safe to print. If they end in a Rust backtrace, the result has the
/// last lines before the backtrace, and then its first few frames.
pub fn tail(path: &Path) -> Vec<String> {
    let mut bytes = Vec::new();
    let mut start = 0;
    // A report is useful without these lines, so a file that cannot be read counts as empty.
    let _ = File::open(path).and_then(|mut file| {
        let length = file.metadata()?.len();
        start = file.seek(SeekFrom::Start(length.saturating_sub(BYTES_READ)))?;
        file.read_to_end(&mut bytes)
    });
    shorten(&bytes, start > 0)
}

/// `is_cut` says that `text` lacks the start of its file.
fn shorten(text: &[u8], is_cut: bool) -> Vec<String> {
    let lines: Vec<_> = text
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
        .filter(|line| !line.is_empty())
        .collect();
    let backtrace_start = lines.iter().position(|&line| line == b"stack backtrace:");
    let (messages, backtrace) = lines.split_at(backtrace_start.unwrap_or(lines.len()));

    let mut shown = shorten_messages(messages, is_cut);
    shown.extend(shorten_backtrace(backtrace));
    shown.iter().map(|line| printable(line, LINE_WIDTH)).collect()
}

fn shorten_messages<'a>(lines: &[&'a [u8]], is_cut: bool) -> Vec<&'a [u8]> {
    let (dropped, kept) = lines.split_at(lines.len().saturating_sub(MAX_LINES));
    let mut shown = Vec::new();
    // A long panic message must not push out the line before it, which says where the panic was.
    if let Some(panic) = lines.iter().rposition(|line| line.starts_with(b"thread '"))
        && panic < dropped.len()
    {
        shown.push(dropped[panic]);
    }
    if is_cut || !dropped.is_empty() {
        shown.push(LINES_CUT.as_bytes());
    }
    shown.extend(kept);
    shown
}

/// The backtrace's heading, and its first frames outside the standard library. A program without
/// debug information has no frame that is known to be outside, and then nothing is shown.
fn shorten_backtrace<'a>(lines: &[&'a [u8]]) -> Vec<&'a [u8]> {
    if !lines.iter().any(|line| is_location_in_user_code(line)) {
        return Vec::new();
    }
    let mut shown = vec![lines[0]];
    // A frame is a line with a function, followed by a line with its location.
    let mut frames = lines.windows(2).filter(|frame| is_location_in_user_code(frame[1]));
    shown.extend(frames.by_ref().take(MAX_FRAMES).flatten());
    if frames.next().is_some() {
        shown.push(FRAMES_CUT.as_bytes());
    }
    shown
}

/// True for `at ./main.rs:2`, and false for `at /rustc/...`, which is in the standard library.
fn is_location_in_user_code(line: &[u8]) -> bool {
    let location = line.trim_ascii_start().strip_prefix(b"at ");
    location.is_some_and(|location| !location.starts_with(b"/rustc/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_is_marked_and_a_backtrace_never_hides_its_panic() {
        let numbered = |count| (0..count).map(|line| format!("{line}\n")).collect::<String>();
        assert_eq!(shorten(numbered(10).as_bytes(), false)[0], "0");
        assert_eq!(shorten(numbered(11).as_bytes(), false)[..2], [LINES_CUT, "1"]);

        let frames =
            " 0: panic\n  at /rustc/a.rs:1\n".repeat(30) + &" 1: f\n  at ./main.rs:2\n".repeat(30);
        let text =
            format!("thread 'main' panicked at main.rs:2:\noverflow\nstack backtrace:\n{frames}");
        let shown = shorten(text.as_bytes(), false);
        assert_eq!(shown[1..5], ["overflow", "stack backtrace:", " 1: f", "  at ./main.rs:2"]);
        assert_eq!(shown[3 + 2 * MAX_FRAMES..], ["(further frames are cut)"]);
    }

    #[test]
    fn a_backtrace_without_a_frame_of_the_users_is_left_out() {
        let text = "overflow\nstack backtrace:\n 0: panic\n  at /rustc/a.rs:1\n 1: main\n";
        assert_eq!(shorten(text.as_bytes(), false), ["overflow"]);
    }
}
