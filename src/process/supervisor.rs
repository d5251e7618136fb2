//! What a launcher needs from the operating system.

use super::{End, Job, Usage};
use anyhow::Result;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

#[cfg(unix)]
pub use super::unix::UnixSupervisor as SystemSupervisor;
#[cfg(windows)]
pub use super::windows::WindowsSupervisor as SystemSupervisor;

/// Which of the programs that run at once. One that runs alone counts as the solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

/// What a program is doing, from the idlest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// Only another program can wake it.
    Waiting,
    /// It will wake by itself.
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "macOS does not show this"))]
    Sleeping,
    Working,
}

/// The standard input, output and error of a program.
pub type Streams = [std::process::Stdio; 3];

/// Starts, measures and stops at most one program for each side. A *program* is a first process
/// together with all the processes that descend from it.
///
/// It enforces no limit: the launcher compares [`usage`](Self::usage) with the limits. A side whose
/// program has not been started has no end, has used nothing, and is waiting.
pub trait Supervisor: Sized {
    /// How many times in a row [`activity`](Self::activity) must find no work, to be sure of it.
    const LOOKS_UNTIL_IDLE: u32;

    /// Called by the judge, so that a launcher outlives the user's Ctrl-C and can clean up.
    fn shield_from_ctrl_c(launcher: &mut Command);

    /// Called by the judge when a launcher has died, to stop the programs that it has left.
    fn stop_abandoned_programs(scratch: &Path);

    /// `scratch` is the launcher's temporary folder.
    fn new(scratch: &Path) -> Result<Self>;

    /// Starts the job's program, with the stack that its limits allow.
    fn start(&mut self, side: Side, job: &Job, streams: Streams) -> Result<()>;

    /// Waits for a process to end, and tells whether one has. It may return early.
    fn wait(&mut self, timeout: Duration) -> bool;

    /// How the program's first process has ended, as of the last wait.
    fn end(&self, side: Side) -> Option<End>;

    fn usage(&self, side: Side) -> Usage;

    fn activity(&mut self, side: Side) -> Activity;

    /// Kills what is left of a program.
    fn stop(&self, side: Side);

    /// Kills what is left of both, waits until it is gone, and gives what the solution used in all.
    fn stop_all(&mut self) -> Usage;

    /// Whether the judge has gone, or the system has asked the launcher to end.
    fn is_dismissed(&self) -> bool;
}
