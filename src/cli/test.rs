//! `judge test`.

mod selection;

use super::watch::repeat_on_save;
use super::{Status, complain, warn};
use crate::cargo;
use crate::cases::PassedOver;
use crate::harness::report::{Group, Origin, judge_and_print};
use crate::harness::{Overrides, Setup};
use crate::problem::{Mode, Problem};
use crate::process::Program;
use crate::text::{shown, unknown};
use crate::watch::Watched;
use anyhow::{Error, Result, anyhow, bail, ensure};
use selection::{Selected, Selection};
use std::collections::BTreeSet;

/// Build in release, and judge a problem's cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge test maze_path --mode labyrinth\n  judge test a.rs")]
pub struct Test {
    /// The problem, or its source [default: all]
    problem: Option<String>,
    /// Only this mode
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
    /// Build and judge again on each save
    #[arg(long)]
    watch: bool,
    /// Only the cases whose name holds NAME
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Default)]
struct Gathered {
    groups: Vec<Group>,
    /// A message for each mode that cannot be judged until it has an interactor.
    dialogues: Vec<String>,
    passed_over: PassedOver,
    /// Where a case could go, for the first mode that has none.
    advice: Option<String>,
}

impl Test {
    pub fn perform(&self) -> Result<Status> {
        if let Some(folder) = &self.overrides.cases {
            ensure!(folder.is_dir(), "there is no folder {}", shown(folder));
        }
        ensure!(
            self.problem.is_some() || self.overrides.solution.is_none(),
            "`--solution` needs a problem's name"
        );
        let mut selection = Selection::new(self.problem.as_deref())?;
        if self.watch {
            repeat_on_save(|watched| self.judge(&mut selection, watched))
        }
        self.judge(&mut selection, &mut Watched::default())
    }

    /// One round. It adds the files that it depends on to `watched`.
    fn judge(&self, selection: &mut Selection, watched: &mut Watched) -> Result<Status> {
        watched.roots.extend(self.overrides.solution.iter().chain(&self.overrides.cases).cloned());
        let Selected { problems, mut errors } =
            selection.load(self.overrides.cases.as_deref(), watched)?;
        if let (None, Some(mode)) = (&self.problem, &self.mode) {
            let modes = problems.iter().flat_map(|problem| &problem.modes);
            let known: BTreeSet<_> = modes.map(|mode| mode.name.as_str()).collect();
            ensure!(
                known.is_empty() || known.contains(mode.as_str()),
                unknown("mode", mode, known)
            );
        }

        // Cargo builds all at once. One problem's trouble must not keep the others from being judged.
        let is_cargos =
            |problem: &Problem| problem.binary.is_some() && self.overrides.solution.is_none();
        let binaries: Vec<_> =
            problems.iter().filter(|it| is_cargos(it)).flat_map(|it| &it.binary).collect();
        let mut built = cargo::build_all(&binaries, self.overrides.profile())?.into_iter();
        let mut found = Gathered::default();
        for problem in &problems {
            let program = if is_cargos(problem) { built.next() } else { None };
            errors.extend(
                program.transpose().and_then(|it| self.gather(problem, it, &mut found)).err(),
            );
        }

        let Gathered { groups, dialogues, passed_over, advice } = found;
        watched.sources.extend(groups.iter().flat_map(|group| group.trial.sources()).cloned());
        if groups.is_empty() && errors.is_empty() {
            match dialogues.first() {
                Some(lack) if self.problem.is_some() => bail!("{lack}"),
                Some(_) => {}
                None => return Err(self.lack_of_cases(&passed_over, advice)),
            }
        }
        for lack in dialogues {
            warn(lack);
        }
        let status = Status::passed_if(
            groups.is_empty() || judge_and_print(&groups, &passed_over, self.json)?,
        );
        Ok(errors.iter().map(complain).fold(status, Status::max))
    }

    fn lack_of_cases(&self, passed_over: &PassedOver, advice: Option<String>) -> Error {
        if let Some(line) = passed_over.describe() {
            warn(line);
        }
        match (&self.case, advice) {
            (Some(name), _) => anyhow!("no case has {name:?} in its name"),
            (None, Some(advice)) => anyhow!("found no case: {advice}"),
            (None, None) => anyhow!("found no case: name a problem, to learn where its cases go"),
        }
    }

    /// Adds a group for each chosen mode of one problem that has cases. `built` is its solution, if
    /// cargo has built that.
    fn gather(
        &self,
        problem: &Problem,
        built: Option<Program>,
        found: &mut Gathered,
    ) -> Result<()> {
        if self.problem.is_some() {
            problem.mode(self.mode.as_deref())?;
        }
        let given = self.overrides.cases.as_ref().map(|root| root.join(&problem.name));
        // Another solution is taken to know one format, and so are pairs directly in `--cases`.
        let has_one_format =
            self.overrides.solution.is_some() || given.as_ref().is_some_and(|it| !it.is_dir());
        let is_chosen = |mode: &&Mode| match &self.mode {
            Some(name) => *name == mode.name,
            None => mode.is_default || !has_one_format,
        };
        for mode in problem.modes.iter().filter(is_chosen) {
            let setup = Setup::new(problem, mode, &self.overrides);
            let mut cases = setup.cases()?;
            found.passed_over.extend(&setup.store().passed_over());
            cases.retain(|case| self.case.as_ref().is_none_or(|part| case.name.contains(part)));
            if let Some(lack) = setup.lack_of_interactor() {
                found.dialogues.push(lack);
            } else if cases.is_empty() {
                found.advice.get_or_insert_with(|| setup.store().advice());
            } else {
                setup.check_rule()?;
                let trial = setup.trial(&built.clone().map_or_else(|| setup.solution(), Ok)?)?;
                let origin = Origin::new(problem, mode);
                found.groups.push(Group { origin: Some(origin), trial, cases });
            }
        }
        match given.as_ref().or(problem.mode_folders.as_ref()) {
            Some(top) => problem.check_mode_folders(top),
            None => Ok(()),
        }
    }
}
