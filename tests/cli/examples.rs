//! The programs in `problems/examples`, on small cases whose answers can be seen.

use crate::support::{Cases, EXAMPLE_CASES, executable, write};

/// Outputs for a map whose one safe way out is two steps to the right.
const MONSTER_ROUTES: [(&str, &str); 5] =
    [("YES 2 RR", "AC"), ("YES 2 LD", "WA"), ("YES 1 R", "WA"), ("YES 1 U", "WA"), ("NO", "WA")];

#[test]
fn each_answers_its_cases_and_the_checker_replays_a_route() {
    let example = |name: &str| executable(name).to_str().unwrap();
    for (name, input, answer) in EXAMPLE_CASES {
        Cases::one(input, answer).expect("AC", &[], &format!("run '{}'", example(name)));
    }

    let cases = Cases::one("3 6\n######\n#M.A..\n##.###\n", "YES\n2\nRR");
    for (output, verdict) in MONSTER_ROUTES {
        write(&cases.path("printed"), output);
        cases.expect(verdict, &["--checker", example("monsters_checker")], "cat printed");
    }
}
