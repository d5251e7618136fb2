//! What `cargo test` makes of a workspace that is out of order.

use crate::support::{Ran, SUM, Scratch, root};
use cargo_metadata::Message;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// Runs this repository's `samples` test, on the scratch workspace.
pub fn samples(scratch: &Scratch) -> Ran {
    static TEST: LazyLock<PathBuf> = LazyLock::new(samples_test);
    scratch.command(&*TEST).arg("--format=terse").output().unwrap().into()
}

fn samples_test() -> PathBuf {
    // When the tests were cross-compiled, the cargo that they find has built nothing yet, and would
    // spend minutes on the whole judge. Whoever compiled them can name the executable instead.
    if let Some(path) = std::env::var_os("FRONTIER_SAMPLES_TEST") {
        return std::path::absolute(path).unwrap();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--test=samples", "--no-run", "--message-format=json"]).current_dir(root());
    let built = cargo.output().unwrap().stdout;
    let test = Message::parse_stream(built.as_slice()).find_map(|message| match message.unwrap() {
        Message::CompilerArtifact(artifact) if artifact.target.is_test() => artifact.executable,
        _ => None,
    });
    test.unwrap().into()
}

fn failures(ran: &Ran) -> Vec<&str> {
    let list = ran.stdout.rsplit_once("failures:\n").map_or("", |(_, list)| list);
    let mut names: Vec<_> = list.lines().map_while(|line| line.strip_prefix("    ")).collect();
    names.sort();
    names
}

#[test]
fn each_fault_fails_a_test_of_its_own_name() {
    let scratch = Scratch::new().with_solution("sum", SUM).with_copy_of("catch_cow");
    scratch.add_case("sum/right", "1 2", "3");
    samples(&scratch).exits(0).prints("2 passed; 0 failed; 1 ignored");

    scratch.add_case("sum/wrong", "1 2", "4");
    scratch.add_case("catch_cow/sample", "5 17", "4");
    scratch.write("problems/unlisted/main.rs", SUM);
    let ran = samples(&scratch)
        .exits(101)
        .prints("testdata/sum/wrong.out")
        .prints("unlisted has no [[bin]]");
    assert_eq!(failures(&ran), ["catch_cow/counted", "catch_cow/route", "layout", "sum/wrong"]);

    std::fs::remove_dir_all(scratch.path("problems/unlisted")).unwrap();
    scratch.add_case("catch_cow/rout/sample", "5 17", "4");
    scratch.add_case("summ/sample", "1 2", "3");
    let ran = samples(&scratch).prints("did you mean \"route\"?").prints("did you mean \"sum\"?");
    assert_eq!(failures(&ran), ["catch_cow", "layout", "sum/wrong"]);
}
