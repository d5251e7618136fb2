//! `judge test`.

use super::{Status, complain, note, warn};
use crate::cargo::path_dependencies::path_dependencies;
use crate::cargo::{self, Executables};
use crate::cases;
use crate::cases::PassedOver;
use crate::harness::report::{Group, Origin, judge_and_print};
use crate::harness::{Overrides, Setup};
use crate::problem::Mode;
use crate::text::{shown, unknown};
use crate::watch::Watched;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Build in release, and judge the pairs in testdata/
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge test maze_path --mode labyrinth")]
pub struct Test {
    /// The problem [default: all]
    problem: Option<String>,
    /// Only this mode
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Take the cases from DIR, which is laid out like testdata/
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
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
}

impl Test {
    pub fn perform(mut self) -> Result<Status> {
        let workspace = Workspace::find()?;
        let root = self.cases.clone().unwrap_or_else(|| workspace.testdata());
        ensure!(root.is_dir(), "there is no folder {}", shown(&root));
        if self.problem.is_some() {
            self.problem = Some(super::full_name(&workspace, self.problem.as_deref())?.into());
        }
        ensure!(
            self.problem.is_some() || self.overrides.solution.is_none(),
            "`--solution` needs a problem's name"
        );
        if self.watch {
            self.watch(&workspace, &root)
        }
        self.judge(&workspace, &root, &mut BTreeSet::new())
    }

    fn watch(&self, workspace: &Workspace, root: &Path) -> ! {
        let folders = [workspace.root.join("problems"), root.to_owned()];
        let mut watched = Watched::default();
        for name in workspace.problem_names() {
            if self.problem.as_ref().is_some_and(|own| own != name) {
                watched.skipped.extend(folders.iter().map(|folder| folder.join(name)));
            }
        }
        watched.roots.extend(folders);
        watched.roots.insert(workspace.root.join("Cargo.toml"));
        watched.roots.extend(self.overrides.solution.clone());
        loop {
            let round = watched.start_round();
            // What is learnt stays, since a build that fails tells nothing of its sources.
            let judged = Workspace::open(&workspace.root)
                .and_then(|now| self.judge(&now, root, &mut watched.sources));
            if let Err(error) = judged {
                complain(&error);
            }
            watched.roots.extend(path_dependencies(&workspace.manifest_path()));
            let after = watched.snapshot();
            note("watching for a save; Ctrl-C stops\n".into());
            watched.wait(&round, after);
        }
    }

    /// One round. It adds the files that its programs were made from to `sources`.
    fn judge(
        &self,
        workspace: &Workspace,
        root: &Path,
        sources: &mut BTreeSet<PathBuf>,
    ) -> Result<Status> {
        let mut errors = Vec::new();
        let names = match &self.problem {
            Some(name) => vec![name.as_str()],
            None => {
                errors.extend(cases::check_problem_folders(root, workspace).err());
                let names = workspace.problem_names().into_iter();
                names.filter(|name| root.join(name).is_dir()).collect()
            }
        };

        if let (None, Some(mode)) = (&self.problem, &self.mode) {
            let problems: Vec<_> = workspace
                .problem_names()
                .into_iter()
                .flat_map(|name| workspace.problem(name))
                .collect();
            let known: BTreeSet<_> = problems
                .iter()
                .flat_map(|problem| &problem.modes)
                .map(|mode| mode.name.as_str())
                .collect();
            ensure!(known.contains(mode.as_str()), unknown("mode", mode, known));
        }

        // One problem's trouble must not keep the others from being judged.
        let mut own = names.clone();
        own.retain(|name| {
            self.overrides.solution.is_none() && workspace.expect_folder(name).is_ok()
        });
        let built = cargo::build(workspace, self.overrides.profile(), &own, &[])?;
        let mut found = Gathered::default();
        for name in names {
            errors.extend(self.gather(workspace, root, &built, name, &mut found).err());
        }
        let Gathered { groups, dialogues, passed_over } = found;
        sources.extend(groups.iter().flat_map(|group| group.trial.sources()).cloned());
        if groups.is_empty()
            && self.problem.is_some()
            && errors.is_empty()
            && let Some(lack) = dialogues.first()
        {
            bail!("{lack}");
        }
        dialogues.iter().cloned().for_each(warn);
        if groups.is_empty() && errors.is_empty() && dialogues.is_empty() {
            if let Some(line) = passed_over.describe() {
                warn(line);
            }
            if let Some(name) = &self.case {
                bail!("no case has {name:?} in its name");
            }
            let folder = shown(&root.join(self.problem.as_deref().unwrap_or("PROBLEM")));
            bail!(
                "found no case: put NAME.in and NAME.out in {folder}, or in {folder}/MODE for a mode other than the default"
            );
        }
        let status = Status::passed_if(
            groups.is_empty() || judge_and_print(&groups, &passed_over, self.json)?,
        );
        Ok(errors.iter().map(complain).fold(status, Status::max))
    }

    /// Adds a group for each chosen mode of one problem that has cases.
    fn gather(
        &self,
        workspace: &Workspace,
        root: &Path,
        built: &Executables,
        name: &str,
        found: &mut Gathered,
    ) -> Result<()> {
        let overrides = &self.overrides;
        workspace.expect_folder(name)?;
        let own = overrides.solution.is_none().then(|| built.get(name)).transpose()?;
        let problem = workspace.problem(name)?;
        if self.problem.is_some() {
            problem.mode(self.mode.as_deref())?;
        }
        // Another solution is taken to know one format.
        let is_chosen = |mode: &&Mode| {
            self.mode.as_ref().map_or(own.is_some() || mode.is_default, |name| *name == mode.name)
        };
        for mode in problem.modes.iter().filter(is_chosen) {
            let setup = Setup {
                workspace,
                problem: &problem,
                mode,
                profile: overrides.profile(),
                overrides,
            };
            let mut cases = cases::of_mode(root, &problem, mode)?;
            found.passed_over.extend(&PassedOver::below(&root.join(name).join(&mode.name)));
            cases.retain(|case| self.case.as_ref().is_none_or(|part| case.name.contains(part)));
            if let Some(lack) = setup.lack_of_interactor() {
                found.dialogues.push(lack);
            } else if !cases.is_empty() {
                let trial = setup.trial(&own.clone().map_or_else(|| setup.solution(), Ok)?)?;
                let origin = Origin {
                    problem: name.into(),
                    mode: mode.name.clone(),
                    label: problem.label(mode),
                };
                found.groups.push(Group { origin: Some(origin), trial, cases });
            }
        }
        cases::check_mode_folders(root, &problem)
    }
}
