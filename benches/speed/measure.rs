//! Runs a row's programs in turn, and keeps each one's best time.

use crate::prepare::{Job, Row};
use anyhow::{Result, ensure};
use frontier_judge::internal::{End, Launcher, Limits, Usage};
use std::time::{Duration, Instant};

const MAX_ROUNDS: usize = 25;
/// A side sits out further rounds once it has used this much, so the slowest get only one.
const TIME_FOR_A_SIDE: Duration = Duration::from_secs(12);

pub struct Measured {
    pub ours: Usage,
    pub baseline: Option<Usage>,
    pub rival: Option<Usage>,
}

pub fn measure(launcher: &mut Launcher, row: &Row) -> Result<Measured> {
    let sides = [&row.ours, &row.baseline, &row.rival];
    let mut best = [None::<Usage>; 3];
    let mut spent = [Duration::ZERO; 3];
    let mut our_answers = Vec::new();
    for _ in 0..MAX_ROUNDS {
        // Ours and the baseline stop together, so that neither gets more chances.
        let is_over = spent[0].max(spent[1]) > TIME_FOR_A_SIDE;
        for (side, jobs) in sides.iter().enumerate() {
            if is_over || jobs.is_empty() || spent[side] > TIME_FOR_A_SIDE {
                continue;
            }
            let start = Instant::now();
            let (mut usage, answers) = run_all(launcher, jobs, row.lines_compared)?;
            if row.is_by_wall_clock {
                usage.cpu = start.elapsed();
            }
            spent[side] += usage.cpu;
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
    let limits = Limits { output_mib: 256, ..Limits::new(600_000, 8192) };
    for Job { program, input } in jobs {
        let run = launcher.run("timed", program, input.as_deref(), limits)?;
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
