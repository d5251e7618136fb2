//! Follows the manual, as a reader would.
#![cfg(unix)]

use crate::support::{Importer, JUDGE, PROBLEMS, Ran, Scratch, copy_folder, root, task_at};

/// Runs the `$` lines of each `console` block, and saves each block that has a `title`.
///
/// The lines shown after a command must be whole lines of its output, in order.
/// Returns the number of commands.
fn follow(scratch: &Scratch, page: &str) -> usize {
    let text = std::fs::read_to_string(root().join(page)).unwrap();
    // Each command has a shell of its own, so the effect of `cd` is kept here.
    let mut folder = String::new();
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        if let Some((_, title)) = heading.split_once("title=") {
            scratch.write(&format!("{folder}{}", title.trim_matches('"')), body);
        }
        if heading == "text import" {
            import_a_contest(scratch, &folder, body);
        }
        if heading != "console" {
            continue;
        }
        for session in format!("\n{body}").split("\n$ ").skip(1) {
            let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
            if let Some(subfolder) = command.strip_prefix("cd ") {
                folder += &format!("{subfolder}/");
            } else if !command.starts_with("cargo test") && !command.starts_with("cargo install") {
                check(scratch, &folder, command, shown);
                commands += 1;
            }
        }
    }
    commands
}

fn import_a_contest(scratch: &Scratch, folder: &str, shown: &str) {
    let importer = Importer::start_in(scratch, folder);
    let mut lines = shown.lines();
    for (letter, title, answer) in [("A", "A. Coprime", "YES\n"), ("B", "B. Rope", "0.500000\n")] {
        let mut task =
            task_at(&format!("codeforces.com/contest/9000/problem/{letter}"), title, answer);
        task["batch"]["size"] = 2.into();
        importer.import(&task, lines.next().unwrap());
        assert_eq!(importer.judge.expect(""), lines.next().unwrap());
    }
    assert_eq!(lines.next(), None);
}

fn check(scratch: &Scratch, folder: &str, command: &str, shown: &str) {
    // Without the variable that cargo sets, the judge knows that it is installed.
    let installed = r#"judge() (unset CARGO_PKG_NAME; exec "$JUDGE" "$@")"#;
    let script = format!("exec 2>&1; {installed}; {command}");
    let mut shell = scratch.command("sh");
    shell.current_dir(scratch.path(folder)).args(["-c", &script]).env("JUDGE", JUDGE);
    let ran = Ran::from(shell.output().unwrap());
    if let Some(line) = first_missing(shown, &ran.stdout) {
        panic!("`{command}` printed no line {line:?}:\n{}", ran.stdout);
    }
    let shows_a_failure =
        ["WA ", "TLE ", "RE ", ": expected "].iter().any(|sign| shown.contains(sign));
    assert_eq!(ran.status != Some(0), shows_a_failure, "`{command}`:\n{}", ran.stdout);
}

/// The first shown line that matches none of the output's lines after the previous match.
///
/// `...` alone stands for any number of lines, even none.
fn first_missing<'a>(shown: &'a str, output: &str) -> Option<&'a str> {
    let mut printed = output.lines();
    (shown.lines().filter(|line| line.trim() != "..."))
        .find(|line| !printed.any(|it| is_whole_line(line, it)))
}

/// `...` stands for any text, and white space at the ends does not count.
fn is_whole_line(shown: &str, printed: &str) -> bool {
    let (shown, printed) = (shown.trim(), printed.trim());
    let Some((first, others)) = shown.split_once("...") else { return shown == printed };
    let (middle, last) = others.rsplit_once("...").unwrap_or(("", others));
    (printed.strip_prefix(first))
        .and_then(|rest| {
            middle.split("...").try_fold(rest, |rest, it| Some(rest.split_once(it)?.1))
        })
        .is_some_and(|rest| rest.ends_with(last))
}

#[test]
fn a_shown_line_matches_only_a_whole_line() {
    for (shown, printed) in
        [("4", "4"), (" 4", "4 \r"), ("a...", "a"), ("...b", "abab"), ("a ... c...e", "a b cde")]
    {
        assert!(is_whole_line(shown, printed), "{shown:?} refuses {printed:?}");
    }
    for (shown, printed) in [
        ("4", "14"),
        ("4", "41"),
        ("", "4"),
        ("a b", "a  b"),
        ("a...", "ba"),
        ("...a", "ab"),
        ("ab...bc", "abc"),
        ("a...c...b...d", "abcd"),
    ] {
        assert!(!is_whole_line(shown, printed), "{shown:?} accepts {printed:?}");
    }
}

#[test]
fn shown_lines_match_in_order_and_once_each() {
    assert_eq!(first_missing("1\n...\n2\n4", "1\n2\n3\n4\n5\n"), None);
    assert_eq!(first_missing("2\n1", "1\n2\n"), Some("1"));
    assert_eq!(first_missing("1\n1", "1\n"), Some("1"));
    assert_eq!(first_missing("1...2", "1\n2\n"), Some("1...2"));
}

#[test]
fn adding_a_problem() {
    assert!(follow(&Scratch::empty(), "docs/guides/adding-a-problem.md") >= 8);
}

#[test]
fn a_contest_from_an_empty_folder() {
    assert!(follow(&Scratch::empty(), "docs/guides/contest.md") >= 8);
}

#[test]
fn finding_the_input_that_fails() {
    assert!(follow(&Scratch::empty(), "docs/guides/failing-input.md") >= 8);
}

#[test]
fn the_folders_of_cargo_compete() {
    assert!(follow(&Scratch::empty(), "docs/guides/cargo-compete.md") >= 4);
}

#[test]
fn a_cargo_package() {
    assert!(follow(&Scratch::empty(), "docs/guides/cargo-package.md") >= 6);
}

#[test]
fn loose_files_and_the_search_library() {
    // The two pages share a folder, so that the crates of loose files are built once.
    let scratch = Scratch::blank();
    assert!(follow(&scratch, "docs/guides/loose-files.md") >= 8);
    assert!(follow(&scratch, "docs/guides/search-library.md") >= 10);
}

#[test]
fn interactive_problems() {
    assert!(follow(&Scratch::empty(), "docs/guides/interactive.md") >= 7);
}

#[test]
fn the_steps_of_a_new_problem() {
    assert!(follow(&Scratch::new(), "docs/guides/playing-a-search.md") >= 3);
}

#[test]
fn the_commands_of_a_workspace() {
    assert!(follow(&Scratch::blank(), "docs/reference/workspaces.md") >= 6);
}

#[test]
fn the_pages_that_use_the_six_problems() {
    let mut scratch = Scratch::new();
    let mut pages = vec!["README.md".to_owned(), "docs/guides/search.md".to_owned()];
    for name in ["bundles", "cases", "commands", "solver-input", "stress"] {
        pages.push(format!("docs/reference/{name}.md"));
    }
    for (name, _) in PROBLEMS {
        scratch = scratch.with_copy_of(name);
        pages.push(format!("problems/{name}/README.md"));
    }
    copy_folder(&root().join("testdata"), &scratch.path("testdata"));
    for page in pages {
        assert!(follow(&scratch, &page) > 0, "{page} shows no command");
    }
}

/// A block that names a file is an excerpt of it, and so is tested with that file.
#[test]
fn excerpts_are_as_their_files_have_them() {
    let words = |text: &str| {
        text.split_whitespace().filter(|&it| it != "//!").collect::<Vec<_>>().join(" ")
    };
    let read = |name: &str| std::fs::read_to_string(root().join(name)).unwrap();
    let page = read("docs/guides/search.md") + &read("docs/guides/search-library.md");
    let excerpts: Vec<_> = page.split("```rust from=\"").skip(1).collect();
    assert!(excerpts.len() >= 5);
    for excerpt in excerpts {
        let block = excerpt.split_once("```").unwrap().0;
        let file = block.split_once('"').unwrap().0;
        let code = block.split_once('\n').unwrap().1;
        assert!(words(&read(file)).contains(&words(code)), "{file} lacks\n{code}");
    }
}
