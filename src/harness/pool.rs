//! Judges cases side by side, one a core, and reports them in order.

use super::{Outcome, Trial};
use crate::cases::Case;
use crate::process::on_each_core;
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// Calls `report` with each job's index and outcome, as soon as all earlier ones have had theirs.
pub fn judge_all(
    jobs: &[(&Trial, &Case)],
    mut report: impl FnMut(usize, Outcome) -> Result<()>,
) -> Result<()> {
    let taken = &AtomicUsize::new(0);
    let (sender, outcomes) = mpsc::channel();
    let work = move |mut launcher| {
        loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some((trial, case)) = jobs.get(index) else { break };
            if sender.send((index, trial.judge(&mut launcher, case))).is_err() {
                break;
            }
        }
    };
    on_each_core(jobs.len(), work, move || {
        let mut early = HashMap::new();
        let mut next = 0;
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
