//! One program on one case, from running it to the verdict.

use super::compare::Comparison;
use super::protocol::Referee;
use super::{Outcome, Verdict, explain};
use crate::cargo::Profile;
use crate::cases::{self, Case, Contents, Pair, encoding};
use crate::process::{End, Job, Launcher, Limits, Program, Record, Stream, tail};
use crate::settings::{Compare, Rule, Settings};
use crate::shell;
use crate::text::shown;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Code built for a debugger is about this much slower.
const DEBUG_SLOWDOWN: u32 = 10;

/// A program, and the rules that it is judged by.
#[derive(Clone)]
pub struct Trial {
    pub program: Program,
    pub repeat: Option<Repeat>,
    pub limits: Limits,
    /// How the program was built.
    pub profile: Profile,
    pub settings: Settings,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
}

/// The command that a user would type to run a case again.
#[derive(Clone)]
pub enum Repeat {
    /// It takes the input's path, or the name of an inline case, as a further argument.
    WithCase(Program),
    /// It reads the input.
    WithInput(Program),
}

impl Repeat {
    pub fn line(&self, case: &Case) -> String {
        let input = match &case.contents {
            Contents::Files(pair) => shown(&pair.input),
            _ => case.name.clone(),
        };
        match self {
            Self::WithCase(command) => command.with([input]).to_string(),
            Self::WithInput(command) => shell::with_input(&command.to_string(), &input),
        }
    }
}

/// One run of a solution, judged. Its files last until the launcher's next.
pub struct Attempt {
    pub outcome: Outcome,
    pub end: End,
    pub output: PathBuf,
    pub stderr: PathBuf,
    /// Which pass of the case it was, from 1.
    pub pass: u32,
    /// The last lines of the dialogue, if they were recorded.
    pub dialogue: Vec<String>,
    pub interactor_hung: bool,
}

impl Attempt {
    pub(super) fn new(outcome: Outcome, end: End, output: PathBuf, stderr: PathBuf) -> Self {
        Self { outcome, end, output, stderr, pass: 1, dialogue: Vec::new(), interactor_hung: false }
    }
}

impl Trial {
    /// A trial that has no checker and no interactor yet.
    pub fn new(program: Program, settings: Settings, profile: Profile) -> Result<Self> {
        if let Some((_, reason)) = settings.conflict() {
            bail!(reason);
        }
        let mut limits = settings.limits();
        if profile == Profile::Debug {
            limits.cpu *= DEBUG_SLOWDOWN;
            limits.wall *= DEBUG_SLOWDOWN;
        }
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
        let settings = case.settings.over(&self.settings);
        let Self { limits, settings, .. } =
            Self::new(self.program.clone(), settings, self.profile)?;
        Ok(Self { limits, settings, ..self.clone() })
    }

    /// An error means that the program could not be started.
    pub fn judge(&self, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
        let trial = self.for_case(case)?;
        let pair = match trial.check_referees().and_then(|()| trial.pair_of(launcher, case)) {
            Ok(pair) => pair,
            Err(fault) => return Ok(Outcome::broken(fault)),
        };
        let Attempt { mut outcome, interactor_hung, .. } = trial.attempt(launcher, &pair)?;
        if outcome.verdict == Verdict::Accepted {
            if pair.answer.is_none() && self.checker.is_none() && self.interactor.is_none() {
                outcome.verdict = Verdict::Ran;
                outcome.details.push("the case has no answer".into());
            }
            return Ok(outcome);
        }
        // A second run would make the user wait as long again.
        if !interactor_hung {
            outcome.details.extend(trial.dialogue(launcher, &pair)?);
        }
        if let Some(place) = case.answer_place() {
            outcome.details.push(format!("answer: {place}"));
        }
        if let Some(repeat) = &self.repeat {
            outcome.details.push(format!("repeat: {}", repeat.line(case)));
        }
        Ok(outcome)
    }

    /// Fails if the checker or the interactor could not be built, so that no verdict is possible.
    pub fn check_referees(&self) -> Result<()> {
        for referee in self.checker.iter().chain(&self.interactor) {
            if let Err(reason) = &referee.program {
                bail!("{reason}");
            }
        }
        Ok(())
    }

    /// The files that the solution, the checker and the interactor were made from.
    pub fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        let referees = self.checker.iter().chain(&self.interactor);
        let programs = referees.flat_map(|referee| &referee.program).chain([&self.program]);
        programs.flat_map(Program::sources)
    }

    /// Whether an input alone is a case: for a dialogue, and where any output may be right.
    pub fn needs_no_answer(&self) -> bool {
        self.interactor.is_some() || self.takes_any_output()
    }

    /// Whether nothing can tell a wrong output from another right one.
    pub fn takes_any_output(&self) -> bool {
        self.settings.compare == Some(Compare::Any) && self.checker.is_none()
    }

    /// The case's files, if they are fit to judge by.
    fn pair_of(&self, launcher: &Launcher, case: &Case) -> Result<Pair> {
        self.settings.rule.map_or(Ok(()), Rule::check_support)?;
        let pair = case.pair(launcher)?;
        encoding::check(&pair.input, &shown(&pair.input))?;
        let Some(answer) = &pair.answer else {
            let wanted = shown(&cases::answer_path(&pair.input));
            let input = shown(&pair.input);
            let needs_none = self.needs_no_answer() || case.may_lack_answer;
            ensure!(needs_none, "{input} has no answer file: add {wanted}");
            return Ok(pair);
        };
        encoding::check(answer, &shown(answer))?;
        if let Some(other) = &case.other_answer
            && !self.settings.follows_kattis()
        {
            bail!(cases::ambiguity(answer, other));
        }
        Ok(pair)
    }

    /// The outcome on one pair. Without an answer, any output that no referee rejects will do.
    pub fn attempt(&self, launcher: &mut Launcher, pair: &Pair) -> Result<Attempt> {
        let job = launcher.job("solution", &self.program, self.limits);
        let mut attempt = self.run_passes(launcher, &job, pair, Record::Nothing)?;
        let details = &mut attempt.outcome.details;
        // An answer file has nothing to do with a later pass.
        if attempt.outcome.verdict == Verdict::WrongAnswer
            && attempt.pass == 1
            && self.checker_rejects_answer(launcher, pair)?
        {
            details.push("the checker rejects the answer file too, so it may be at fault".into());
        }
        if attempt.outcome.verdict != Verdict::Accepted {
            details.extend(tail(&attempt.stderr).iter().map(|line| format!("stderr: {line}")));
        }
        Ok(attempt)
    }

    /// An empty answer file is no sample of a right output, and neither is that of a dialogue.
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

    /// What a solution would get for printing the contents of `output`.
    pub fn verdict_on(
        &self,
        launcher: &mut Launcher,
        pair: &Pair,
        output: &Path,
    ) -> Result<Verdict> {
        self.clear_feedback(launcher)?;
        Ok(self.check_output(launcher, pair, output).verdict)
    }

    /// One pass of a solution that has no interactor.
    pub(super) fn run_alone(
        &self,
        launcher: &mut Launcher,
        job: Job,
        pair: &Pair,
    ) -> Result<Attempt> {
        let job = self.with_input(launcher, job, &pair.input)?;
        let output = job.output_file.clone().map_or(job.stdout.path(), PathBuf::from);
        let run = launcher.perform(job)?;
        let outcome = match self.outcome_of_end(&run.end) {
            Some(outcome) => outcome,
            None => self.check_output(launcher, pair, &output),
        };
        Ok(Attempt::new(Outcome { usage: run.usage, ..outcome }, run.end, output, run.stderr))
    }

    /// Gives `job` its input, and a fresh folder if the problem names files.
    pub fn with_input(&self, launcher: &Launcher, mut job: Job, input: &Path) -> Result<Job> {
        let Settings { input_file, output_file, .. } = &self.settings;
        job.stdin = if input_file.is_none() { Stream::file(input) } else { Stream::Null };
        if self.settings.has_files() {
            let folder = launcher.fresh_folder("folder")?;
            if let Some(name) = input_file {
                fs::copy(input, folder.join(&name.0))
                    .with_context(|| format!("cannot read {}", shown(input)))?;
            }
            job.output_file = output_file.as_ref().map(|name| folder.join(&name.0).into());
            job.folder = Some(folder.into());
        }
        Ok(job)
    }

    /// The outcome of a solution that has ended so, if that alone decides.
    pub(super) fn outcome_of_end(&self, end: &End) -> Option<Outcome> {
        let mut details = vec![format!("it {}", end.describe(self.limits))];
        details.extend((*end == End::Deadlock).then(|| {
            "hint: flush after each question; `#[fastout]` and a `BufWriter` hold it back until the end".into()
        }));
        Some(Outcome::new(Verdict::of_end(end)?, details))
    }

    /// The outcome of a solution that has ended well.
    pub(super) fn check_output(
        &self,
        launcher: &mut Launcher,
        pair: &Pair,
        output: &Path,
    ) -> Outcome {
        if let Some(name) = self.settings.output_file.as_ref().filter(|_| !output.is_file()) {
            let details = vec![format!("it wrote no file {:?}", name.0)];
            return Outcome::new(Verdict::WrongAnswer, details);
        }
        let outcome = match (&self.checker, &pair.answer) {
            (Some(checker), _) => answer_of(launcher, pair)
                .and_then(|answer| checker.check(launcher, &pair.input, output, &answer)),
            (None, Some(answer)) => self.compare(answer, output),
            (None, None) => Ok(Outcome::new(Verdict::Accepted, Vec::new())),
        };
        outcome.unwrap_or_else(Outcome::broken)
    }

    fn compare(&self, answer: &Path, output: &Path) -> Result<Outcome> {
        let answer = fs::read(answer).with_context(|| format!("cannot read {}", shown(answer)))?;
        let output = fs::read(output)?;
        Ok(match self.settings.rule {
            Some(rule) => explain::outcome_by_rule(rule, &answer, &output),
            None => explain::outcome(Comparison::of(&self.settings), &answer, &output),
        })
    }
}

/// The pair's answer file, or an empty one.
pub(super) fn answer_of(launcher: &Launcher, pair: &Pair) -> Result<PathBuf> {
    let empty = launcher.scratch("empty");
    pair.answer.clone().map_or_else(|| Ok(File::create(&empty).map(|_| empty)?), Ok)
}
