//! Runs a solution against an interactor, so that who was at fault never depends on timing.
//!
//! Each would take the other's end for a fault: it meets the end of its input, or a broken pipe.
//! So we hold both ends of both pipes, and tell one of the other's end only when we know of it.
//!
//! One race remains. An interactor prints `-1` and rejects, the solution panics on `-1`, and either
//! may be the first to end. So after a solution has failed, an interactor that is still at work
//! gets a moment to finish what it was doing. Only when it waits is its input closed.

use super::relay::{Channel, Transcript};
use super::{Host, TICK};
use crate::process::supervisor::{Activity, Side, Supervisor, SystemSupervisor};
use crate::process::{Conversation, End, Limits, Meeting, tail};
use anyhow::Result;
use std::time::{Duration, Instant};

/// Each look at the two makes the system move them between cores, which slows their talk.
const SLOW_TICK: Duration = Duration::from_millis(25);
/// The CPU time in which an interactor can still act on what a failed solution last said.
const GRACE: Duration = Duration::from_millis(200);

pub fn hold(host: &mut Host, meeting: &Meeting) -> Result<Conversation> {
    let transcript = Transcript::new(meeting.record, host.lent.get(1))?;
    let mut questions = Channel::new(Side::Solution, &transcript)?;
    let mut answers = Channel::new(Side::Interactor, &transcript)?;
    host.start(
        Side::Interactor,
        &meeting.interactor,
        Some([questions.reader()?, answers.writer()?]),
    )?;
    host.start(Side::Solution, &meeting.solution, Some([answers.reader()?, questions.writer()?]))?;

    let mut room = Room { host, meeting, interactor: None };
    let solution = room.follow_solution(&mut questions, &mut answers)?;
    room.host.supervisor.stop(Side::Solution);
    answers.drain();
    if solution != End::Exit(0) {
        room.let_interactor_finish()?;
    }
    let is_unprompted = room.interactor.is_some();
    questions.close();
    let interactor = room.await_interactor()?;

    let (solution, usage) = host.settle(&meeting.solution, solution);
    [questions, answers].into_iter().for_each(Channel::finish);
    Ok(Conversation {
        solution,
        usage,
        interactor,
        is_unprompted,
        last_lines: transcript.last_lines(),
    })
}

struct Room<'a> {
    host: &'a mut Host,
    meeting: &'a Meeting,
    /// Its end, once it has one.
    interactor: Option<End>,
}

impl Room<'_> {
    fn tick(&mut self, length: Duration) -> Result<()> {
        self.host.tick(length, &[&self.meeting.solution, &self.meeting.interactor])?;
        if self.interactor.is_none() {
            self.interactor = self.host.end_of(Side::Interactor, &self.meeting.interactor);
        }
        Ok(())
    }

    fn follow_solution(&mut self, questions: &mut Channel, answers: &mut Channel) -> Result<End> {
        let Meeting { solution, interactor, .. } = self.meeting;
        let patience =
            solution.limits.cpu.clamp(Duration::from_millis(500), Duration::from_secs(2));
        let (mut solutions_time, mut interactors_time, mut standstill) = Default::default();
        let mut last = Instant::now();
        loop {
            self.tick(SLOW_TICK)?;
            if let Some(end) = self.host.end_of(Side::Solution, solution) {
                return Ok(end);
            }
            match self.interactor {
                Some(End::Exit(status)) if self.has_approved(status) => {
                    self.host.supervisor.stop(Side::Interactor);
                    answers.close();
                    questions.drain();
                }
                Some(_) => return Ok(End::Stopped),
                None => {}
            }

            let step = std::mem::replace(&mut last, Instant::now()).elapsed();
            let mut is_waiting = |side| self.host.supervisor.activity(side) == Activity::Waiting;
            let is_stalled = self.interactor.is_none() && is_waiting(Side::Solution);
            let is_mutual = is_stalled && is_waiting(Side::Interactor);
            let clock: &mut Duration =
                if is_stalled && !is_mutual { &mut interactors_time } else { &mut solutions_time };
            *clock += step;
            standstill = if is_mutual { standstill + step } else { Duration::ZERO };
            if standstill > patience || solutions_time > solution.limits.wall {
                return Ok(if is_mutual { End::Deadlock } else { End::WallLimit });
            } else if interactors_time > interactor.limits.wall {
                self.interactor = Some(End::WallLimit);
            }
        }
    }

    /// Whether the interactor, which has ended with `status`, has let the output pass.
    fn has_approved(&self, status: i32) -> bool {
        let Meeting { interactor, approval, .. } = self.meeting;
        let has_said =
            |text: &String| tail(&interactor.stderr.path()).iter().any(|line| line.contains(text));
        approval.statuses.contains(&status) || approval.text.as_ref().is_some_and(has_said)
    }

    fn let_interactor_finish(&mut self) -> Result<()> {
        let spent = |room: &Self| room.host.supervisor.usage(Side::Interactor).cpu;
        let (start, allowed, mut idle_looks) = (Instant::now(), spent(self) + GRACE, 0);
        while self.interactor.is_none()
            && idle_looks < SystemSupervisor::LOOKS_UNTIL_IDLE
            && spent(self) < allowed
            && start.elapsed() < Limits::HELPER.wall
        {
            let is_working = self.host.supervisor.activity(Side::Interactor) == Activity::Working;
            idle_looks = if is_working { 0 } else { idle_looks + 1 };
            self.tick(TICK)?;
        }
        Ok(())
    }

    fn await_interactor(&mut self) -> Result<End> {
        let start = Instant::now();
        while self.interactor.is_none() && start.elapsed() < Limits::HELPER.wall {
            self.tick(TICK)?;
        }
        Ok(self.interactor.clone().unwrap_or(End::Lingered))
    }
}
