//! The layout of any cargo package. Its binaries are the problems, and their cases are in
//! `testdata/NAME/`.

use super::entry::{self, folder_of_main};
use super::plain_import::{self, ProblemPaths};
use super::{Contest, Entry, Layout, cph, is_same_file, loose};
use crate::cargo::{Binary, BinaryKind, CargoPackage, is_program, metadata};
use crate::edit::{EditLock, TomlFile};
use crate::import::{Imported, Task};
use crate::judges::OnlineJudges;
use crate::problem::Problem;
use crate::problem::config::Provenance;
use crate::scaffold::standard_main;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Package, Target};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The text of a new solution in a package that does not have proconio.
const BARE_MAIN: &str = "fn main() {}\n";

pub struct PackageLayout {
    root: PathBuf,
    judges: Arc<OnlineJudges>,
    /// The package at the root. A virtual workspace has none, and there the binaries of all its
    /// members are problems.
    root_package: Option<Package>,
    /// Every binary and example of the cargo workspace. Those that are not among the entries can
    /// still be named by their files.
    targets: Vec<ProgramTarget>,
    entries: Vec<Entry>,
}

/// A binary or an example, with the paths that it has as a problem.
struct ProgramTarget {
    binary: Binary,
    source: PathBuf,
    /// The problem's own folder.
    folder: PathBuf,
    case_folders: Vec<PathBuf>,
}

impl PackageLayout {
    /// `root` holds a `Cargo.toml`.
    pub fn open(root: &Path) -> Result<Self> {
        let manifest = root.join("Cargo.toml");
        let workspace = metadata::of_workspace(&manifest, root)?;
        let is_at_root =
            |package: &Package| is_same_file(package.manifest_path.as_ref(), &manifest);
        let root_package = workspace.packages.iter().find(|member| is_at_root(member)).cloned();

        let mut targets = Vec::new();
        let mut entries = Vec::new();
        for member in &workspace.packages {
            let folder = member.manifest_path.parent().context("a manifest has a folder")?;
            let package = Arc::new(CargoPackage::in_folder(folder.as_ref()));
            let has_problems = root_package.is_none() || is_at_root(member);
            let samples_owner = owner_of_samples(member, folder.as_ref());
            for target in member.targets.iter().filter(|target| is_program(target)) {
                let mut program = ProgramTarget::new(&package, target);
                if samples_owner == Some(target) {
                    let sample_folders =
                        loose::SAMPLE_FOLDERS.map(|name| package.folder.join(name));
                    program.case_folders.extend(sample_folders);
                }
                if has_problems && target.is_bin() {
                    entries.push(program.entry(targets.len()));
                }
                targets.push(program);
            }
        }
        entry::sort(&mut entries);
        let judges = Arc::new(OnlineJudges::load(workspace.workspace_root.as_ref())?);
        Ok(Self { root: root.to_owned(), judges, root_package, targets, entries })
    }

    /// The binary or the example whose main file is `source`, in any member of the cargo workspace.
    pub fn problem_of_source(&self, source: &Path) -> Result<Option<Problem>> {
        match self.targets.iter().find(|target| is_same_file(&target.source, source)) {
            Some(target) => Ok(Some(target.problem(&self.judges)?)),
            None => Ok(None),
        }
    }

    /// The text of a new solution.
    fn template(&self, title: &str, url: &str) -> String {
        let mut dependencies = self.root_package.iter().flat_map(|package| &package.dependencies);
        let has_proconio = dependencies.any(|dependency| dependency.name == "proconio");
        if has_proconio { standard_main(title, url) } else { BARE_MAIN.to_owned() }
    }
}

/// The own folder of the problem `name`, which also holds its cases.
fn own_folder(package_folder: &Path, name: &str) -> PathBuf {
    package_folder.join("testdata").join(name)
}

/// The path of an imported problem's source, from the package's folder.
fn new_source_path(name: &str) -> String {
    format!("src/bin/{name}.rs")
}

/// The binary that the pairs in the package's `test/` and `tests/` belong to.
///
/// oj and atcoder-cli save one problem's samples there, and nothing tells for which binary. So the
/// pairs count only if there is just one candidate. A binary that `judge import` has made is none,
/// since it came with samples of its own.
fn owner_of_samples<'a>(package: &'a Package, package_folder: &Path) -> Option<&'a Target> {
    let is_imported =
        |binary: &Target| Provenance::of(&own_folder(package_folder, &binary.name)).url.is_some();
    let mut binaries: Vec<_> = package.targets.iter().filter(|target| target.is_bin()).collect();
    if binaries.len() > 1 {
        binaries.retain(|binary| !is_imported(binary));
    }
    if binaries.len() == 1 { binaries.pop() } else { None }
}

impl ProgramTarget {
    fn new(package: &Arc<CargoPackage>, target: &Target) -> Self {
        let mut binary = Binary::new(package, BinaryKind::of(target), &target.name);
        binary.required_features = target.required_features.clone();
        let folder = own_folder(&package.folder, &target.name);
        let case_folders = vec![folder.clone()];
        Self { binary, source: target.src_path.clone().into(), folder, case_folders }
    }

    fn entry(&self, details_index: usize) -> Entry {
        let mut case_paths = self.case_folders.clone();
        if let Some(prob_file) = cph::prob_file_of(&self.source) {
            case_paths.push(prob_file);
        }
        Entry {
            name: self.binary.name.clone(),
            details_index,
            contest: Contest::from_problem_name(&self.binary.name, &['_', '-']),
            source: self.source.clone(),
            source_folder: folder_of_main(&self.source),
            folder: self.folder.clone(),
            case_paths,
            package: Some(self.binary.package.clone()),
        }
    }

    fn problem(&self, judges: &Arc<OnlineJudges>) -> Result<Problem> {
        let Self { binary, source, folder, case_folders } = self;
        let problem =
            loose::load_problem(&binary.name, source, folder, case_folders.clone(), judges)?;
        Ok(problem.with_binary(binary.clone()))
    }
}

impl Layout for PackageLayout {
    fn root(&self) -> &Path {
        &self.root
    }

    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn problem(&self, entry: &Entry) -> Result<Problem> {
        let mut problem = self.targets[entry.details_index].problem(&self.judges)?;
        problem.argument = entry.argument_among(&self.entries);
        Ok(problem)
    }

    fn provenance(&self, entry: &Entry) -> Provenance {
        loose::provenance(&entry.source, &entry.folder)
    }

    fn templates(&self, _entry: &Entry) -> Vec<String> {
        vec![self.template("", "")]
    }

    fn import(&self, task: &Task) -> Result<Imported> {
        ensure!(
            self.root_package.is_some(),
            "a virtual workspace has no binaries: import in one of its packages"
        );
        let root = &self.root;
        let _lock = EditLock::take(root)?;
        // Another command may have added a problem before we had the lock.
        let layout = Self::open(root)?;
        let paths_for = |name: &str| ProblemPaths {
            source: root.join(new_source_path(name)),
            folder: own_folder(root, name),
            cases: own_folder(root, name),
        };
        let template = self.template(&task.name, &task.url);
        let imported = plain_import::import(&layout, &self.judges, task, &paths_for, &template)?;

        // Cargo finds a new file in `src/bin` by itself, unless the manifest tells it not to.
        let name = &imported.name;
        let is_found_by_cargo = Self::open(root)?.entries.iter().any(|entry| entry.name == *name);
        if !is_found_by_cargo {
            let mut manifest = TomlFile::read(&root.join("Cargo.toml"))?;
            manifest.add_target("bin", name, &new_source_path(name))?;
            manifest.save()?;
        }
        Ok(imported)
    }

    fn scratch_folder(&self) -> Result<PathBuf> {
        Ok(CargoPackage::in_folder(&self.root).scratch_folder().to_owned())
    }

    fn advice_without_new_and_remove(&self) -> Option<&'static str> {
        Some(
            "In a cargo package a problem is a binary: make or delete src/bin/NAME.rs and testdata/NAME/, or use `judge import`.",
        )
    }
}
