//! Time, memory, output and the stack: what is measured, and how a program that passes them ends.

use crate::support::{CC, Cases, JUDGE, Ran, lacks, scripted, wine_lacks, write};

fn figure(ran: &Ran, name: &str) -> u64 {
    ran.records()[0][name].as_u64().unwrap()
}

#[test]
fn endless_work_and_endless_sleep_run_out_of_time() {
    let cases = Cases::one("", "");
    let limit = ["--time-limit-ms", "300"];
    cases.expect("TLE", &limit, "spin 999");
    let ran = cases.expect("TLE", &limit, "sleep 999").says("still running");
    assert!(figure(&ran, "time_ms") < 100);
    cases.expect("AC", &limit, "sleep 0.4");
}

#[test]
fn time_is_the_cpu_time_of_all_processes() {
    if wine_lacks("the accounts of a job") {
        return;
    }
    // On a busy machine the limit by the wall clock may come first, but the time still shows.
    for script in ["spin 999", "fork spin 999; wait"] {
        let ran = Cases::one("", "").expect("TLE", &["--time-limit-ms", "500"], script);
        assert!((100..1000).contains(&figure(&ran, "time_ms")), "{script}: {ran:?}");
    }
}

#[test]
fn an_endless_print_gets_a_short_report_from_a_small_judge() {
    let cases = Cases::one("", "");
    let endless = "fill 1e18";
    assert!(cases.expect("OLE", &[], endless).stderr.len() < 1000);
    let limits = ["--memory-limit-mb", "100", "--time-limit-ms", "9000"];
    let inner_judge = [JUDGE, "run", ".", "--", scripted(), endless];
    // The inner judge ends with status 1, since its case fails.
    let ran = Ran::from(cases.running(&limits, &inner_judge).output().unwrap());
    ran.prints("RE").prints("it ended with exit status 1");
}

#[test]
fn a_growing_program_is_stopped_near_the_limit() {
    let cases = Cases::one("", "");
    let grow = "allocate 1; again";
    for script in [grow, &format!("run '{}' '{grow}'", scripted())] {
        let peak = figure(&cases.expect("MLE", &["--memory-limit-mb", "64"], script), "memory_kib");
        assert!((64 << 10..200 << 10).contains(&peak), "{peak}");
    }
}

#[test]
fn memory_that_a_program_takes_just_before_its_end_counts() {
    if wine_lacks("the peak memory of a process that has ended") {
        return;
    }
    let ran = Cases::one("", "").expect("AC", &[], "allocate 20");
    assert!((20 << 10..32 << 10).contains(&figure(&ran, "memory_kib")), "{ran:?}");
}

#[test]
fn a_small_programs_memory_is_its_own() {
    // The judge holds 60 MB to compare. A few are the code that a child runs before the program's own.
    let large = "1\n".repeat(15_000_000);
    let cases = Cases::one(&large, &large);
    for name in ["b.in", "b.out", "c.in", "c.out", "d.in", "d.out"] {
        write(&cases.path(name), "1");
    }
    let ran = Ran::from(cases.command(&["--json"], "cat; sleep 0.05").output().unwrap()).exits(0);
    // Under Wine, every process also holds Wine's own libraries.
    let most_kib = if cfg!(windows) { 12_000 } else { 8000 };
    for case in ran.records() {
        assert!((100..most_kib).contains(&case["memory_kib"].as_u64().unwrap()), "{ran:?}");
    }
}

/// Each goes 100,000 calls deep, with at least 200 bytes a call.
const DEEP: [(&str, &str); 2] = [
    (
        "deep.rs",
        "fn depth(n: u32) -> u32 {
            let frame = std::hint::black_box([0u8; 200]);
            if n == 0 { 0 } else { 1 + depth(n - 1) + u32::from(std::hint::black_box(&frame)[0]) }
        }
        fn main() { println!(\"{}\", depth(100_000)); }",
    ),
    (
        "deep.c",
        "#include <stdio.h>
        int depth(int n) { volatile char frame[200] = {0}; return n ? 1 + depth(n - 1) + frame[0] : 0; }
        int main() { printf(\"%d\", depth(100000)); }",
    ),
];

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    for (name, source) in DEEP {
        if name == "deep.c" && lacks(CC) {
            continue;
        }
        let cases = Cases::one("", "100000");
        write(&cases.path(name), source);
        let judge = |limit| Ran::from(cases.running(&[limit], &[name]).output().unwrap());
        judge("--memory-limit-mb=64").exits(0);
        judge("--memory-limit-mb=16").exits(1);
        judge("--memory-limit-mb=256").exits(0);
    }
}
