//! What a solution can say about an input that may be meant for another of its modes.

use crate::Input;
use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

/// How much of the input is recorded. Its start is enough to recognize its format.
const MAX_RECORDED_BYTES: usize = 1 << 16;

/// Reads standard input and records its first bytes, so that they can be read again after a mode
/// has consumed them. Clones share one recording.
#[derive(Clone, Default)]
pub(super) struct RecordedStdin(Rc<RefCell<Vec<u8>>>);

impl Read for RecordedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = io::stdin().read(buffer)?;
        let mut recorded = self.0.borrow_mut();
        let space_left = MAX_RECORDED_BYTES - recorded.len();
        recorded.extend_from_slice(&buffer[..length.min(space_left)]);
        Ok(length)
    }
}

impl RecordedStdin {
    fn read_again(&self) -> Input {
        Input::new(Cursor::new(self.0.borrow().clone()))
    }
}

/// The optional functions `recognize` and `hint` of a `modes!` list. Each gets a mode's name and
/// the start of the input.
#[derive(Default)]
pub struct Advice {
    recognize: Option<fn(&str, &mut Input) -> bool>,
    hint: Option<fn(&str, &mut Input) -> Option<&'static str>>,
}

impl Advice {
    /// Sets the function that says whether a mode reads such input.
    pub fn with_recognize(self, recognize: fn(&str, &mut Input) -> bool) -> Self {
        Self { recognize: Some(recognize), ..self }
    }

    /// Sets the function that may have a line to say after a mode has answered.
    pub fn with_hint(self, hint: fn(&str, &mut Input) -> Option<&'static str>) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// The mode to suggest after `chosen` has refused the input: the first of `modes` whose format
    /// the recorded bytes have. None is suggested if they have the format of `chosen` too, because
    /// the fault then lies further on, and is not one of format.
    pub(super) fn other_mode<'a>(
        &self,
        input: &RecordedStdin,
        chosen: &str,
        mut modes: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let recognize = self.recognize?;
        let reads = |mode| recognize(mode, &mut input.read_again());
        if reads(chosen) {
            return None;
        }
        modes.find(|mode| reads(mode))
    }

    /// The line to print after the mode `chosen` has answered, if there is one.
    pub(super) fn hint(&self, input: &RecordedStdin, chosen: &str) -> Option<&'static str> {
        let hint = self.hint?;
        hint(chosen, &mut input.read_again())
    }
}
