//! What a run may use, what it used, and how it ended.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Large enough to be no limit, and small enough to count in bytes.
const ENDLESS: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub output_mib: u64,
}

impl Limits {
    /// For checkers, generators and brute forces.
    pub const HELPER: Self = Self {
        cpu: Duration::from_secs(10),
        wall: Duration::from_secs(10),
        memory_kib: 2 << 20,
        output_mib: 64,
    };

    pub const NONE: Self = Self {
        cpu: Duration::from_secs(u32::MAX as u64),
        wall: Duration::MAX,
        memory_kib: ENDLESS,
        output_mib: ENDLESS,
    };

    pub fn new(time_ms: u32, memory_mb: u32) -> Self {
        let cpu = Duration::from_millis(time_ms.into());
        // The margin lets a program with a tiny limit start on a busy machine.
        let wall = cpu * 3 + Duration::from_millis(200);
        Self { cpu, wall, memory_kib: u64::from(memory_mb) << 10, ..Self::HELPER }
    }

    /// The stack may take all the memory, where that has a limit.
    pub fn stack_kib(self) -> u64 {
        if self.memory_kib == ENDLESS { Self::HELPER.memory_kib } else { self.memory_kib }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Of all the program's processes together.
    pub cpu: Duration,
    /// The peak resident memory of its largest process.
    pub memory_kib: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exit(i32),
    /// It crashed, or a signal ended it. The text names the cause.
    Killed(String),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
    /// A solution and its interactor both waited to read.
    Deadlock,
    /// A solution was ended because its interactor had given up on it.
    Stopped,
    /// An interactor did not end after its solution had.
    Lingered,
}

impl End {
    /// Whether the program ended by itself, rather than at a limit.
    pub fn is_own(&self) -> bool {
        matches!(self, Self::Exit(_) | Self::Killed(_))
    }

    pub fn describe(&self, limits: Limits) -> String {
        match self {
            Self::Exit(status) => format!("ended with exit status {status}"),
            Self::Killed(cause) => format!("was killed by {cause}"),
            Self::CpuLimit => format!("took more than {} ms of CPU time", limits.cpu.as_millis()),
            Self::WallLimit => format!("was still running after {} ms", limits.wall.as_millis()),
            Self::MemoryLimit => format!("took more than {} MiB", limits.memory_kib >> 10),
            Self::OutputLimit => format!("printed more than {} MiB", limits.output_mib),
            Self::Deadlock => "and the interactor were each waiting for the other".into(),
            Self::Stopped => "was stopped".into(),
            Self::Lingered => format!(
                "was still running {} s after the solution ended",
                Limits::HELPER.wall.as_secs()
            ),
        }
    }
}
