//! The limits that take ten seconds to reach.

use crate::support::{Cases, side_by_side};

#[test]
fn a_checker_or_an_interactor_that_never_ends_is_run_once_and_its_limit_is_named() {
    let rows = [
        ("--checker", "exit 0", "after 10000 ms"),
        ("--interactor", "exit 0", "10 s after the solution ended"),
        ("--interactor", "exit 3", "before that, the solution ended with exit status 3"),
        ("--interactor", "read reply", "10 s plus ten times the time limit"),
    ];
    side_by_side(rows, |(flag, solution, cause)| {
        let cases = Cases::one("1", "1");
        cases.add_script("referee", "echo >> runs; echo because >&2; sleep 999");
        let options = [flag, "referee", "--time-limit-ms=100"];
        let ran = cases.expect("FAIL", &options, solution);
        assert_eq!(std::fs::read(cases.path("runs")).unwrap().len(), 1, "{flag} {solution}");
        ran.says(cause).says(": because");
    });
}
