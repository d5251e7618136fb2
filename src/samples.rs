//! Turns a workspace's cases into named tests, which `tests/samples.rs` hands to `cargo test`.
//!
//! One more test, `layout`, checks that the folders and the manifest name the same problems.

use crate::cargo::Profile;
use crate::files::{name_of, subfolders};
use crate::harness::{Overrides, Setup, Trial};
use crate::process::Launcher;
use crate::text::display_path;
use crate::workspace::Workspace;
use anyhow::{Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// One named test.
pub struct Sample {
    /// The case's path under `testdata/`, without its extension.
    pub name: String,
    /// Set for a problem that has no cases yet, and for dialogues with no interactor.
    pub is_ignored: bool,
    /// Runs the test. It builds only the problem that this test needs.
    pub run: Box<dyn FnOnce() -> Result<()> + Send>,
}

fn sample(name: String, run: impl FnOnce() -> Result<()> + Send + 'static) -> Sample {
    Sample { name, is_ignored: false, run: Box::new(run) }
}

/// Lists the tests of the workspace at `root`. `judge` is the path of the judge's executable,
/// through which solutions are launched.
pub fn samples(root: &Path, judge: &'static Path) -> Result<Vec<Sample>> {
    let workspace = Workspace::open(root)?;
    let layout = check_folders(&workspace);
    let mut all = vec![sample("layout".into(), || layout)];
    for name in workspace.problem_names() {
        // A problem that cannot be loaded becomes one failing test, and the others still run.
        match samples_of_problem(&workspace, name, judge) {
            Ok(samples) => all.extend(samples),
            Err(error) => all.push(sample(name.into(), || Err(error))),
        }
    }
    Ok(all)
}

/// Builds a problem's executable in release, for the benchmark.
pub fn solution(root: &Path, problem: &str) -> Result<PathBuf> {
    let problem = Workspace::open(root)?.problem(problem)?;
    let program = Setup::new(&problem, problem.mode(None)?, &Overrides::default()).solution()?;
    Ok(program.path().into())
}

/// Fails on a solution or a folder of cases that has no entry in the manifest.
fn check_folders(workspace: &Workspace) -> Result<()> {
    for folder in subfolders(&workspace.root.join("problems"))? {
        if folder.join("main.rs").exists() {
            workspace.check_problem_exists(&name_of(&folder))?;
        }
    }
    workspace.check_case_folders()
}

fn samples_of_problem(
    workspace: &Workspace,
    name: &str,
    judge: &'static Path,
) -> Result<Vec<Sample>> {
    let testdata = workspace.testdata();
    let problem = Arc::new(workspace.problem(name)?);
    problem.check_mode_folders(&testdata.join(name))?;
    let mut cases_by_mode = Vec::new();
    for mode in &problem.modes {
        cases_by_mode.push(mode.cases.list()?);
    }
    if cases_by_mode.iter().all(Vec::is_empty) {
        let no_cases = sample(problem.name.clone(), || Err(anyhow!("it has no cases yet")));
        return Ok(vec![Sample { is_ignored: true, ..no_cases }]);
    }

    let mut samples = Vec::new();
    for (index, cases) in cases_by_mode.into_iter().enumerate() {
        let label = problem.label(&problem.modes[index]);
        if problem.modes[index].settings.lacks_interactor() {
            let dialogues = sample(label, || Err(anyhow!("it has no interactor yet")));
            samples.push(Sample { is_ignored: true, ..dialogues });
            continue;
        }
        if cases.is_empty() {
            let error = anyhow!(
                "this mode has no case: add a pair to {}",
                display_path(&testdata.join(&label))
            );
            samples.push(sample(label.clone(), || Err(error)));
        }
        // The first test of a mode to run builds the solution, and the others share that build.
        let problem = problem.clone();
        let trial = Arc::new(LazyLock::new(move || -> Result<Trial> {
            let overrides = &Overrides::default();
            let mode = &problem.modes[index];
            let setup = Setup { problem: &problem, mode, profile: Profile::Dev, overrides };
            setup.trial(&setup.solution()?)
        }));
        for case in cases {
            let trial = trial.clone();
            samples.push(sample(format!("{label}/{}", case.name), move || {
                let trial = (**trial).as_ref().map_err(|error| anyhow!("{error:#}"))?;
                let outcome = trial.judge(&mut Launcher::start_from(judge)?, &case)?;
                let code = outcome.verdict.code();
                let details = outcome.details.join("\n");
                ensure!(outcome.verdict.passes(), "{code}: {details}");
                Ok(())
            }));
        }
    }
    Ok(samples)
}
