//! `judge test`, which judges one problem or all of them.
//!
//! A run has three steps. [`selection`] loads the problems, a [`Plan`] collects their built
//! solutions and their cases, and the harness judges those. `--watch` repeats all three.

mod selection;

use super::watch::repeat_on_save;
use super::{Status, help, report_error, warn};
use crate::cargo::{self, Binary};
use crate::cases::SkippedCases;
use crate::harness::report::{Group, Origin, judge_and_print};
use crate::harness::{Overrides, Setup};
use crate::problem::{Mode, Problem};
use crate::process::Program;
use crate::text::{display_path, unknown_name};
use crate::watch::WatchList;
use anyhow::{Error, Result, bail, ensure};
use selection::{LoadedProblems, Selection};
use std::collections::BTreeSet;

/// Build a problem's solution, and judge it on the problem's cases
///
/// The solution is built with optimisation. Each case gets a verdict, such as AC (accepted),
/// WA (wrong answer), RE (crashed), TLE (too slow) or MLE (too much memory).
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
#[command(after_help = help::footer(
    &["judge test two_sum", "judge test c --watch", "judge test a.rs"],
    &[help::PROBLEM, help::CASE, help::MODE],
))]
pub struct Test {
    /// The problem to judge [default: all problems]
    problem: Option<String>,
    /// Judge only this mode
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Print each case's result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Keep running, and judge again whenever you save a source or a case
    #[arg(long)]
    watch: bool,
    /// Judge only the cases whose name contains NAME
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

/// What a run is going to judge, and what it has to leave out.
#[derive(Default)]
struct Plan {
    /// One for each mode that can be judged.
    groups: Vec<Group>,
    /// Why problems could not be loaded or built. No error keeps the other problems from being
    /// judged.
    errors: Vec<Error>,
    /// A message for each mode that cannot be judged until it has an interactor.
    missing_interactors: Vec<String>,
    /// The subfolders whose cases are not going to be run.
    skipped: SkippedCases,
    /// Advice on where to put cases, for the first mode that has none.
    where_cases_go: Option<String>,
}

impl Test {
    pub fn execute(&self) -> Result<Status> {
        if let Some(folder) = &self.overrides.cases {
            ensure!(folder.is_dir(), "there is no folder {}", display_path(folder));
        }
        ensure!(
            self.problem.is_some() || self.overrides.solution.is_none(),
            "`--solution` needs a problem's name"
        );
        let mut selection = Selection::new(self.problem.as_deref())?;
        if self.watch {
            repeat_on_save(|watched| self.judge_once(&mut selection, watched))
        }
        self.judge_once(&mut selection, &mut WatchList::default())
    }

    /// Builds and judges the problems, and adds the files that the result depends on to `watched`.
    fn judge_once(&self, selection: &mut Selection, watched: &mut WatchList) -> Result<Status> {
        watched.roots.extend(self.overrides.solution.clone());
        watched.roots.extend(self.overrides.cases.clone());
        let loaded = selection.load(self.overrides.cases.as_deref(), watched)?;
        self.check_some_problem_has_mode(&loaded.problems)?;
        let plan = self.make_plan(loaded)?;
        for group in &plan.groups {
            watched.sources.extend(group.trial.sources().cloned());
        }

        if plan.groups.is_empty() && plan.errors.is_empty() {
            self.check_empty_plan(&plan)?;
        }
        for message in &plan.missing_interactors {
            warn(message);
        }
        let mut status = Status::Passed;
        if !plan.groups.is_empty() {
            let all_passed = judge_and_print(&plan.groups, &plan.skipped, self.json)?;
            status = Status::passed_if(all_passed);
        }
        for error in &plan.errors {
            report_error(error);
            status = Status::Error;
        }
        Ok(status)
    }

    /// When all problems are judged, those without the mode of `--mode` are just left out. But a
    /// mode that no problem has must be a typo.
    fn check_some_problem_has_mode(&self, problems: &[Problem]) -> Result<()> {
        if self.problem.is_none()
            && let Some(name) = &self.mode
        {
            let modes = problems.iter().flat_map(|problem| &problem.modes);
            let known: BTreeSet<_> = modes.map(|mode| mode.name.as_str()).collect();
            if !known.is_empty() && !known.contains(name.as_str()) {
                return Err(unknown_name("mode", name, known));
            }
        }
        Ok(())
    }

    /// Builds the solutions, and finds their cases.
    fn make_plan(&self, loaded: LoadedProblems) -> Result<Plan> {
        let LoadedProblems { problems, errors } = loaded;
        let mut plan = Plan { errors, ..Plan::default() };
        // Cargo builds all its binaries in one call, which gives a result for each, in their order.
        let binaries: Vec<_> =
            problems.iter().filter_map(|problem| self.cargo_binary(problem)).collect();
        let mut builds = cargo::build_all(&binaries, self.overrides.profile())?.into_iter();
        for problem in &problems {
            let build = if self.cargo_binary(problem).is_some() { builds.next() } else { None };
            let added = match build {
                Some(Ok(program)) => self.add_problem(&mut plan, problem, Some(&program)),
                Some(Err(error)) => Err(error),
                None => self.add_problem(&mut plan, problem, None),
            };
            if let Err(error) = added {
                plan.errors.push(error);
            }
        }
        Ok(plan)
    }

    /// The solution to judge, if it is one that cargo builds.
    fn cargo_binary<'a>(&self, problem: &'a Problem) -> Option<&'a Binary> {
        if self.overrides.solution.is_some() { None } else { problem.binary.as_ref() }
    }

    /// Adds the chosen modes of `problem` to `plan`. `built` is its solution, if cargo has built
    /// it.
    fn add_problem(
        &self,
        plan: &mut Plan,
        problem: &Problem,
        built: Option<&Program>,
    ) -> Result<()> {
        if self.problem.is_some() {
            // A problem that the user has named must have the mode that they have named.
            problem.mode(self.mode.as_deref())?;
        }
        let given_folder = self.overrides.cases.as_ref().map(|root| root.join(&problem.name));
        // A program from `--solution` is taken to know only one format. Cases that lie directly in
        // the folder of `--cases` are taken to be all in one format, too.
        let has_one_format = self.overrides.solution.is_some()
            || given_folder.as_ref().is_some_and(|folder| !folder.is_dir());
        let is_chosen = |mode: &&Mode| match &self.mode {
            Some(name) => *name == mode.name,
            None => mode.is_default || !has_one_format,
        };
        for mode in problem.modes.iter().filter(is_chosen) {
            self.add_mode(plan, Setup::new(problem, mode, &self.overrides), built)?;
        }
        if let Some(folder) = given_folder.as_ref().or(problem.mode_folders.as_ref()) {
            problem.check_mode_folders(folder)?;
        }
        Ok(())
    }

    fn add_mode(&self, plan: &mut Plan, setup: Setup, built: Option<&Program>) -> Result<()> {
        let mut cases = setup.cases()?;
        plan.skipped.extend(&setup.store().skipped_cases());
        if let Some(part) = &self.case {
            cases.retain(|case| case.name.contains(part));
        }
        if let Some(message) = setup.missing_interactor_message() {
            plan.missing_interactors.push(message);
            return Ok(());
        }
        if cases.is_empty() {
            plan.where_cases_go.get_or_insert_with(|| setup.store().advice());
            return Ok(());
        }

        setup.check_comparison_is_supported()?;
        let trial = match built {
            Some(program) => setup.trial(program)?,
            None => setup.trial(&setup.solution()?)?,
        };
        let origin = Origin::new(setup.problem, setup.mode);
        plan.groups.push(Group { origin: Some(origin), trial, cases });
        Ok(())
    }

    /// Fails with the reason why there is nothing to judge. The one exception is a run of all
    /// problems that has met a missing interactor, which only gets a warning.
    fn check_empty_plan(&self, plan: &Plan) -> Result<()> {
        if let Some(message) = plan.missing_interactors.first() {
            if self.problem.is_some() {
                bail!("{message}");
            }
            return Ok(());
        }
        if let Some(skipped) = plan.skipped.describe() {
            warn(skipped);
        }
        if let Some(name) = &self.case {
            bail!("no case has {name:?} in its name");
        }
        match &plan.where_cases_go {
            Some(advice) => bail!("found no case: {advice}"),
            None => bail!("found no case: name a problem, to learn where its cases go"),
        }
    }
}
