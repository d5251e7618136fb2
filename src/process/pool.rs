//! Runs work in parallel, with one thread and one launcher for each core.

use super::Launcher;
use anyhow::Result;
use std::thread;

/// Runs a copy of `work` on each core, but at most `limit` copies, and `meanwhile` on this thread.
/// Returns the result of `meanwhile`, once every copy of `work` has returned too.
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
        // `work` may own the sender of a channel that `meanwhile` reads to its end. If this spare
        // copy stayed alive, that channel would never close.
        drop(work);
        meanwhile()
    })
}
