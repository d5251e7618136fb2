//! Judges cases in parallel, one on each core, and reports them in order.

use super::{Outcome, Trial};
use crate::cases::Case;
use crate::process::on_each_core;
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// Judges each case under its trial. `report` gets each job's index and outcome in the order of
/// `jobs`, as soon as that job and all earlier ones are done.
pub fn judge_all(
    jobs: &[(&Trial, &Case)],
    mut report: impl FnMut(usize, Outcome) -> Result<()>,
) -> Result<()> {
    let next_to_start = &AtomicUsize::new(0);
    let (sender, outcomes) = mpsc::channel();
    let work = move |mut launcher| {
        loop {
            let index = next_to_start.fetch_add(1, Ordering::Relaxed);
            let Some((trial, case)) = jobs.get(index) else { break };
            let outcome = trial.judge(&mut launcher, case);
            // Sending fails once the reporting below has stopped with an error.
            if sender.send((index, outcome)).is_err() {
                break;
            }
        }
    };
    on_each_core(jobs.len(), work, move || {
        // An outcome waits here while an earlier job is still running.
        let mut unreported = HashMap::new();
        let mut next_to_report = 0;
        for (index, outcome) in outcomes {
            unreported.insert(index, outcome?);
            while let Some(outcome) = unreported.remove(&next_to_report) {
                report(next_to_report, outcome)?;
                next_to_report += 1;
            }
        }
        Ok(())
    })
}
