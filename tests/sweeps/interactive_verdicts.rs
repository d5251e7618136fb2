//! Who is at fault in a dialogue must not depend on how the machine schedules the two.

use crate::support::{Cases, Ran, write};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

const RUNS: usize = 200;

/// It says `go`, and accepts 42. On 0 it breaks, and to anything else it says -1.
const INTERACTOR: &str = "echo go; read reply; if $reply = '' exit 1;
    if $reply = 42 exit 0; if $reply = 0 exit 3; echo -1; exit 1";

/// A solution after it has read `go`, its verdict, its time limit, and the judges that share its runs.
const ROWS: [(&str, &str, u32, usize); 8] = [
    ("echo 42", "AC", 2000, 1),
    ("echo 5; read reply; crash", "WA", 2000, 1),
    ("echo 5; read reply; spin 999", "WA", 2000, 1),
    ("crash", "RE", 2000, 1),
    ("echo 42; exit 1", "RE", 2000, 1),
    ("spin 999", "TLE", 20, 2),
    ("read more", "TLE", 500, 10),
    ("echo 0; read reply; exit 1", "FAIL", 2000, 1),
];

/// The verdicts of one judge on `count` cases. A hint on flushing counts as part of a verdict.
fn verdicts(solution: &str, limit: u32, count: usize) -> Vec<String> {
    let cases = Cases::one("", "");
    (1..count).for_each(|name| write(&cases.path(&format!("{name}.in")), ""));
    cases.add_script("talk", INTERACTOR);
    let options = ["--json", "--interactor=talk", &format!("--time-limit-ms={limit}")];
    let ran = Ran::from(cases.command(&options, &format!("read go; {solution}")).output().unwrap());
    let hints = ran.stderr.matches("hint: flush").count();
    let verdict = |(index, record): (usize, &serde_json::Value)| {
        record["verdict"].as_str().unwrap().to_owned()
            + if index < hints { " with a hint" } else { "" }
    };
    ran.records().iter().enumerate().map(verdict).collect()
}

/// Ends the load even on a panic.
struct Load<'a>(&'a AtomicBool);

impl Drop for Load<'_> {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

#[test]
fn each_verdict_is_the_same_200_times_on_a_busy_machine() {
    let is_busy = AtomicBool::new(true);
    let tallies = thread::scope(|scope| {
        let _load = Load(&is_busy);
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while is_busy.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let judges = ROWS.map(|(solution, _, limit, judges)| {
            let start = |_| scope.spawn(move || verdicts(solution, limit, RUNS / judges));
            Vec::from_iter((0..judges).map(start))
        });
        judges.map(|judges| {
            let mut tally = BTreeMap::new();
            for verdict in judges.into_iter().flat_map(|judge| judge.join().unwrap()) {
                *tally.entry(verdict).or_insert(0) += 1;
            }
            tally
        })
    });
    let wanted = ROWS.map(|(solution, verdict, ..)| {
        let hint = if solution == "read more" { " with a hint" } else { "" };
        BTreeMap::from([(format!("{verdict}{hint}"), RUNS)])
    });
    assert_eq!(tallies, wanted);
}
