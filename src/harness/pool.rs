//! Judges cases side by side, one a core, and reports them in order.

use super::{Outcome, Trial};
use crate::cases::Case;
use crate::process::Launcher;
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Calls `report` with each job's index and outcome, as soon as all earlier ones have had theirs.
pub fn judge_all(
    jobs: &[(&Trial, &Case)],
    mut report: impl FnMut(usize, Outcome) -> Result<()>,
) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let launchers: Vec<_> =
        (0..cores.min(jobs.len())).map(|_| Launcher::start()).collect::<Result<_>>()?;
    let taken = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for mut launcher in launchers {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let index = taken.fetch_add(1, Ordering::Relaxed);
                    let Some((trial, case)) = jobs.get(index) else { break };
                    if sender.send((index, trial.judge(&mut launcher, case))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let (mut early, mut next) = (HashMap::new(), 0);
        for (index, outcome) in outcomes {
            early.insert(index, outcome?);
            while let Some(outcome) = early.remove(&next) {
                report(next, outcome)?;
                next += 1;
            }
        }
        Ok(())
    })
}
