//! No process and no temporary file outlives its case, its launcher or the judge.

use crate::support::{Cases, Ran, TEMPORARY_FOLDER, await_holder, eventually, is_held, kill};
use std::fs;
use std::process::{Command, Stdio};

/// Starts a child, and a grandchild that has no parent and a process group of its own. On macOS the
/// judge cannot follow a process out of its group, so there the grandchild stays in it.
const LEAVE_CHILDREN: &str = if cfg!(target_os = "macos") {
    "fork hold child; fork fork hold grandchild"
} else {
    "fork hold child; fork detach hold grandchild"
};
const CHILDREN: [&str; 2] = ["child", "grandchild"];

fn await_children(cases: &Cases) {
    for name in CHILDREN {
        await_holder(&cases.path(name));
    }
}

fn any_child_survives(cases: &Cases) -> bool {
    CHILDREN.iter().any(|name| is_held(&cases.path(name)))
}

/// A judge whose case does not end by itself, with its temporary files in `tmp`.
fn judge_with_children(cases: &Cases, options: &[&str], children: &str) -> Command {
    fs::create_dir(cases.path("tmp")).unwrap();
    let options = [&["--time-limit-ms=999000"], options].concat();
    let script = format!("echo $parent > launcher; {children}; wait");
    let mut judge = cases.command(&options, &script);
    judge.env(TEMPORARY_FOLDER, cases.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::piped());
    judge
}

fn await_that_nothing_is_left(cases: &Cases) {
    eventually(|| !any_child_survives(cases) && cases.path("tmp").read_dir().unwrap().count() == 0);
}

#[test]
fn children_left_running_are_ended_not_awaited() {
    let cases = Cases::one("", "");
    cases.add_script("await_go", "sleep 0.01; if go is missing again");
    let script = format!("{LEAVE_CHILDREN}; run ./await_go");
    let mut judge = cases.command(&["--time-limit-ms=999000"], &script);
    let judge = judge.stdout(Stdio::piped()).spawn().unwrap();
    await_children(&cases);
    assert!(any_child_survives(&cases));
    fs::write(cases.path("go"), "").unwrap();
    Ran::from(judge.wait_with_output().unwrap()).exits(0);
    assert!(!any_child_survives(&cases));
}

#[test]
fn nothing_outlives_a_judge_that_is_killed() {
    let cases = Cases::one("", "");
    let mut judge = judge_with_children(&cases, &[], LEAVE_CHILDREN).spawn().unwrap();
    await_children(&cases);
    judge.kill().unwrap();
    judge.wait().unwrap();
    await_that_nothing_is_left(&cases);
}

/// Ends the launcher with `end`, which takes its id, while a solution runs alone and in a dialogue.
fn assert_solution_ends_with_launcher(end: fn(&str)) {
    for options in [&[][..], &["--interactor=talk"]] {
        let cases = Cases::one("", "");
        cases.add_script("talk", "sleep 300");
        let judge = judge_with_children(&cases, options, "fork hold child").spawn().unwrap();
        await_holder(&cases.path("child"));
        end(fs::read_to_string(cases.path("launcher")).unwrap().trim());
        eventually(|| !is_held(&cases.path("child")));
        Ran::from(judge.wait_with_output().unwrap()).exits(2);
    }
}

#[test]
fn the_solution_ends_with_a_launcher_that_is_killed() {
    assert_solution_ends_with_launcher(kill);
}

#[cfg(unix)]
mod signals {
    use super::*;
    use crate::support::{JUDGE, Scratch, end_with_signal, start_in_foreground};

    #[test]
    fn the_solution_ends_with_a_launcher_that_is_asked_to_end() {
        // SAFETY: it takes no pointer.
        assert_solution_ends_with_launcher(|id| unsafe {
            libc::kill(id.parse().unwrap(), libc::SIGTERM);
        });
    }

    #[test]
    fn nothing_outlives_ctrl_c() {
        let cases = Cases::one("", "");
        let judge = start_in_foreground(&mut judge_with_children(&cases, &[], LEAVE_CHILDREN));
        await_children(&cases);
        end_with_signal(judge, libc::SIGINT);
        await_that_nothing_is_left(&cases);
    }

    /// It does what a script's `hold` does.
    const HOLDING: &str = r#"fn main() {
        let mut file = std::fs::File::create("held").unwrap();
        file.lock().unwrap();
        std::io::Write::write_all(&mut file, b"held").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(300));
    }"#;

    #[test]
    fn show_leaves_nothing_on_ctrl_c() {
        let scratch = Scratch::new().with_drawing_kit("p", HOLDING);
        fs::create_dir(scratch.path("tmp")).unwrap();
        let mut judge = scratch.command(JUDGE);
        judge.args(["show", "p"]).stdin(Stdio::null()).env(TEMPORARY_FOLDER, scratch.path("tmp"));
        let judge = start_in_foreground(&mut judge);
        await_holder(&scratch.path("held"));
        assert!(!scratch.names_in("tmp").is_empty());
        end_with_signal(judge, libc::SIGINT);
        eventually(|| !is_held(&scratch.path("held")) && scratch.names_in("tmp").is_empty());
    }
}
