//! Any cargo package. Its binaries are the problems, and their cases are in `testdata/NAME/`.

use super::entry::{self, folder_of_main};
use super::plain_import::{self, Places};
use super::{Contest, Entry, Layout, cph, is_same_file, loose};
use crate::cargo::{Binary, CargoPackage, Kind, metadata};
use crate::edit::{EditLock, TomlFile};
use crate::import::{Imported, Task};
use crate::judges::Judges;
use crate::problem::Problem;
use crate::problem::config::Provenance;
use crate::scaffold::standard_main;
use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A new solution in a package that does not have proconio.
const BARE_MAIN: &str = "fn main() {}\n";

pub struct PackageLayout {
    root: PathBuf,
    judges: Arc<Judges>,
    /// The package at the root. A virtual workspace has none, and its members' binaries count.
    own_package: Option<Package>,
    /// Every binary and example of the cargo workspace.
    programs: Vec<Program>,
    entries: Vec<Entry>,
}

struct Program {
    binary: Binary,
    source: PathBuf,
    folder: PathBuf,
    case_folders: Vec<PathBuf>,
}

impl PackageLayout {
    /// `root` holds a `Cargo.toml`.
    pub fn open(root: &Path) -> Result<Self> {
        let manifest = root.join("Cargo.toml");
        let workspace = metadata::of_workspace(&manifest, root)?;
        let is_own = |package: &Package| is_same_file(package.manifest_path.as_ref(), &manifest);
        let own_package = workspace.packages.iter().find(|it| is_own(it)).cloned();

        let mut programs = Vec::new();
        let mut entries = Vec::new();
        for declared in &workspace.packages {
            let folder = declared.manifest_path.parent().context("a manifest has a folder")?;
            let package = Arc::new(CargoPackage::in_folder(folder.as_ref()));
            let is_listed = own_package.is_none() || is_own(declared);
            let owner = owner_of_samples(declared, &package);
            for target in declared.targets.iter().filter(|it| it.is_bin() || it.is_example()) {
                let program = Program::new(&package, target, owner == Some(target));
                if is_listed && target.is_bin() {
                    entries.push(program.entry(programs.len()));
                }
                programs.push(program);
            }
        }
        entry::sort(&mut entries);
        let judges = Arc::new(Judges::load(workspace.workspace_root.as_ref())?);
        Ok(Self { root: root.to_owned(), judges, own_package, programs, entries })
    }

    /// The binary or the example whose root is `source`, in any member of the cargo workspace.
    pub fn problem_of_source(&self, source: &Path) -> Result<Option<Problem>> {
        let program = self.programs.iter().find(|program| is_same_file(&program.source, source));
        program.map(|program| program.problem(&self.judges)).transpose()
    }

    fn template(&self, title: &str, url: &str) -> String {
        let dependencies = self.own_package.iter().flat_map(|package| &package.dependencies);
        let has_proconio = dependencies.into_iter().any(|it| it.name == "proconio");
        if has_proconio { standard_main(title, url) } else { BARE_MAIN.to_owned() }
    }
}

fn own_folder(package: &CargoPackage, target: &Target) -> PathBuf {
    package.folder.join("testdata").join(&target.name)
}

/// oj and atcoder-cli save one problem's samples beside the manifest, and nothing tells for which
/// binary. So they count for the only one, leaving out those that came with samples from `import`.
fn owner_of_samples<'a>(declared: &'a Package, package: &CargoPackage) -> Option<&'a Target> {
    let mut binaries: Vec<_> = declared.targets.iter().filter(|it| it.is_bin()).collect();
    if binaries.len() > 1 {
        binaries.retain(|binary| Provenance::of(&own_folder(package, binary)).url.is_none());
    }
    if binaries.len() == 1 { binaries.pop() } else { None }
}

impl Program {
    fn new(package: &Arc<CargoPackage>, target: &Target, owns_samples: bool) -> Self {
        let kind = if target.is_example() { Kind::Example } else { Kind::Bin };
        let mut binary = Binary::new(package, kind, &target.name);
        binary.required_features = target.required_features.clone();
        let folder = own_folder(package, target);
        let mut case_folders = vec![folder.clone()];
        if owns_samples {
            case_folders.extend(loose::SAMPLE_FOLDERS.map(|name| package.folder.join(name)));
        }
        Self { binary, source: target.src_path.clone().into(), folder, case_folders }
    }

    fn entry(&self, index: usize) -> Entry {
        Entry {
            name: self.binary.name.clone(),
            index,
            contest: Contest::in_name(&self.binary.name, &['_', '-']),
            source: self.source.clone(),
            source_folder: folder_of_main(&self.source),
            folder: self.folder.clone(),
            case_paths: self
                .case_folders
                .iter()
                .cloned()
                .chain(cph::file_of(&self.source))
                .collect(),
            package: Some(self.binary.package.clone()),
        }
    }

    fn problem(&self, judges: &Arc<Judges>) -> Result<Problem> {
        let Self { binary, source, folder, case_folders } = self;
        let problem = loose::with_cph(&binary.name, source, folder, case_folders.clone(), judges)?;
        Ok(problem.built_as(binary.clone()))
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
        let mut problem = self.programs[entry.index].problem(&self.judges)?;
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
        let root = &self.root;
        self.own_package
            .as_ref()
            .context("a virtual workspace has no binaries: import in one of its packages")?;
        let _lock = EditLock::take(root)?;
        let places = |name: &str| {
            let folder = root.join("testdata").join(name);
            Places {
                source: root.join(format!("src/bin/{name}.rs")),
                cases: folder.clone(),
                folder,
            }
        };
        let main = self.template(&task.name, &task.url);
        let imported =
            plain_import::import(&Self::open(root)?, &self.judges, task, &places, &main)?;
        // Cargo finds a new file in `src/bin` by itself, unless the manifest tells it not to.
        let name = &imported.name;
        if !Self::open(root)?.entries.iter().any(|entry| entry.name == *name) {
            let mut manifest = TomlFile::read(&root.join("Cargo.toml"))?;
            manifest.add_target("bin", name, &format!("src/bin/{name}.rs"))?;
            manifest.save()?;
        }
        Ok(imported)
    }

    fn scratch_folder(&self) -> Result<PathBuf> {
        Ok(CargoPackage::in_folder(&self.root).own_target().to_owned())
    }

    fn advice_on_editing(&self) -> Option<&'static str> {
        Some(
            "In a cargo package a problem is a binary: make or delete src/bin/NAME.rs and testdata/NAME/, or use `judge import`.",
        )
    }
}
