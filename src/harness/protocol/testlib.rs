//! The protocol of `testlib.h`: an exit status, and a message on standard error.

use super::CheckerResult;
use crate::process::Approval;

const ACCEPTED: i32 = 0;
/// A wrong answer, a wrong format, and an unexpected end of the output.
const REJECTED: [i32; 3] = [1, 2, 8];
/// The status of `quitp`, whose message starts with `points 12.5`.
const POINTS: i32 = 7;

/// `quitf(_pc(N), ...)` prints this, and then `N)`. Its status is N, so the status alone cannot
/// tell it from the other results.
const PARTIALLY_CORRECT: &str = "partially correct (";
/// What is added to that status: nothing, or 50 in a checker that is built for TestSys.
const PARTIAL_STATUS_BASES: [i64; 2] = [0, 50];
/// How the messages of the other results start. They may go on to quote the solution's output.
const OTHER_MESSAGES: [&str; 4] = ["ok ", "wrong ", "FAIL ", "unexpected eof "];

/// Python ends with status 1 on any exception. These two cannot be the solution's doing.
const IMPORT_ERRORS: [&str; 2] = ["ModuleNotFoundError: ", "ImportError: "];

pub fn approval() -> Approval {
    Approval { statuses: vec![ACCEPTED, POINTS], text: Some(PARTIALLY_CORRECT.into()) }
}

pub fn result(status: i32, stderr: &str) -> CheckerResult {
    let last_line = stderr.lines().last().unwrap_or_default();
    if let Some(points) = stderr.lines().find_map(|line| partial_points(status, line)) {
        CheckerResult::Partial { points: Some(points) }
    } else if status == ACCEPTED {
        CheckerResult::Accepted { points: None }
    } else if status == POINTS {
        CheckerResult::Partial { points: stderr.lines().rev().find_map(points_of_quitp) }
    } else if IMPORT_ERRORS.iter().any(|error| last_line.starts_with(error)) {
        CheckerResult::Broken("could not import a module".into())
    } else if REJECTED.contains(&status) {
        CheckerResult::Rejected
    } else if super::kattis::is_verdict(status) {
        CheckerResult::UnknownStatus { hint: ", as in `protocol = \"kattis\"`" }
    } else {
        CheckerResult::UnknownStatus { hint: "" }
    }
}

/// The N of `_pc(N)`, if this line is its message and the status is the one that goes with it.
fn partial_points(status: i32, line: &str) -> Option<f64> {
    // The checker's own debug text may stand before the message, on the same line.
    let (before, rest) = line.split_once(PARTIALLY_CORRECT)?;
    if OTHER_MESSAGES.iter().any(|start| before.starts_with(start)) {
        return None;
    }
    let points: u32 = rest.split_once(')')?.0.parse().ok()?;
    // Unix keeps only the lowest byte of a status.
    let is_its_status = |base: &i64| (base + i64::from(points) - i64::from(status)) % 256 == 0;
    PARTIAL_STATUS_BASES.iter().any(is_its_status).then_some(points.into())
}

/// There is no number in the message of `quitpi`.
fn points_of_quitp(line: &str) -> Option<f64> {
    let number = line.strip_prefix("points ")?.split(' ').next()?;
    number.parse().ok().filter(|points: &f64| points.is_finite())
}
