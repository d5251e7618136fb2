//! Judges one solution on one case: checks the case, has it run, and completes the report.

use super::protocol::Referee;
use super::{Outcome, RepeatCommand, Verdict};
use crate::cargo::Profile;
use crate::cases::{self, Case, Pair, encoding};
use crate::process::{End, Launcher, Limits, Program, Recording, tail};
use crate::settings::{Compare, Settings};
use crate::text::display_path;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// A debug build is about this many times slower, so its time limits are multiplied by this.
const DEBUG_SLOWDOWN: u32 = 10;

/// A solution, with the limits and the rules by which it is judged on any case.
#[derive(Clone)]
pub struct Trial {
    /// The solution.
    pub program: Program,
    /// The command to show under a failed case.
    pub repeat: Option<RepeatCommand>,
    pub limits: Limits,
    /// How the solution was built.
    pub profile: Profile,
    pub settings: Settings,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
}

/// One judged run of a solution. Its files last until the launcher runs a solution again.
pub struct Attempt {
    pub outcome: Outcome,
    /// How the solution ended.
    pub end: End,
    /// The file with the solution's output. In a dialogue, it has what the interactor wrote for a
    /// checker.
    pub output: PathBuf,
    pub stderr: PathBuf,
    /// Which pass of the case this was, counted from 1.
    pub pass: u32,
    /// The last lines of the dialogue, if they were recorded.
    pub dialogue: Vec<String>,
    pub interactor_timed_out: bool,
}

impl Attempt {
    pub(super) fn new(outcome: Outcome, end: End, output: PathBuf, stderr: PathBuf) -> Self {
        Self {
            outcome,
            end,
            output,
            stderr,
            pass: 1,
            dialogue: Vec::new(),
            interactor_timed_out: false,
        }
    }
}

impl Trial {
    /// A trial that has no checker and no interactor yet.
    pub fn new(program: Program, settings: Settings, profile: Profile) -> Result<Self> {
        let limits = limits_for(&settings, profile)?;
        Ok(Self {
            program,
            repeat: None,
            limits,
            profile,
            settings,
            checker: None,
            interactor: None,
        })
    }

    /// The same trial under a case's own settings.
    pub fn for_case(&self, case: &Case) -> Result<Self> {
        let settings = case.settings.with_defaults_from(&self.settings);
        let limits = limits_for(&settings, self.profile)?;
        Ok(Self { limits, settings, ..self.clone() })
    }

    /// Judges a case, and adds all that a report shows under a failure.
    ///
    /// A broken case, checker or interactor gives the verdict `FAIL`. An error means that the
    /// solution could not be run at all.
    pub fn judge(&self, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
        let trial = self.for_case(case)?;
        let pair = match trial.check_referees().and_then(|()| trial.checked_pair(launcher, case)) {
            Ok(pair) => pair,
            Err(error) => return Ok(Outcome::broken(error)),
        };
        let Attempt { mut outcome, interactor_timed_out, .. } = trial.attempt(launcher, &pair)?;
        if outcome.verdict == Verdict::Accepted {
            if pair.answer.is_none() && self.checker.is_none() && self.interactor.is_none() {
                outcome.verdict = Verdict::Ran;
                outcome.details.push("the case has no answer".into());
            }
            return Ok(outcome);
        }
        // Showing the dialogue takes a second run. After an interactor has timed out, that would
        // make the user wait as long again.
        if !interactor_timed_out {
            outcome.details.extend(trial.dialogue(launcher, &pair)?);
        }
        if let Some(place) = case.answer_location() {
            outcome.details.push(format!("answer: {place}"));
        }
        if let Some(repeat) = &self.repeat {
            outcome.details.push(format!("repeat: {}", repeat.line(case)));
        }
        Ok(outcome)
    }

    /// Fails if the checker or the interactor could not be built, so that no verdict is possible.
    pub fn check_referees(&self) -> Result<()> {
        for referee in self.referees() {
            if let Err(reason) = &referee.program {
                bail!("{reason}");
            }
        }
        Ok(())
    }

    /// The files that the solution, the checker and the interactor were made from.
    pub fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        let built_referees = self.referees().filter_map(|referee| referee.program.as_ref().ok());
        built_referees.chain([&self.program]).flat_map(Program::sources)
    }

    fn referees(&self) -> impl Iterator<Item = &Referee> {
        self.checker.iter().chain(&self.interactor)
    }

    /// Whether an input without an answer is a complete case.
    pub fn needs_no_answer(&self) -> bool {
        self.interactor.is_some() || self.takes_any_output()
    }

    /// Whether several outputs are right and there is no checker, so that none can be called wrong.
    pub fn takes_any_output(&self) -> bool {
        self.settings.compare == Some(Compare::Any) && self.checker.is_none()
    }

    /// The case's files. Fails if they cannot be judged, as when the answer is missing or in
    /// UTF-16.
    fn checked_pair(&self, launcher: &Launcher, case: &Case) -> Result<Pair> {
        if let Some(rule) = self.settings.tool_comparison {
            rule.check_support()?;
        }
        let pair = case.pair(launcher)?;
        encoding::check_readable(&pair.input, &display_path(&pair.input))?;
        let Some(answer) = &pair.answer else {
            let wanted = display_path(&cases::answer_path(&pair.input));
            let input = display_path(&pair.input);
            let may_lack_answer = self.needs_no_answer() || case.may_lack_answer;
            ensure!(may_lack_answer, "{input} has no answer file: add {wanted}");
            return Ok(pair);
        };
        encoding::check_readable(answer, &display_path(answer))?;
        if let Some(other) = &case.other_answer
            && !self.settings.follows_kattis()
        {
            bail!(cases::ambiguity(answer, other));
        }
        Ok(pair)
    }

    /// Runs and judges the solution on a pair of files. If the pair has no answer, any output is
    /// accepted that no referee rejects.
    pub fn attempt(&self, launcher: &mut Launcher, pair: &Pair) -> Result<Attempt> {
        let job = launcher.job("solution", &self.program, self.limits);
        let mut attempt = self.run_passes(launcher, &job, pair, Recording::Nothing)?;
        let details = &mut attempt.outcome.details;
        // The answer file belongs to the case's own input, so it proves nothing about a later pass.
        if attempt.outcome.verdict == Verdict::WrongAnswer
            && attempt.pass == 1
            && self.checker_rejects_answer(launcher, pair)?
        {
            details.push("the checker rejects the answer file too, so it may be at fault".into());
        }
        if attempt.outcome.verdict != Verdict::Accepted {
            for line in tail(&attempt.stderr) {
                details.push(format!("stderr: {line}"));
            }
        }
        Ok(attempt)
    }

    /// Gives the checker the answer file as if it were an output, to find out whether the checker
    /// is broken. An empty answer is not an example of a right output, and neither is that of an
    /// interactive case, so those are not tried.
    fn checker_rejects_answer(&self, launcher: &mut Launcher, pair: &Pair) -> Result<bool> {
        if self.checker.is_none() || self.interactor.is_some() {
            return Ok(false);
        }
        let pair = encoding::pair_without_marks(launcher, pair)?;
        match &pair.answer {
            Some(answer) if answer.metadata()?.len() > 0 => {
                Ok(self.verdict_on(launcher, &pair, answer)? == Verdict::WrongAnswer)
            }
            _ => Ok(false),
        }
    }

    /// The verdict that a solution would get for printing the contents of the file `output`.
    pub fn verdict_on(
        &self,
        launcher: &mut Launcher,
        pair: &Pair,
        output: &Path,
    ) -> Result<Verdict> {
        self.clear_feedback(launcher)?;
        Ok(self.check_output(launcher, pair, output).verdict)
    }
}

/// The limits of a solution that is built in `profile`. Fails if the settings contradict each
/// other.
fn limits_for(settings: &Settings, profile: Profile) -> Result<Limits> {
    if let Some((_, reason)) = settings.conflict() {
        bail!(reason);
    }
    let mut limits = settings.limits();
    if profile == Profile::Debug {
        limits.cpu *= DEBUG_SLOWDOWN;
        limits.wall *= DEBUG_SLOWDOWN;
    }
    Ok(limits)
}
