//! Signals as a terminal sends them: to a command's whole process group.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// Starts a command in a process group of its own.
pub fn start_in_foreground(command: &mut Command) -> Child {
    // SAFETY: `signal` is safe after a fork. A background job would pass on that it ignores Ctrl-C.
    unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
    command.process_group(0).stdout(Stdio::null()).spawn().unwrap()
}

/// Sends `signal` to the group of such a command, and waits for the command to end.
pub fn end_with_signal(mut process: Child, signal: i32) {
    // SAFETY: it takes no pointer.
    unsafe { libc::kill(-(process.id() as i32), signal) };
    process.wait().unwrap();
}
