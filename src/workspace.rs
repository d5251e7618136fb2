//! What a workspace holds, as its manifest and folders tell. The judge links none of it.

pub mod choice;
pub mod manifest;
pub mod toml_text;

use crate::cargo;
use crate::files::{entries, name_of, parse_toml, read_text};
use crate::judges::Judges;
use crate::problem::Problem;
use crate::text::unknown_among_many;
use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "problems/Cargo.toml";

/// The judge's folder inside cargo's target folder.
pub const OWN_FOLDER: &str = "judge";

pub struct Workspace {
    pub root: PathBuf,
    pub judges: Judges,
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
}

impl Workspace {
    /// The workspace that the current folder lies in.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir()?;
        let root = here.ancestors().find(|folder| folder.join(MANIFEST).is_file());
        Self::open(root.with_context(|| {
            format!("not in a workspace: there is no {MANIFEST} in this folder or any above it; `judge init DIR` makes one")
        })?)
    }

    pub fn open(root: &Path) -> Result<Self> {
        let path = root.join(MANIFEST);
        let manifest = parse_toml(&path, &read_text(&path)?)?;
        Ok(Self { root: root.to_owned(), judges: Judges::load(root)?, manifest })
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.root.join(MANIFEST)
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    /// Where the judge keeps what it makes.
    pub fn own_target(&self) -> PathBuf {
        let configured = cargo::CargoConfig::load(&self.root).target_folder();
        self.root.join(configured.unwrap_or("target".into())).join(OWN_FOLDER)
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

    fn no_such_problem(&self, name: &str) -> Error {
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
        Problem::load(name, self.folder_of(name), &self.judges)
    }

    /// The name of the problem's kit, if the manifest has one.
    pub fn kit_of(&self, problem: &str) -> Option<&str> {
        let mut names = self.manifest.example.iter().map(|example| example.name.as_str());
        names.find(|name| name.strip_suffix("_kit") == Some(problem))
    }
}
