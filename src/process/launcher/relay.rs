//! The pipes between a solution and its interactor, and the recording of what passes through them.

use crate::process::Recording;
use crate::process::supervisor::Side;
use crate::text::printable;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// How many lines are kept under [`Recording::LastLines`], and how many characters of each.
const LINES_KEPT: usize = 12;
const KEPT_LINE_WIDTH: usize = 200;
/// A line that is printed is cut only so that an endless line cannot fill the memory.
const PRINTED_LINE_WIDTH: usize = 1 << 24;
const MAX_BYTES_PER_CHARACTER: usize = 4;

/// One direction of a dialogue, from a sending program to a receiving one.
///
/// The programs get copies of its two ends. So whatever one program does, the other sees neither
/// the end of its input nor a broken pipe, until the launcher calls [`close`](Self::close).
pub struct Channel {
    writer: Option<PipeWriter>,
    reader: Option<PipeReader>,
    threads: Vec<JoinHandle<()>>,
}

impl Channel {
    /// Makes one pipe or, if the dialogue is recorded, two pipes with a relaying thread between
    /// them.
    pub fn new(sender: Side, transcript: &Transcript) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        if transcript.record == Recording::Nothing {
            return Ok(Self { writer: Some(writer), reader: Some(reader), threads: Vec::new() });
        }
        let (relayed_reader, relayed_writer) = io::pipe()?;
        let transcript = transcript.clone();
        let thread = thread::spawn(move || relay(sender, reader, relayed_writer, &transcript));
        Ok(Self { writer: Some(writer), reader: Some(relayed_reader), threads: vec![thread] })
    }

    /// The sender's standard output.
    pub fn writer(&self) -> io::Result<Stdio> {
        Ok(self.writer.as_ref().expect("the channel is open").try_clone()?.into())
    }

    /// The receiver's standard input.
    pub fn reader(&self) -> io::Result<Stdio> {
        Ok(self.reader.as_ref().expect("the channel is open").try_clone()?.into())
    }

    /// Lets the receiver meet the end of its input. Call this when the sender has ended.
    pub fn close(&mut self) {
        self.writer = None;
    }

    /// Discards all further data, so that the sender never blocks on a full pipe. Call this when
    /// the receiver has ended.
    pub fn drain(&mut self) {
        if let Some(mut reader) = self.reader.take() {
            self.threads.push(thread::spawn(move || {
                let _ = io::copy(&mut reader, &mut io::sink());
            }));
        }
    }

    /// Waits for the channel's threads. Call this when both programs have ended.
    pub fn finish(mut self) {
        self.close();
        self.drain();
        for thread in self.threads {
            let _ = thread.join();
        }
    }
}

/// Copies one pipe to another until the first is closed, and adds all the data to the transcript.
fn relay(sender: Side, mut from: PipeReader, mut to: PipeWriter, transcript: &Transcript) {
    let mut block = [0; 4096];
    let mut partial_line = Vec::new();
    while let Ok(length @ 1..) = from.read(&mut block) {
        transcript.add_block(sender, &mut partial_line, &block[..length]);
        let _ = to.write_all(&block[..length]);
    }
    if !partial_line.is_empty() {
        transcript.add_block(sender, &mut partial_line, b" (with no line break)\n");
    }
}

/// The lines of a dialogue, such as `  solution | 500`. Both channels write to clones of one value.
#[derive(Clone)]
pub struct Transcript {
    record: Recording,
    /// The judge's standard output, if lines are printed there instead of being kept.
    stdout: Option<Arc<File>>,
    /// The last [`LINES_KEPT`] lines. One more is kept, which shows that there were earlier lines.
    lines: Arc<Mutex<VecDeque<String>>>,
}

impl Transcript {
    pub fn new(record: Recording, judge_stdout: Option<&File>) -> io::Result<Self> {
        let stdout = match judge_stdout {
            Some(file) if record == Recording::Printed => Some(Arc::new(file.try_clone()?)),
            _ => None,
        };
        Ok(Self { record, stdout, lines: Arc::default() })
    }

    /// Adds each line that ends in `block`. Between calls, `partial_line` holds the start of a line
    /// whose end has yet to come.
    fn add_block(&self, sender: Side, partial_line: &mut Vec<u8>, block: &[u8]) {
        let name = if sender == Side::Solution { "solution" } else { "interactor" };
        let width = if self.stdout.is_some() { PRINTED_LINE_WIDTH } else { KEPT_LINE_WIDTH };
        // With the extra byte, `printable` can see that a line is too long, and marks the cut.
        let max_bytes = MAX_BYTES_PER_CHARACTER * width + 1;
        for piece in block.split_inclusive(|&byte| byte == b'\n') {
            let free_bytes = max_bytes.saturating_sub(partial_line.len());
            partial_line.extend(piece.iter().take(free_bytes));
            if piece.ends_with(b"\n") {
                let text = printable(std::mem::take(partial_line).trim_ascii_end(), width);
                self.add_line(format!("{name:>10} | {text}"));
            }
        }
    }

    fn add_line(&self, line: String) {
        // The lock is held for printing too, so that the lines of the two sides never mix.
        let mut lines = self.lines.lock().expect("no thread panics");
        if let Some(mut stdout) = self.stdout.as_deref() {
            let _ = stdout.write_all((line + "\n").as_bytes());
        } else {
            lines.push_back(line);
            if lines.len() > LINES_KEPT + 1 {
                lines.pop_front();
            }
        }
    }

    /// The lines that were kept, after a line of `...` if there were earlier ones.
    pub fn last_lines(&self) -> Vec<String> {
        let mut lines = Vec::from(self.lines.lock().expect("no thread panics").clone());
        if lines.len() > LINES_KEPT {
            lines[0] = format!("{:>10}", "...");
        }
        lines
    }
}
