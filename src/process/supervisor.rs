//! What a launcher needs from the operating system.

use super::{End, Job, Usage};
use anyhow::Result;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

#[cfg(unix)]
pub use super::unix::UnixSupervisor as SystemSupervisor;
#[cfg(windows)]
pub use super::windows::WindowsSupervisor as SystemSupervisor;

/// One of the two programs that a launcher can run at once. A program that runs alone counts as the
/// solution, even if it is a checker or a generator.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

/// What a program is doing. The variants are ordered from the least active to the most, so the
/// activity of several threads is the maximum of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// The program is blocked until another program acts, as when it reads an empty pipe.
    Waiting,
    /// The program is blocked, but will wake by itself.
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "macOS does not show this"))]
    Sleeping,
    Working,
}

/// The opened standard streams of a program that is about to start.
pub struct Streams {
    pub stdin: Stdio,
    pub stdout: Stdio,
    pub stderr: Stdio,
}

/// Starts, measures and kills at most one program for each side. A *program* is the process that
/// was started, called its *root* process, together with all the processes that descend from it.
///
/// A supervisor enforces no limit: the launcher compares [`usage`](Self::usage) with the limits. A
/// side whose program has not been started has no end, has used nothing, and is waiting.
pub trait Supervisor: Sized {
    /// How many calls of [`activity`](Self::activity) in a row must find a program not working,
    /// before the launcher can rely on that.
    const POLLS_TO_CONFIRM_INACTIVITY: u32;

    /// Called by the judge, so that a launcher outlives the user's Ctrl-C and can clean up.
    fn shield_from_ctrl_c(launcher: &mut Command);

    /// Called by the judge when a launcher has died, to kill the programs that it has left running.
    fn kill_abandoned_programs(scratch: &Path);

    /// `scratch` is the launcher's scratch folder.
    fn new(scratch: &Path) -> Result<Self>;

    /// Starts the job's program, with the stack that its limits allow.
    fn start(&mut self, side: Side, job: &Job, streams: Streams) -> Result<()>;

    /// Waits for a process to end, and returns whether one has. The call may return before the
    /// timeout even if none has.
    fn wait(&mut self, timeout: Duration) -> bool;

    /// How the program's root process has ended, as of the last [`wait`](Self::wait).
    fn end(&self, side: Side) -> Option<End>;

    /// What the program has used so far.
    fn usage(&self, side: Side) -> Usage;

    fn activity(&mut self, side: Side) -> Activity;

    /// Kills the program's remaining processes, without waiting for them.
    fn kill(&self, side: Side);

    /// Kills the remaining processes of both programs, and waits until they are gone. Returns the
    /// solution's total usage. Afterwards, both sides count as not started.
    fn kill_all(&mut self) -> Usage;

    /// Whether the launcher must exit, because the judge has ended or a signal has asked for it.
    fn must_exit(&self) -> bool;
}
