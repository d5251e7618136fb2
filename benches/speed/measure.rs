//! Runs a row's programs in turn, and keeps each one's best time.

use crate::prepare::{Job, Row};
use anyhow::{Result, ensure};
use frontier_judge::internal::{End, Launcher, Limits, Usage};
use std::time::{Duration, Instant};

const MAX_ROUNDS: usize = 15;
/// No round starts after this long, so the slowest rows get only one.
const PATIENCE: Duration = Duration::from_secs(8);

pub struct Measured {
    pub ours: Usage,
    pub baseline: Option<Usage>,
    pub rival: Option<Usage>,
}

pub fn measure(launcher: &mut Launcher, row: &Row) -> Result<Measured> {
    let sides = [&row.ours, &row.baseline, &row.rival];
    let mut best = [None::<Usage>; 3];
    let start = Instant::now();
    for _ in (0..MAX_ROUNDS).take_while(|_| start.elapsed() < PATIENCE) {
        let mut our_answers = Vec::new();
        for (side, jobs) in sides.iter().enumerate().filter(|(_, jobs)| !jobs.is_empty()) {
            let (usage, answers) = run_all(launcher, jobs, row.lines_compared)?;
            if side == 0 {
                our_answers = answers;
                ensure!(
                    row.answers.as_ref().is_none_or(|known| *known == our_answers),
                    "our answers are wrong"
                );
            } else {
                // A baseline may be given only the first part of the work.
                ensure!(
                    our_answers.starts_with(&answers),
                    "{} answers differently",
                    jobs[0].program
                );
            }
            best[side] = best[side].into_iter().chain([usage]).min_by_key(|usage| usage.cpu);
        }
    }
    let [ours, baseline, rival] = best;
    Ok(Measured { ours: ours.expect("there was a round"), baseline, rival })
}

/// The total time, the peak memory, and the first `lines` lines of each output.
fn run_all(launcher: &mut Launcher, jobs: &[Job], lines: usize) -> Result<(Usage, Vec<String>)> {
    let (mut total, mut answers) = (Usage::default(), Vec::new());
    for Job { program, input } in jobs {
        let run = launcher.run("timed", program, input.as_deref(), Limits::new(600_000, 8192))?;
        ensure!(run.end == End::Exit(0), "{program} failed: {:?}", run.end);
        total = Usage {
            cpu: total.cpu + run.usage.cpu,
            memory_kib: total.memory_kib.max(run.usage.memory_kib),
        };
        answers.extend(std::fs::read_to_string(run.stdout)?.lines().take(lines).map(str::to_owned));
    }
    ensure!(lines == 0 || !answers.is_empty(), "{} printed nothing", jobs[0].program);
    Ok((total, answers))
}
