//! What a run may use, what it used, and how it ended.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A size in KiB or MiB that no program reaches, but that still fits in a `u64` as bytes.
const UNLIMITED: u64 = 1 << 40;

/// The most that a program may use. Time and memory are measured as in [`Usage`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Wall-clock time. This limit ends a program that sleeps or waits, and so uses no CPU time.
    pub wall: Duration,
    pub memory_kib: u64,
    pub output_mib: u64,
}

impl Limits {
    /// The limits of a helper program, such as a checker, a generator or a brute force.
    pub const HELPER: Self = Self {
        cpu: Duration::from_secs(10),
        wall: Duration::from_secs(10),
        memory_kib: 2 << 20,
        output_mib: 64,
    };

    pub const NONE: Self = Self {
        cpu: Duration::from_secs(u32::MAX as u64),
        wall: Duration::MAX,
        memory_kib: UNLIMITED,
        output_mib: UNLIMITED,
    };

    /// The limits of a solution, from those that its problem states.
    pub fn new(time_ms: u32, memory_mb: u32) -> Self {
        let cpu = Duration::from_millis(time_ms.into());
        // The margin lets a program with a tiny limit start on a busy machine.
        let wall = cpu * 3 + Duration::from_millis(200);
        Self { cpu, wall, memory_kib: u64::from(memory_mb) << 10, ..Self::HELPER }
    }

    /// The stack may grow as large as the memory limit. Without such a limit, it is a helper's.
    pub fn stack_kib(self) -> u64 {
        if self.memory_kib == UNLIMITED { Self::HELPER.memory_kib } else { self.memory_kib }
    }
}

/// What a program has used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// The CPU time of all the program's processes together.
    pub cpu: Duration,
    /// The peak resident memory of the program's largest process.
    pub memory_kib: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// The program exited with this status.
    Exit(i32),
    /// The program crashed, or a signal ended it. The text names the cause.
    Killed(String),
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
    /// A solution and its interactor both waited to read.
    Deadlock,
    /// The launcher killed a solution, because its interactor had already rejected it or failed.
    Stopped,
    /// An interactor was still running long after its solution had ended.
    OutlivedSolution,
}

impl End {
    /// Whether the program exited or crashed by itself, rather than being stopped by the launcher.
    pub fn is_natural(&self) -> bool {
        matches!(self, Self::Exit(_) | Self::Killed(_))
    }

    /// The rest of a sentence whose subject is the program, such as "took more than 256 MiB".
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
            Self::OutlivedSolution => format!(
                "was still running {} s after the solution ended",
                Limits::HELPER.wall.as_secs()
            ),
        }
    }
}
