//! What surrounds a bundle: the judge that it is for, and the file or clipboard that it goes to.

use crate::support::{SUM, Scratch, judge};

const HELLO: &str = "// 牛\nfn main() {\n    println!(\"hello\");\n}\n";
const SIGNED: &str = "// Bundled by `judge bundle`: hello, mode default.\n";

fn hello() -> Scratch {
    Scratch::new().with_solution("hello", HELLO)
}

#[test]
fn a_closed_judge_still_gets_its_bundle_and_is_never_recommended() {
    let listed = judge(&["list"]).exits(0).stdout;
    let row = listed.lines().find(|line| line.contains("boj-1697")).unwrap();
    assert_eq!(row.split_whitespace().nth(1), Some("closed"));

    let scratch = hello();
    let listings = "[listings.boj-1]\njudge = 'boj'\n[listings.poj-1]\njudge = 'poj'\n";
    scratch.write("problems/hello/problem.toml", listings);
    let bundle = |id| scratch.judge(&["bundle", "hello", "--for", id]).exits(0).prints(SIGNED);
    bundle("poj-1").says("it has no Rust\n");
    scratch.write("problems/hello/problem.toml", format!("{listings}[listings.q]\njudge = 'qoj'"));
    bundle("boj-1").says("Baekjoon will not take this file: it has closed; `--for q`");
}

#[test]
fn a_workspace_adds_judges_and_overrides_ours_key_by_key() {
    let scratch = hello();
    scratch
        .write("judges.toml", "[club]\nrustc = '1.80'\nedition = 2018\n[cses]\nsource_limit = 9");
    scratch.write("problems/hello/problem.toml", "[listings.club-1]\njudge = 'club'");
    scratch.judge(&["list"]).exits(0).prints("Rust 1.80");
    let bundle = |id| scratch.judge(&["bundle", "hello", "--for", id]);
    assert!(!bundle("club-1").exits(0).says("in edition 2018").stderr.contains("newer"));
    bundle("cses").exits(1).says("CSES takes at most 9");
}

#[test]
fn a_fault_in_judges_toml_has_its_line() {
    let scratch = hello();
    for (line, message) in [
        ("limit = 1", "unknown field `limit`"),
        ("edition = 2020", "an edition is"),
        ("editions = [2021]", "`editions` lacks 2024"),
        ("rustc = 1.89", "a version is"),
        ("crates.rand = 'new'", "a version is"),
    ] {
        scratch.write("judges.toml", format!("[atcoder]\nname = 'A'\n{line}\n"));
        scratch.judge(&["bundle", "hello"]).exits(2).says(&format!("judges.toml:3: {message}"));
    }
}

#[test]
fn a_problem_names_its_default_destination_and_flags_win() {
    let scratch = Scratch::new().with_copy_of("catch_cow");
    let set = |id: &str| {
        let listing = "[listings.aizu-1]\njudge = 'aizu'\nmode = 'counted'";
        scratch.write("problems/catch_cow/problem.toml", format!("\njudge = '{id}'\n{listing}"));
    };
    let bundle = |flags: &[&str]| scratch.judge(&[&["bundle", "catch_cow"], flags].concat());
    set("aizu-1");
    bundle(&[]).exits(0).prints("mode counted.").says("edition 2018");
    bundle(&["--mode", "route"]).exits(0).prints("mode route.").says("edition 2018");
    bundle(&["--for", "qoj"]).exits(0).prints("mode steps.").says("edition 2021");
    bundle(&["--for", "aizu-1", "--mode", "route"]).exits(2).says("aizu-1 takes mode counted");
    set("aizu");
    bundle(&[]).exits(0).prints("mode steps.").says("Aizu poses this problem in mode counted");
    set("aizu-2");
    bundle(&[]).exits(2).says("problem.toml:2: there is no judge or listing \"aizu-2\"");
}

#[test]
fn work_is_never_overwritten_wherever_it_lies() {
    let scratch = hello();
    let elsewhere = tempfile::tempdir().unwrap();
    let far = |name| elsewhere.path().join(name).to_str().unwrap().to_owned();
    let mut kept =
        ["Cargo.toml", "Cargo.lock", "problems/hello/main.rs"].map(String::from).to_vec();
    for (path, text) in [
        ("README.md".into(), "Words"),
        ("LICENSE-MIT".into(), "Words"),
        ("docs/notes.txt".into(), "Words"),
        ("testdata/hello/notes".into(), "Words"),
        (far("Cargo.toml"), "[package]"),
        (far("a.rs"), "fn main() {"),
        (far("a.cpp"), "int main() {}"),
        (far("run"), "#!/bin/sh"),
        (far("1.in"), "1"),
        (far("1.out"), ""),
        (far("in/1.txt"), "1"),
        (far("out/1.txt"), ""),
        (far("2.in.txt"), ""),
        (far("notes.txt"), "Words"),
        (far("lone.out"), "1"),
        (far("old.rs"), "old\n"),
    ] {
        scratch.write(&path, text);
        kept.push(path);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(far("a.rs"), scratch.path("soft.txt")).unwrap();
        std::fs::hard_link(scratch.path("README.md"), scratch.path("hard.txt")).unwrap();
        kept.extend(["soft.txt", "hard.txt"].map(String::from));
    }
    for path in &kept {
        let before = scratch.read(path);
        for [command, flag] in [["bundle", "-o"], ["show", "--svg"]] {
            scratch.judge(&[command, "hello", flag, path]).exits(2).says("would be overwritten");
        }
        assert_eq!(scratch.read(path), before);
    }
}

#[test]
fn earlier_outputs_empty_files_and_pipes_are_written() {
    let scratch = hello();
    for (path, text) in [
        ("lone.out", ""),
        ("empty.rs", ""),
        ("problems/hello/submit.rs", "// Bundled by `judge bundle`: other, mode m.\nfn main() {}"),
    ] {
        scratch.write(path, text);
        scratch.judge(&["bundle", "hello", "-o", path]).exits(0);
        assert!(scratch.read(path).starts_with(SIGNED));
    }
    #[cfg(unix)]
    scratch.judge(&["bundle", "hello", "-o", "/dev/stdout"]).exits(0).prints(SIGNED);
}

#[test]
fn nothing_is_written_without_proof() {
    let scratch = Scratch::new().with_solution("sum", SUM);
    let bundle = |arguments: &[&str]| {
        scratch.judge(&[&["bundle", "sum", "-o", "out.rs"], arguments].concat())
    };
    scratch.add_case("sum/a", "1 2", "4");
    bundle(&[]).exits(1).says("the bundle fails 1 of 1 case");

    scratch.add_case("sum/a", "1 2", "3");
    // Since 2021 a closure borrows only the fields that it uses.
    let closure = "{ let mut both = (a, 0); let mut set = || both.1 = b; let first = both.0; set(); first + both.1 }";
    scratch.write("problems/sum/main.rs", SUM.replace("a + b", closure));
    bundle(&["--for", "aizu"])
        .exits(1)
        .says("in edition 2018:")
        .says("problems/sum/main.rs:3: error");

    scratch.write("problems/sum/main.rs", format!("// {}\n{SUM}", "long ".repeat(13_000)));
    bundle(&["--for", "codeforces"]).exits(1).says("Codeforces takes at most 64000");
    assert!(!scratch.path("out.rs").exists());
    assert_eq!(bundle(&[]).exits(0).says("some judges take at most 64000").stdout, "");
    assert!(scratch.read("out.rs").contains("a + b"));

    for precious in ["problems/sum/main.rs", "testdata/sum/a.in"] {
        scratch.judge(&["bundle", "sum", "-o", precious]).exits(2).says("would be overwritten");
    }
}

#[test]
fn a_failure_says_whose_bundle_is_left_in_the_file() {
    let scratch = Scratch::new().with_solution("broken", "fn main() { nothing() }");
    scratch.write("submit.rs", SIGNED);
    let ran = scratch.judge(&["bundle", "broken", "-o", "submit.rs"]).exits(1);
    ran.says("submit.rs still holds an earlier bundle: hello, mode default\n");
}

#[cfg(target_os = "linux")]
mod copy {
    use super::{HELLO, SIGNED, hello};
    use crate::support::{JUDGE, Ran, Scratch, eventually, skip_for_lack_of};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    use std::process::{Child, Command, Stdio};

    /// A command that cannot reach the clipboard of whoever runs the tests.
    fn cut_off(scratch: &Scratch, program: &str) -> Command {
        let mut command = scratch.command(program);
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "TMUX", "SSH_CONNECTION"]
        {
            command.env_remove(variable);
        }
        command
    }

    fn copy(scratch: &Scratch, variables: &[(&str, &str)], flags: &[&str]) -> Ran {
        let mut judge = cut_off(scratch, JUDGE);
        judge.args(["bundle", "hello", "--copy"]).args(flags).envs(variables.iter().copied());
        judge.output().unwrap().into()
    }

    fn are_installed(programs: &[&str]) -> bool {
        let path = std::env::var_os("PATH").unwrap();
        let exists = |name| std::env::split_paths(&path).any(|folder| folder.join(name).is_file());
        let all = programs.iter().all(exists);
        if !all {
            skip_for_lack_of(&programs.join(" and "));
        }
        all
    }

    struct Server(Child);

    impl Drop for Server {
        fn drop(&mut self) {
            // SAFETY: the child is not yet reaped, so the id is still its own. SIGKILL would leave
            // its socket behind.
            unsafe { libc::kill(self.0.id() as libc::pid_t, libc::SIGTERM) };
            let _ = self.0.wait();
        }
    }

    #[test]
    fn without_a_clipboard_nothing_is_lost() {
        let scratch = hello();
        copy(&scratch, &[], &[]).exits(2).says("there is no clipboard").prints(HELLO);
        let ran = copy(&scratch, &[], &["-o", "out.rs"]).exits(2).says("went only to out.rs");
        assert!(ran.stdout.is_empty() && scratch.read("out.rs").starts_with(SIGNED));
    }

    #[test]
    fn x11_keeps_it_after_the_judge_has_gone() {
        if !are_installed(&["Xvfb", "xclip"]) {
            return;
        }
        let scratch = hello();
        let mut xvfb = cut_off(&scratch, "Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]).stdout(Stdio::piped());
        let mut server = Server(xvfb.stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let paste = || {
            let mut xclip = cut_off(&scratch, "xclip");
            xclip.args(["-display", &display, "-selection", "clipboard", "-o"]);
            Ran::from(xclip.output().unwrap()).stdout
        };

        let ran = copy(&scratch, &[("DISPLAY", &display)], &[]).exits(0).says("by xclip");
        assert_eq!(ran.stdout, "");
        eventually(|| paste().contains(HELLO));

        scratch.write("problems/hello/main.rs", format!("// {}\n{HELLO}", "long ".repeat(100_000)));
        copy(&scratch, &[("DISPLAY", &display)], &["-o", "out.rs"]).exits(0);
        eventually(|| paste() == scratch.read("out.rs"));
    }

    #[test]
    fn tmux_and_a_terminal_take_it_over_ssh() {
        if !are_installed(&["tmux"]) {
            return;
        }
        let scratch = hello();
        let tmux = |arguments: &[&str]| {
            let mut tmux = cut_off(&scratch, "tmux");
            tmux.arg("-S").arg(scratch.path("tmux.socket")).args(["-f", "/dev/null"]);
            tmux.args(arguments).env("JUDGE", JUDGE).env("SSH_CONNECTION", "yes");
            tmux
        };
        let ask = |arguments: &[&str]| Ran::from(tmux(arguments).output().unwrap());
        let _server = Server(tmux(&["-D"]).stdin(Stdio::null()).spawn().unwrap());
        eventually(|| ask(&["list-buffers"]).status == Some(0));

        // In the second round tmux plays a terminal that understands OSC 52.
        for (takes_escapes, prefix) in [("external", ""), ("on", "TMUX=")] {
            ask(&["set", "-s", "set-clipboard", takes_escapes]).exits(0);
            let file = format!("{takes_escapes}.rs");
            let script = format!(
                "{prefix} \"$JUDGE\" bundle hello --copy -o {file}; echo $? > {file}.status; cat"
            );
            ask(&["new-session", "-d", "sh", "-c", &script]).exits(0);
            let status = || std::fs::read_to_string(scratch.path(&format!("{file}.status")));
            eventually(|| status().is_ok_and(|status| !status.is_empty()));
            assert_eq!(status().unwrap(), "0\n");
            eventually(|| ask(&["show-buffer"]).stdout == scratch.read(&file));
            ask(&["delete-buffer"]).exits(0);
        }
    }

    #[test]
    fn each_desktop_gets_its_own_tool_and_a_broken_one_gives_way() {
        let scratch = hello();
        for (tool, script) in [
            ("wl-copy", "cat > wayland"),
            ("clip.exe", "cat > windows"),
            ("xclip", "echo no display >&2; exit 1"),
            ("xsel", "exec sleep 60"),
        ] {
            let path = format!("bin/{tool}");
            scratch.write(&path, format!("#!/bin/sh\n{script}\n"));
            std::fs::set_permissions(scratch.path(&path), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
        let (path, wsl) = (("PATH", path.as_str()), ("WSL_DISTRO_NAME", "any"));

        let remote = [path, wsl, ("SSH_CONNECTION", "yes"), ("WAYLAND_DISPLAY", "mock")];
        copy(&scratch, &remote, &[]).exits(0).says("by wl-copy");
        assert!(scratch.read("wayland").contains(HELLO));

        copy(&scratch, &[path, wsl], &[]).exits(0).says("by clip.exe");
        let wide: Vec<_> =
            scratch.read("wayland").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(std::fs::read(scratch.path("windows")).unwrap(), wide);

        let ran = copy(&scratch, &[path, ("DISPLAY", "mock")], &[]).exits(2).prints(HELLO);
        ran.says("xclip: no display; xsel: no answer in 5 s");
    }
}
