//! The protocol of the Kattis problem package format, version 2025-09: an exit status, and files
//! in a feedback folder.

use super::CheckerResult;
use crate::process::{Approval, Launcher};
use crate::text::printable;
use anyhow::Result;
use std::path::PathBuf;

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;
const FOLDER: &str = "feedback";

/// The folder where a validator leaves its messages, a score, or the input of a further pass.
pub struct Feedback(PathBuf);

impl Feedback {
    /// Empties the launcher's feedback folder for a new case. All passes of a case share it.
    pub fn clear(launcher: &Launcher) -> Result<()> {
        launcher.fresh_folder(FOLDER).map(drop)
    }

    pub fn of(launcher: &Launcher) -> Self {
        Self(launcher.scratch(FOLDER))
    }

    /// The file in which the validator has asked for another pass, if it has.
    pub fn next_input(&self) -> Option<PathBuf> {
        Some(self.0.join("nextpass.in")).filter(|path| path.is_file())
    }

    /// Validators append a file's name to the folder's, so it must end with a slash.
    pub(super) fn argument(&self) -> PathBuf {
        self.0.join("")
    }

    /// The format names the first two. Its tools' own validators report their faults in the third.
    pub(super) fn message_files(&self) -> [PathBuf; 3] {
        ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"].map(|name| self.0.join(name))
    }

    /// The number in a file, which must lie between 0 and `highest` if the file is there.
    fn number(&self, name: &str, highest: f64) -> Result<Option<f64>, String> {
        let Ok(bytes) = std::fs::read(self.0.join(name)) else { return Ok(None) };
        let text = bytes.trim_ascii();
        match String::from_utf8_lossy(text).parse() {
            Ok(number) if (0.0..=highest).contains(&number) => Ok(Some(number)),
            _ => Err(format!("wrote \"{}\" to {name}, which is no score", printable(text, 40))),
        }
    }
}

pub fn approval() -> Approval {
    Approval { statuses: vec![ACCEPTED], text: None }
}

pub fn is_verdict(status: i32) -> bool {
    status == ACCEPTED || status == REJECTED
}

pub fn result(status: i32, feedback: &Feedback) -> CheckerResult {
    let wants_another_pass = feedback.next_input().is_some();
    match status {
        // A score counts only after the last pass.
        ACCEPTED if wants_another_pass => CheckerResult::Accepted { points: None },
        ACCEPTED => scored(feedback).unwrap_or_else(CheckerResult::Broken),
        REJECTED if wants_another_pass => {
            CheckerResult::Broken("rejected the output, and also wrote nextpass.in".into())
        }
        // Version 2025-09 forbids a score here, but older packages may write one.
        REJECTED => CheckerResult::Rejected,
        _ => CheckerResult::UnknownStatus { hint: ", where Kattis's protocol has 42 or 43" },
    }
}

/// Only the package's own settings tell the full score, so any score above 0 counts as accepted.
/// A multiplier is a share of the full score, so there anything below 1 is partial.
fn scored(feedback: &Feedback) -> Result<CheckerResult, String> {
    let score = feedback.number("score.txt", f64::MAX)?;
    let multiplier = feedback.number("score_multiplier.txt", 1.0)?;
    if score.is_some() && multiplier.is_some() {
        return Err("wrote both score.txt and score_multiplier.txt".into());
    }
    let points = score.or(multiplier);
    if score == Some(0.0) || multiplier.is_some_and(|share| share < 1.0) {
        Ok(CheckerResult::Partial { points })
    } else {
        Ok(CheckerResult::Accepted { points })
    }
}
