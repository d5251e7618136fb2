//! What a workspace of ours holds, as its manifest and folders tell. The judge links none of it.

pub mod manifest;

use crate::cargo::{Binary, CargoPackage, Kind};
use crate::cases::CaseStore;
use crate::files::{entries, name_of, parse_toml, read_text, subfolders};
use crate::judges::Judges;
use crate::problem::{Problem, mode_store, modes};
use crate::text::{shown, unknown_among_many};
use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MANIFEST: &str = "problems/Cargo.toml";

pub struct Workspace {
    pub root: PathBuf,
    pub judges: Arc<Judges>,
    pub package: Arc<CargoPackage>,
    manifest: Declarations,
}

#[derive(Deserialize)]
struct Declarations {
    #[serde(default)]
    bin: Vec<Declared>,
    #[serde(default)]
    example: Vec<Declared>,
    lib: Option<toml::Table>,
    #[serde(default, rename = "dev-dependencies")]
    dev_dependencies: toml::Table,
}

#[derive(Deserialize)]
struct Declared {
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
            judges: Arc::new(Judges::load(root)?),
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

    pub fn problem_names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.manifest.bin.iter().map(|bin| bin.name.as_str()).collect();
        names.sort_by(|a, b| natord::compare(a, b));
        names
    }

    /// Checks that `name` is a problem's.
    pub fn expect_problem(&self, name: &str) -> Result<()> {
        if self.manifest.bin.iter().any(|bin| bin.name == name) {
            Ok(())
        } else {
            Err(self.no_such_problem(name))
        }
    }

    pub fn no_such_problem(&self, name: &str) -> Error {
        if self.has_solution_folder(name) {
            anyhow!("{name} has no [[bin]] entry in {MANIFEST}; `judge new {name}` adds it")
        } else {
            unknown_among_many("problem", name, self.problem_names())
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

    /// Checks that a problem's folder has not been deleted.
    pub fn expect_folder(&self, name: &str) -> Result<()> {
        let is_there = self.folder_of(name).join("main.rs").exists();
        ensure!(
            is_there,
            "problems/{name}/main.rs is gone: `judge remove {name}` takes the problem out"
        );
        Ok(())
    }

    pub fn library_name(&self) -> Option<&str> {
        self.manifest.lib.as_ref()?.get("name")?.as_str()
    }

    pub fn can_have_kits(&self) -> bool {
        self.manifest.dev_dependencies.contains_key("frontier-judge")
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        self.expect_problem(name)?;
        self.expect_folder(name)?;
        let folder = self.folder_of(name);
        let source = folder.join("main.rs");
        let cases = self.testdata().join(name);
        let mut modes = Vec::<(_, Arc<dyn CaseStore>)>::new();
        for mode in modes::names_in(&source)? {
            let store = mode_store(&cases, &mode, modes.is_empty());
            modes.push((mode, Arc::new(store)));
        }
        let mut problem = Problem::load(name, &source, &folder, modes, &self.judges)?;
        problem.mode_folders = Some(cases);
        problem.kit = self.kit_of(name);
        let declared = self.manifest.bin.iter().find(|bin| bin.name == name).expect("it is known");
        Ok(problem.built_as(self.binary(Kind::Bin, declared)))
    }

    /// The problem's kit, if the manifest has one.
    pub fn kit_of(&self, problem: &str) -> Option<Binary> {
        let is_its_kit = |it: &&Declared| it.name.strip_suffix("_kit") == Some(problem);
        Some(self.binary(Kind::Example, self.manifest.example.iter().find(is_its_kit)?))
    }

    fn binary(&self, kind: Kind, declared: &Declared) -> Binary {
        let required_features = declared.required_features.clone();
        Binary { required_features, ..Binary::new(&self.package, kind, &declared.name) }
    }

    pub fn is_archived(&self, name: &str) -> bool {
        let declared = self.manifest.bin.iter().find(|bin| bin.name == name);
        declared.is_some_and(|bin| bin.required_features.iter().any(|it| it == manifest::ARCHIVED))
    }

    /// Fails on a folder in `testdata/` that belongs to no problem, since its cases would never run.
    pub fn check_case_folders(&self) -> Result<()> {
        let testdata = self.testdata();
        for folder in if testdata.is_dir() { subfolders(&testdata)? } else { Vec::new() } {
            self.expect_problem(&name_of(&folder)).with_context(|| shown(&folder))?;
        }
        Ok(())
    }
}
