//! What tests must do differently on Windows.

use super::{JUDGE, skip_for_lack_of};
use std::io::Write;
use std::path::Path;
use std::process::Command;

/// What the judge calls the `crash` of a script.
pub const CRASH: &str = if cfg!(windows) { "an access violation" } else { "SIGSEGV" };

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
pub const CC: &str = if cfg!(windows) { "gcc" } else { "cc" };

/// The variable that says where temporary files go.
pub const TEMPORARY_FOLDER: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// Whether a test must be skipped for lack of a compiler or of Python. Windows comes with neither.
pub fn lacks(tool: &str) -> bool {
    let output = Command::new(tool).arg("--version").output();
    let is_missing = !output.is_ok_and(|output| output.status.success());
    if is_missing {
        skip_for_lack_of(tool);
    }
    is_missing
}

pub fn is_wine() -> bool {
    // Wine sets this variable in every process.
    cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some()
}

/// Whether a check must be skipped because Wine, unlike Windows, has this `lack`. If so, it says
/// so past the capture of the test's output.
pub fn wine_lacks(lack: &str) -> bool {
    if is_wine() {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("skipped in {test}: Wine lacks {lack}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_wine()
}

/// Runs `line` as if a user, who has installed the judge, typed it in `sh` or `cmd`. The shell is
/// started with `new_command`.
pub fn typed_in_shell(line: &str, new_command: impl Fn(&'static str) -> Command) -> Command {
    let mut shell = new_command(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(unix)]
    shell.args(["-c", line]);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/c"), line);
    let mut folders = vec![Path::new(JUDGE).with_file_name("")];
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    shell.env("PATH", std::env::join_paths(folders).unwrap());
    shell
}

/// Ends a process in a way that it cannot react to.
pub fn kill(id: &str) {
    let (program, flags): (_, &[&str]) =
        if cfg!(windows) { ("taskkill", &["/f", "/pid"]) } else { ("kill", &["-KILL"]) };
    assert!(Command::new(program).args(flags).arg(id).output().unwrap().status.success());
}
