//! The pipes between a solution and its interactor, and listening in on them.

use crate::process::Record;
use crate::process::supervisor::Side;
use crate::text::printable;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

const LINES_KEPT: usize = 12;
const WIDTH: usize = 200;

/// What one side says to the other. It stays open whatever they do, until it is told otherwise.
pub struct Channel {
    writer: Option<PipeWriter>,
    reader: Option<PipeReader>,
    threads: Vec<JoinHandle<()>>,
}

impl Channel {
    pub fn new(speaker: Side, transcript: &Transcript) -> io::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        let mut threads = Vec::new();
        if transcript.record != Record::Nothing {
            let (passed_on, mut onward) = io::pipe()?;
            let (mut heard, transcript) =
                (std::mem::replace(&mut reader, passed_on), transcript.clone());
            threads.push(thread::spawn(move || {
                let (mut block, mut line) = ([0; 4096], Vec::new());
                while let Ok(length @ 1..) = heard.read(&mut block) {
                    transcript.hear(speaker, &mut line, &block[..length]);
                    let _ = onward.write_all(&block[..length]);
                }
                if !line.is_empty() {
                    transcript.hear(speaker, &mut line, b" (with no line break)\n");
                }
            }));
        }
        Ok(Self { writer: Some(writer), reader: Some(reader), threads })
    }

    pub fn writer(&self) -> io::Result<Stdio> {
        Ok(self.writer.as_ref().expect("it is open").try_clone()?.into())
    }

    pub fn reader(&self) -> io::Result<Stdio> {
        Ok(self.reader.as_ref().expect("it is open").try_clone()?.into())
    }

    /// For when the speaker has gone: the listener now meets the end of its input.
    pub fn close(&mut self) {
        self.writer = None;
    }

    /// For when the listener has gone: the speaker may go on, unheard.
    pub fn drain(&mut self) {
        let discard =
            |mut reader| thread::spawn(move || drop(io::copy(&mut reader, &mut io::sink())));
        self.threads.extend(self.reader.take().map(discard));
    }

    /// For when both have.
    pub fn finish(mut self) {
        self.close();
        self.drain();
        self.threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

#[derive(Clone)]
pub struct Transcript {
    record: Record,
    aloud: Option<Arc<File>>,
    /// The last lines, and one more to tell that there were others.
    lines: Arc<Mutex<VecDeque<String>>>,
}

impl Transcript {
    pub fn new(record: Record, stdout: Option<&File>) -> io::Result<Self> {
        let aloud = stdout.filter(|_| record == Record::Aloud).map(File::try_clone).transpose()?;
        Ok(Self { record, aloud: aloud.map(Arc::new), lines: Arc::default() })
    }

    /// `line` holds the start of a line whose end has yet to come.
    fn hear(&self, speaker: Side, line: &mut Vec<u8>, block: &[u8]) {
        let name = if speaker == Side::Solution { "solution" } else { "interactor" };
        let width = if self.aloud.is_some() { 1 << 24 } else { WIDTH };
        for piece in block.split_inclusive(|&byte| byte == b'\n') {
            // A character has at most four bytes.
            line.extend(piece.iter().take((4 * width + 1usize).saturating_sub(line.len())));
            if !piece.ends_with(b"\n") {
                continue;
            }
            let text =
                format!("{name:>10} | {}", printable(std::mem::take(line).trim_ascii_end(), width));
            let mut lines = self.lines.lock().expect("no thread panics");
            if let Some(mut stdout) = self.aloud.as_deref() {
                let _ = stdout.write_all((text + "\n").as_bytes());
                continue;
            }
            lines.push_back(text);
            if lines.len() > LINES_KEPT + 1 {
                lines.pop_front();
            }
        }
    }

    pub fn last_lines(&self) -> Vec<String> {
        let mut lines = Vec::from(self.lines.lock().expect("no thread panics").clone());
        if lines.len() > LINES_KEPT {
            lines[0] = format!("{:>10}", "...");
        }
        lines
    }
}
