//! Supervision with the standard library alone: a wall-clock limit, and no memory figure.

use super::{End, Limits, Usage};
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// Ctrl-C reaches every process of a console here, the program included.
pub fn shield_from_ctrl_c(_: &mut Command) {}

pub struct Supervisor {
    running: Option<(Child, Instant)>,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        Ok(Self { running: None })
    }

    pub fn start(&mut self, command: &mut Command, _: Limits) -> io::Result<()> {
        self.running = Some((command.spawn()?, Instant::now()));
        Ok(())
    }

    pub fn wait(&mut self, timeout: Duration) -> Option<End> {
        std::thread::sleep(timeout);
        let status = self.running.as_mut()?.0.try_wait().ok()??;
        Some(status.code().map_or(End::Signal(status.to_string()), End::Exit))
    }

    /// Wall-clock time stands in for CPU time.
    pub fn usage(&self) -> Usage {
        let cpu = self.running.as_ref().map_or(Duration::ZERO, |(_, start)| start.elapsed());
        Usage { cpu, memory_kib: 0 }
    }

    pub fn stop_all(&mut self) -> Usage {
        let usage = self.usage();
        if let Some((mut child, _)) = self.running.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
        usage
    }

    pub fn is_orphaned(&self) -> bool {
        false
    }
}
