//! Runs a solution with an interactor, in such a way that the verdict never depends on timing.
//!
//! If the two were simply joined by pipes, the end of one would make the other fail too, at the end
//! of its input or on a broken pipe. Nobody could then say which had failed first. So the launcher
//! keeps its own copy of both ends of both pipes. It closes a program's input only after it has
//! noted how the other program ended.
//!
//! One race remains. An interactor prints `-1` and rejects, the solution panics on `-1`, and either
//! may be the first to end. So after a solution has failed, an interactor that is still working
//! gets a short *grace period* to finish what it was doing. Its input is closed only after that.

use super::relay::{Channel, Transcript};
use super::{POLL_INTERVAL, Pipes, Runner};
use crate::process::supervisor::{Activity, Side, Supervisor, SystemSupervisor};
use crate::process::{End, InteractiveJob, InteractiveRun, Limits, tail};
use anyhow::Result;
use std::time::{Duration, Instant};

/// While the two programs talk, they are polled less often than a single one. Each poll makes the
/// system move them between cores, which slows their dialogue.
const DIALOGUE_POLL_INTERVAL: Duration = Duration::from_millis(25);
/// The CPU time in which an interactor can still react to the last output of a failed solution.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
/// Two programs are deadlocked once both have waited for as long as the solution's time limit, but
/// for no less and no more than these times.
const MIN_DEADLOCK_TIMEOUT: Duration = Duration::from_millis(500);
const MAX_DEADLOCK_TIMEOUT: Duration = Duration::from_secs(2);

pub fn run(runner: &mut Runner, job: &InteractiveJob) -> Result<InteractiveRun> {
    let judge_stdout = runner.judge_streams.as_ref().map(|streams| &streams.stdout);
    let transcript = Transcript::new(job.record, judge_stdout)?;
    // The solution writes the questions, and the interactor writes the answers.
    let mut questions = Channel::new(Side::Solution, &transcript)?;
    let mut answers = Channel::new(Side::Interactor, &transcript)?;
    let pipes = Pipes { stdin: questions.reader()?, stdout: answers.writer()? };
    runner.start(Side::Interactor, &job.interactor, Some(pipes))?;
    let pipes = Pipes { stdin: answers.reader()?, stdout: questions.writer()? };
    runner.start(Side::Solution, &job.solution, Some(pipes))?;

    let mut interaction = Interaction { runner, job, interactor_end: None };
    let solution_end = interaction.wait_for_solution(&mut questions, &mut answers)?;
    interaction.runner.supervisor.kill(Side::Solution);
    answers.drain();
    if solution_end != End::Exit(0) {
        interaction.give_interactor_grace_period()?;
    }
    let interactor_ended_before_eof = interaction.interactor_end.is_some();
    questions.close();
    let interactor_end = interaction.wait_for_interactor()?;

    let (solution_end, solution_usage) = runner.finish(&job.solution, solution_end);
    questions.finish();
    answers.finish();
    Ok(InteractiveRun {
        solution_end,
        solution_usage,
        interactor_end,
        interactor_ended_before_eof,
        last_lines: transcript.last_lines(),
    })
}

/// A solution and an interactor that have both been started.
struct Interaction<'a> {
    runner: &'a mut Runner,
    job: &'a InteractiveJob,
    /// `None` while the interactor is running within its limits.
    interactor_end: Option<End>,
}

impl Interaction<'_> {
    /// Waits for `timeout` at most, and then notes whether the interactor has ended.
    fn poll(&mut self, timeout: Duration) -> Result<()> {
        self.runner.wait(timeout, &[&self.job.solution, &self.job.interactor])?;
        if self.interactor_end.is_none() {
            self.interactor_end = self.runner.end_of(Side::Interactor, &self.job.interactor);
        }
        Ok(())
    }

    /// Waits until the solution ends or passes a limit, or until the interactor rejects or fails.
    fn wait_for_solution(&mut self, questions: &mut Channel, answers: &mut Channel) -> Result<End> {
        let InteractiveJob { solution, interactor, .. } = self.job;
        let deadlock_timeout =
            solution.limits.cpu.clamp(MIN_DEADLOCK_TIMEOUT, MAX_DEADLOCK_TIMEOUT);
        let mut clocks = WallClocks::default();
        let mut last_poll = Instant::now();
        loop {
            self.poll(DIALOGUE_POLL_INTERVAL)?;
            if let Some(end) = self.runner.end_of(Side::Solution, solution) {
                return Ok(end);
            }
            match self.interactor_end {
                // The solution goes on alone. It meets the end of its input, and no broken pipe.
                Some(End::Exit(status)) if self.is_non_rejection(status) => {
                    self.runner.supervisor.kill(Side::Interactor);
                    answers.close();
                    questions.drain();
                }
                Some(_) => return Ok(End::Stopped),
                None => {}
            }

            let elapsed = std::mem::replace(&mut last_poll, Instant::now()).elapsed();
            let state = self.state();
            clocks.advance(state, elapsed);
            if clocks.both_waiting > deadlock_timeout || clocks.solution > solution.limits.wall {
                let is_deadlock = state == State::BothWaiting;
                return Ok(if is_deadlock { End::Deadlock } else { End::WallLimit });
            }
            if clocks.interactor > interactor.limits.wall {
                self.interactor_end = Some(End::WallLimit);
            }
        }
    }

    fn state(&mut self) -> State {
        let mut is_waiting = |side| self.runner.supervisor.activity(side) == Activity::Waiting;
        if self.interactor_end.is_some() || !is_waiting(Side::Solution) {
            State::SolutionsTurn
        } else if is_waiting(Side::Interactor) {
            State::BothWaiting
        } else {
            State::InteractorsTurn
        }
    }

    /// Whether the interactor, which has exited with `status`, has accepted or given points.
    fn is_non_rejection(&self, status: i32) -> bool {
        let InteractiveJob { interactor, non_rejections, .. } = self.job;
        if non_rejections.statuses.contains(&status) {
            return true;
        }
        let Some(text) = &non_rejections.stderr_text else { return false };
        tail(&interactor.stderr.path()).iter().any(|line| line.contains(text))
    }

    /// Waits until the interactor has ended, has stopped working, or has used up its grace period.
    fn give_interactor_grace_period(&mut self) -> Result<()> {
        let start = Instant::now();
        let cpu_deadline = self.interactor_cpu_time() + GRACE_PERIOD;
        let mut inactive_polls = 0;
        while self.interactor_end.is_none()
            && inactive_polls < SystemSupervisor::POLLS_TO_CONFIRM_INACTIVITY
            && self.interactor_cpu_time() < cpu_deadline
            && start.elapsed() < Limits::HELPER.wall
        {
            if self.runner.supervisor.activity(Side::Interactor) == Activity::Working {
                inactive_polls = 0;
            } else {
                inactive_polls += 1;
            }
            self.poll(POLL_INTERVAL)?;
        }
        Ok(())
    }

    fn interactor_cpu_time(&self) -> Duration {
        self.runner.supervisor.usage(Side::Interactor).cpu
    }

    /// Waits for the interactor to end, after the solution has ended.
    fn wait_for_interactor(&mut self) -> Result<End> {
        let start = Instant::now();
        while self.interactor_end.is_none() && start.elapsed() < Limits::HELPER.wall {
            self.poll(POLL_INTERVAL)?;
        }
        Ok(self.interactor_end.clone().unwrap_or(End::OutlivedSolution))
    }
}

/// Which program the dialogue is waiting for, at one poll.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The solution is working or sleeping, or the interactor has ended.
    SolutionsTurn,
    /// The solution is waiting, and the interactor is working or sleeping.
    InteractorsTurn,
    BothWaiting,
}

/// The wall-clock time of a dialogue, split between the two programs so that a slow interactor
/// cannot push the solution past its limit.
#[derive(Default)]
struct WallClocks {
    solution: Duration,
    interactor: Duration,
    /// How long both have been waiting without a break. This time counts as the solution's too.
    both_waiting: Duration,
}

impl WallClocks {
    fn advance(&mut self, state: State, elapsed: Duration) {
        match state {
            State::SolutionsTurn | State::BothWaiting => self.solution += elapsed,
            State::InteractorsTurn => self.interactor += elapsed,
        }
        if state == State::BothWaiting {
            self.both_waiting += elapsed;
        } else {
            self.both_waiting = Duration::ZERO;
        }
    }
}
