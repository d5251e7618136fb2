//! One thread and one launcher for each core.

use super::Launcher;
use anyhow::Result;
use std::thread;

/// Runs a copy of `work` on each core, but at most `limit` copies, and `meanwhile` on this thread.
/// It returns when all of them have.
pub fn on_each_core(
    limit: usize,
    work: impl FnOnce(Launcher) + Clone + Send,
    meanwhile: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let launchers: Vec<_> =
        (0..cores.min(limit)).map(|_| Launcher::start()).collect::<Result<_>>()?;
    thread::scope(|scope| {
        for launcher in launchers {
            let work = work.clone();
            scope.spawn(move || work(launcher));
        }
        // `work` may own the sending end of a channel whose closing `meanwhile` waits for.
        drop(work);
        meanwhile()
    })
}
