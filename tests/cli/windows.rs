//! What is particular to Windows: its clipboard, its Python, its paths and its exceptions.

use crate::support::{
    CC, Cases, Importer, JUDGE, PYTHON, Ran, Scratch, is_wine, lacks, root, task_at, wine_lacks,
    write,
};
use std::process::Command;
use windows_sys::Win32::System::DataExchange::{CloseClipboard, GetClipboardData, OpenClipboard};
use windows_sys::Win32::System::Memory::{GlobalLock, GlobalUnlock};

fn clipboard_text() -> String {
    const CF_UNICODETEXT: u32 = 13;
    // SAFETY: text on the clipboard ends with a zero, and stays while the clipboard is open.
    unsafe {
        assert_ne!(OpenClipboard(std::ptr::null_mut()), 0);
        let memory = GetClipboardData(CF_UNICODETEXT);
        assert!(!memory.is_null(), "the clipboard has no text");
        let start = GlobalLock(memory).cast::<u16>();
        let units = Vec::from_iter((0..).map(|at| *start.add(at)).take_while(|&unit| unit != 0));
        GlobalUnlock(memory);
        CloseClipboard();
        String::from_utf16(&units).unwrap()
    }
}

/// It is wrong from 50 on.
const TWICE: &str = "// 牛\r\nfn main() {\r\n    proconio::input!(n: u64);\r\n    \
                     println!(\"{}\", library::twice(n.min(49)));\r\n}\r\n";

#[test]
fn a_contest_goes_from_init_to_the_clipboard_in_a_folder_with_a_space_and_a_chinese_character() {
    if lacks(PYTHON) {
        return;
    }
    let scratch = Scratch::plain_named("Round 1 牛");
    // With the versions that this repository has downloaded, it needs no registry.
    scratch.write("Cargo.lock", std::fs::read(root().join("Cargo.lock")).unwrap());
    let mut task = task_at("atcoder.jp/contests/abc000/tasks/abc000_c", "C - 倍", "4\n");
    task["tests"][0]["input"] = "2\n".into();
    Importer::start(&scratch).import(&task, "problems/abc000_c,");
    scratch.write("problems/lib/lib.rs", "pub fn twice(n: u64) -> u64 { 2 * n }\r\n");
    scratch.write("problems/abc000_c/main.rs", TWICE);
    scratch.judge(&["test", "c"]).exits(0).prints("1 passed");

    scratch.write("problems/abc000_c/gen.py", "import sys\r\nprint(int(sys.argv[2]) + 49)\r\n");
    scratch.write("problems/abc000_c/brute.py", "n = int(input())\r\nprint(n + n)\r\n");
    let stress = ["stress", "c", "--seed=1", "--rounds=5", "--no-shrink"];
    scratch.judge(&stress).exits(1).prints("saved as testdata/abc000_c/stress-1.in");
    scratch.write("problems/abc000_c/main.rs", TWICE.replace(".min(49)", ""));
    scratch.judge(&stress).exits(0).prints("agrees with its brute force on 5 inputs");
    if !lacks(CC) {
        let source =
            "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + n); }";
        scratch.write("other.c", source);
        // From here, both the source and the build are reached through the Chinese name.
        let mut judge = scratch.command(JUDGE);
        judge.args(["test", "c", "--solution=../other.c"]).current_dir(scratch.path("testdata"));
        Ran::from(judge.output().unwrap()).exits(0).prints("2 passed");
    }

    // A developer's clipboard is not ours to overwrite.
    let may_copy = is_wine() || std::env::var_os("CI").is_some();
    let mut bundle = vec!["bundle", "c", "-o", "submit.rs"];
    bundle.extend(may_copy.then_some("--copy"));
    scratch.judge(&bundle).exits(0).says("passed 2 cases");
    let source = scratch.read("submit.rs");
    assert!(source.contains("// 牛") && source.contains("fn twice"), "{source}");
    if may_copy {
        assert_eq!(clipboard_text(), source);
    }
}

#[test]
fn python_is_found_past_the_stores_stand_in_and_may_be_named_by_a_path_with_flags() {
    if lacks(PYTHON) {
        return;
    }
    let asked =
        Command::new(PYTHON).args(["-Xutf8", "-c", "import sys; print(sys.executable)"]).output();
    let python = Ran::from(asked.unwrap()).exits(0).stdout.trim().to_owned();
    let cases = Cases::one("牛\n", "1 牛\n");
    write(&cases.path("s.py"), "word = input()\nprint(len(word), word)");
    let judge = |variable: &str, value: &str| {
        Ran::from(cases.running(&[], &["s.py"]).env(variable, value).output().unwrap())
    };
    judge("PYTHON", &format!("\"{python}\" -s")).exits(0);

    let path = format!("{};{}", cases.path("tools").display(), std::env::var("PATH").unwrap());
    cases.add_script("tools/python.exe", "echo Python was not found >&2; exit 9009");
    let launcher = format!(
        "if $1 != -3 exit 1; if $2 = --version echo Python 3; if $2 = -B run '{python}' $3"
    );
    cases.add_script("tools/py.exe", &launcher);
    judge("PATH", &path).exits(0);
}

#[test]
fn a_stack_overflow_is_named() {
    if wine_lacks("the status of a stack overflow") {
        return;
    }
    let cases = Cases::one("", "");
    // Built by hand, it has the usual small stack, and so does not reach the memory limit first.
    let source = "#[allow(unconditional_recursion)] fn main() { main(); std::hint::black_box(0); }";
    write(&cases.path("s.rs"), source);
    let mut rustc = Command::new("rustc");
    assert!(rustc.arg("s.rs").current_dir(cases.path("")).status().unwrap().success());
    Ran::from(cases.running(&[], &["./s.exe"]).output().unwrap()).prints("a stack overflow");
}
