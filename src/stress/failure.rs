//! An input on which the solution has failed, and whether another one fails alike.

use crate::cases::Pair;
use crate::harness::{Attempt, Outcome, Verdict};
use crate::process::{End, tail};
use anyhow::Result;
use std::fs;

#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    /// The brute force's, if there is one.
    pub answer: Option<Vec<u8>>,
    pub output: Vec<u8>,
    pub outcome: Outcome,
    pub end: End,
    /// Where it crashed, as far as it said.
    place: Option<String>,
}

impl Failure {
    pub fn new(pair: &Pair, attempt: Attempt) -> Result<Self> {
        Ok(Self {
            input: fs::read(&pair.input)?,
            answer: pair.answer.as_ref().map(fs::read).transpose()?,
            output: fs::read(attempt.output).unwrap_or_default(),
            outcome: attempt.outcome,
            end: attempt.end,
            place: crash_place(&tail(&attempt.stderr)),
        })
    }

    pub fn is_time_out(&self) -> bool {
        self.outcome.verdict == Verdict::TimeLimit
    }

    /// A crash on an input that shrinking has broken is not the failure that we are after. Neither is
    /// `0.0` in the place of `0.000`, which a setting would cure, if the first difference was real.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_crash = self.end == other.end && self.place == other.place;
        let has_hint = |it: &Self| it.outcome.details.iter().any(|line| line.starts_with("hint: "));
        self.outcome.verdict == other.outcome.verdict
            && (has_hint(other) || !has_hint(self))
            && (self.outcome.verdict != Verdict::RuntimeError || is_same_crash)
    }
}

/// The place that Rust, Python, `assert` or a sanitizer gives, without the values that it names.
fn crash_place(said: &[String]) -> Option<String> {
    said.iter().rev().find_map(|line| {
        let rust = line.split_once(" panicked at ").map(|it| it.1.to_owned());
        let error = || said.last().and_then(|it| it.split(':').next()).unwrap_or_default();
        let python =
            line.trim_start().starts_with("File \"").then(|| format!("{line} {}", error()));
        let c = [": Assertion ", ": runtime error: "].iter().find_map(|it| line.split_once(it));
        let thrown = line.strip_prefix("terminate called after throwing");
        rust.or(python).or(c.map(|it| it.0).or(thrown).map(str::to_owned))
    })
}
