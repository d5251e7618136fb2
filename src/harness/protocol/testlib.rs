//! The protocol of `testlib.h`: an exit status, and a message on standard error.

use super::CheckerResult;
use crate::process::NonRejections;

const ACCEPTED: i32 = 0;
/// A wrong answer, a wrong format, and an unexpected end of the output.
const REJECTED: [i32; 3] = [1, 2, 8];
/// The status of testlib's function `quitp`, whose message starts with `points 12.5`.
const POINTS: i32 = 7;

/// A checker gives N points with `quitf(_pc(N), ...)`, which prints this text and then `N)`. It
/// exits with status N, so only the message distinguishes `_pc(1)` from a wrong answer.
const PARTIALLY_CORRECT: &str = "partially correct (";
/// What testlib adds to N for that status: nothing, or 50 in a build for the contest system
/// TestSys.
const PARTIAL_STATUS_BASES: [i64; 2] = [0, 50];
/// How the messages of the other results start. They may go on to quote the solution's output, so
/// [`PARTIALLY_CORRECT`] means nothing after one of these.
const OTHER_MESSAGES: [&str; 4] = ["ok ", "wrong ", "FAIL ", "unexpected eof "];

/// Python exits with status 1 on any exception, which looks like a rejection. A solution cannot
/// cause these two exceptions, so they mean that the checker is broken.
const IMPORT_ERRORS: [&str; 2] = ["ModuleNotFoundError: ", "ImportError: "];

pub fn non_rejections() -> NonRejections {
    NonRejections { statuses: vec![ACCEPTED, POINTS], stderr_text: Some(PARTIALLY_CORRECT.into()) }
}

/// The result of a checker or an interactor that has printed `stderr` and exited with `status`.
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
    } else if super::kattis::is_known_status(status) {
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
    let (number, _) = rest.split_once(')')?;
    let points: u32 = number.parse().ok()?;
    // Unix keeps only the lowest byte of a status.
    let matches_status = |base: &i64| (base + i64::from(points) - i64::from(status)) % 256 == 0;
    PARTIAL_STATUS_BASES.iter().any(matches_status).then_some(points.into())
}

/// The number in a line such as `points 12.5 of 20`. Testlib's `quitpi` exits with the same status
/// as `quitp`, but its message has no number.
fn points_of_quitp(line: &str) -> Option<f64> {
    let number = line.strip_prefix("points ")?.split(' ').next()?;
    number.parse().ok().filter(|points: &f64| points.is_finite())
}
