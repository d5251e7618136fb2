//! The protocol of the Kattis problem package format, version 2025-09: an exit status, and files
//! in a feedback folder. That format calls both a checker and an interactor a *validator*.

use super::CheckerResult;
use crate::process::{Launcher, NonRejections};
use crate::text::printable;
use anyhow::Result;
use std::path::PathBuf;

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;
const FOLDER: &str = "feedback";

/// The folder where a validator leaves its messages, a score, or the input of a further pass.
pub struct FeedbackFolder(PathBuf);

impl FeedbackFolder {
    /// Empties the launcher's feedback folder for a new case. All passes of a case share it.
    pub fn clear(launcher: &Launcher) -> Result<()> {
        launcher.fresh_folder(FOLDER).map(drop)
    }

    /// The launcher's feedback folder, as it is.
    pub fn of(launcher: &Launcher) -> Self {
        Self(launcher.scratch(FOLDER))
    }

    /// The file in which the validator has asked for another pass, if it has.
    pub fn next_input(&self) -> Option<PathBuf> {
        let path = self.0.join("nextpass.in");
        path.is_file().then_some(path)
    }

    /// The folder's path as a validator's argument. Validators append a file's name to it directly,
    /// so it must end with a slash.
    pub(super) fn argument(&self) -> PathBuf {
        self.0.join("")
    }

    /// The files in which a validator may explain its result. The format names the first two. The
    /// validators that come with Kattis's tools report their own faults in the third.
    pub(super) fn message_files(&self) -> [PathBuf; 3] {
        ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"].map(|name| self.0.join(name))
    }

    /// The number in the file `name`, or `None` if there is no such file. Anything but a number
    /// from 0 to `highest` is an error.
    fn read_score(&self, name: &str, highest: f64) -> Result<Option<f64>, String> {
        let Ok(bytes) = std::fs::read(self.0.join(name)) else { return Ok(None) };
        let text = bytes.trim_ascii();
        match String::from_utf8_lossy(text).parse() {
            Ok(number) if (0.0..=highest).contains(&number) => Ok(Some(number)),
            _ => Err(format!(
                "wrote \"{}\" to {name}, which is not a valid score",
                printable(text, 40)
            )),
        }
    }
}

pub fn non_rejections() -> NonRejections {
    NonRejections { statuses: vec![ACCEPTED], stderr_text: None }
}

/// Whether this protocol gives the exit status a meaning.
pub fn is_known_status(status: i32) -> bool {
    status == ACCEPTED || status == REJECTED
}

/// The result of a validator that has exited with `status`.
pub fn result(status: i32, feedback: &FeedbackFolder) -> CheckerResult {
    let wants_another_pass = feedback.next_input().is_some();
    match status {
        // A score counts only after the last pass.
        ACCEPTED if wants_another_pass => CheckerResult::Accepted { points: None },
        ACCEPTED => result_by_score(feedback).unwrap_or_else(CheckerResult::Broken),
        REJECTED if wants_another_pass => {
            CheckerResult::Broken("rejected the output, and also wrote nextpass.in".into())
        }
        // Version 2025-09 forbids a score here, but older packages may write one.
        REJECTED => CheckerResult::Rejected,
        _ => CheckerResult::UnknownStatus { hint: ", where Kattis's protocol has 42 or 43" },
    }
}

/// The result of a validator that has accepted, and may have written a score.
///
/// The full score is in the package's YAML files, which the judge does not read. So any score above
/// 0 counts as accepted. A multiplier is a share of the full score, so one below 1 is partial.
fn result_by_score(feedback: &FeedbackFolder) -> Result<CheckerResult, String> {
    let score = feedback.read_score("score.txt", f64::MAX)?;
    let multiplier = feedback.read_score("score_multiplier.txt", 1.0)?;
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
