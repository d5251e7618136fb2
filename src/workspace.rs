//! Reads a *workspace*: a folder such as this repository, or one that `judge init` has made.
//!
//! Each problem has a folder `problems/NAME/`, a `[[bin]]` entry in `problems/Cargo.toml` (the
//! *manifest*), and its cases in `testdata/NAME/`. The judge learns of the problems only from these
//! files. It links none of their code, so a solution that does not compile cannot break it.

pub mod manifest;

use crate::cargo::{Binary, BinaryKind, CargoPackage};
use crate::cases::CaseStore;
use crate::files::{entries, name_of, parse_toml, read_text, subfolders};
use crate::judges::OnlineJudges;
use crate::problem::{Problem, mode_store, modes};
use crate::text::{display_path, unknown_name_among_many};
use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The manifest's path from the root of the workspace.
pub const MANIFEST: &str = "problems/Cargo.toml";

/// A workspace as it was when it was opened.
pub struct Workspace {
    pub root: PathBuf,
    /// The online judges, with the changes of the workspace's own `judges.toml`.
    pub judges: Arc<OnlineJudges>,
    pub package: Arc<CargoPackage>,
    manifest: ManifestContents,
}

/// The parts of the manifest that the judge reads.
#[derive(Deserialize)]
struct ManifestContents {
    #[serde(default)]
    bin: Vec<TargetEntry>,
    #[serde(default)]
    example: Vec<TargetEntry>,
    lib: Option<toml::Table>,
    #[serde(default, rename = "dev-dependencies")]
    dev_dependencies: toml::Table,
}

/// A `[[bin]]` or `[[example]]` entry of the manifest.
#[derive(Deserialize)]
struct TargetEntry {
    name: String,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

impl Workspace {
    pub fn open(root: &Path) -> Result<Self> {
        let path = root.join(MANIFEST);
        Ok(Self {
            root: root.to_owned(),
            manifest: parse_toml(&path, &read_text(&path)?)?,
            judges: Arc::new(OnlineJudges::load(root)?),
            package: Arc::new(Self::package_of(root)),
        })
    }

    /// The package of the workspace at `root`.
    pub fn package_of(root: &Path) -> CargoPackage {
        CargoPackage::of_workspace(root.join(MANIFEST), root.to_owned())
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    pub fn folder_of(&self, problem: &str) -> PathBuf {
        self.root.join("problems").join(problem)
    }

    /// The names of all problems in natural order, in which `a2` comes before `a10`.
    pub fn problem_names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.manifest.bin.iter().map(|bin| bin.name.as_str()).collect();
        names.sort_by(|a, b| natord::compare(a, b));
        names
    }

    /// Fails unless the manifest has a problem of this name.
    pub fn check_problem_exists(&self, name: &str) -> Result<()> {
        self.entry_of(name)?;
        Ok(())
    }

    fn entry_of(&self, name: &str) -> Result<&TargetEntry> {
        let entry = self.manifest.bin.iter().find(|bin| bin.name == name);
        entry.ok_or_else(|| self.no_such_problem(name))
    }

    /// The error for a name that the manifest lacks.
    pub fn no_such_problem(&self, name: &str) -> Error {
        if self.has_solution_folder(name) {
            anyhow!("{name} has no [[bin]] entry in {MANIFEST}; `judge new {name}` adds it")
        } else {
            unknown_name_among_many("problem", name, self.problem_names())
        }
    }

    /// Whether a folder of exactly this name holds a `main.rs`. The name is looked for in a listing,
    /// since Windows and macOS would also find a folder whose letters differ in case.
    pub fn has_solution_folder(&self, name: &str) -> bool {
        if !self.folder_of(name).join("main.rs").is_file() {
            return false;
        }
        let folders = entries(&self.root.join("problems")).unwrap_or_default();
        folders.iter().any(|folder| name_of(folder) == name)
    }

    /// Fails if the problem's `main.rs` has been deleted.
    pub fn check_solution_exists(&self, name: &str) -> Result<()> {
        let has_solution = self.folder_of(name).join("main.rs").exists();
        ensure!(
            has_solution,
            "problems/{name}/main.rs is gone: `judge remove {name}` takes the problem out"
        );
        Ok(())
    }

    /// The name by which solutions refer to `problems/lib/`.
    pub fn library_name(&self) -> Option<&str> {
        self.manifest.lib.as_ref()?.get("name")?.as_str()
    }

    /// Whether the package has the library that kits are written with. Frontier's repository does,
    /// and a workspace from `judge init` does not.
    pub fn can_have_kits(&self) -> bool {
        self.manifest.dev_dependencies.contains_key("frontier-judge")
    }

    /// Loads the problem of exactly this name.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        let entry = self.entry_of(name)?;
        self.check_solution_exists(name)?;
        let folder = self.folder_of(name);
        let source = folder.join("main.rs");
        let cases = self.testdata().join(name);
        let mut modes = Vec::<(_, Arc<dyn CaseStore>)>::new();
        for mode in modes::names_in(&source)? {
            let is_default_mode = modes.is_empty();
            let store = mode_store(&cases, &mode, is_default_mode);
            modes.push((mode, Arc::new(store)));
        }
        let mut problem = Problem::load(name, &source, &folder, modes, &self.judges)?;
        problem.mode_folders = Some(cases);
        problem.kit = self.kit_of(name);
        Ok(problem.with_binary(self.binary(BinaryKind::Bin, entry)))
    }

    /// The problem's kit, if the manifest has one.
    pub fn kit_of(&self, problem: &str) -> Option<Binary> {
        let kit_name = format!("{problem}_kit");
        let entry = self.manifest.example.iter().find(|example| example.name == kit_name)?;
        Some(self.binary(BinaryKind::Example, entry))
    }

    fn binary(&self, kind: BinaryKind, entry: &TargetEntry) -> Binary {
        let required_features = entry.required_features.clone();
        Binary { required_features, ..Binary::new(&self.package, kind, &entry.name) }
    }

    /// Whether `judge archive` has taken the problem out of cargo's default targets.
    pub fn is_archived(&self, name: &str) -> bool {
        let entry = self.manifest.bin.iter().find(|bin| bin.name == name);
        entry.is_some_and(|bin| {
            bin.required_features.iter().any(|feature| feature == manifest::ARCHIVED)
        })
    }

    /// Fails on a folder in `testdata/` that belongs to no problem, since its cases would never run.
    pub fn check_case_folders(&self) -> Result<()> {
        let testdata = self.testdata();
        if !testdata.is_dir() {
            return Ok(());
        }
        for folder in subfolders(&testdata)? {
            self.check_problem_exists(&name_of(&folder)).with_context(|| display_path(&folder))?;
        }
        Ok(())
    }
}
