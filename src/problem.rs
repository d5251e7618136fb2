//! A problem, as a layout gives it to the commands. It holds all that is needed to build, judge and
//! bundle it, so nothing that takes a problem knows how the user's folders are laid out.

pub mod config;
pub mod modes;

use crate::cargo::{Binary, CargoPackage};
use crate::cases::{CaseStore, FolderStore};
use crate::files::{name_of, subfolders};
use crate::judges::Judges;
use crate::programs::scratch_folder;
use crate::settings::Settings;
use crate::text::{shown, unknown};
use anyhow::{Context, Result, anyhow};
use config::{Config, Listing};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the only mode of a solution without a `modes!` call is called.
pub const PLAIN_MODE: &str = "default";

pub struct Problem {
    pub name: String,
    /// What names it on a command line in the current folder.
    pub argument: String,
    /// The file with the solution's `main`.
    pub source: PathBuf,
    /// What cargo knows the solution as. Without that, the source is built like any other program.
    pub binary: Option<Binary>,
    pub kit: Option<Binary>,
    /// The package whose crates the problem's `.rs` programs can use.
    pub package: Option<Arc<CargoPackage>>,
    /// Its own folder, which may hold `problem.toml`, `gen.*` and `brute.*`.
    pub folder: PathBuf,
    /// Where its `input.spec` is written. That is `folder`, unless other problems share it.
    pub spec_folder: PathBuf,
    /// Never empty. The first is the default.
    pub modes: Vec<Mode>,
    /// The folder that has a subfolder of cases for each mode, where the layout knows modes.
    pub mode_folders: Option<PathBuf>,
    /// What another tool's files say. They hold where `problem.toml` and the flags are silent.
    pub base_settings: Settings,
    pub judges: Arc<Judges>,
    /// The judge or listing that a bundle is for, unless `--for` names another.
    pub default_destination: Option<String>,
}

pub struct Mode {
    pub name: String,
    pub is_default: bool,
    /// What `problem.toml` says.
    pub settings: Settings,
    /// Where this mode can be submitted, by id.
    pub listings: BTreeMap<String, Listing>,
    pub cases: Arc<dyn CaseStore>,
}

impl Problem {
    /// A problem with these modes, as the `problem.toml` in its own `folder` describes it. It is in
    /// no package so far.
    pub fn load(
        name: &str,
        source: &Path,
        folder: &Path,
        modes: Vec<(String, Arc<dyn CaseStore>)>,
        judges: &Arc<Judges>,
    ) -> Result<Self> {
        let names: Vec<_> = modes.iter().map(|(name, _)| name.clone()).collect();
        let config = Config::load(&folder.join("problem.toml"), &names, judges)?;
        let mode = |(index, (name, cases)): (usize, (String, _))| Mode {
            settings: config.settings(&name).rooted(folder),
            listings: config.listings(&name, index == 0),
            is_default: index == 0,
            name,
            cases,
        };
        Ok(Self {
            name: name.to_owned(),
            argument: name.to_owned(),
            source: source.to_owned(),
            binary: None,
            kit: None,
            package: None,
            folder: folder.to_owned(),
            spec_folder: folder.to_owned(),
            modes: modes.into_iter().enumerate().map(mode).collect(),
            mode_folders: None,
            base_settings: Settings::default(),
            judges: judges.clone(),
            default_destination: config.default_destination(),
        })
    }

    /// Has cargo build the solution.
    pub fn built_as(self, binary: Binary) -> Self {
        Self { package: Some(binary.package.clone()), binary: Some(binary), ..self }
    }

    /// Has bundles go to the judge at this address, unless `problem.toml` names another.
    pub fn posed_at(mut self, url: Option<&str>) -> Self {
        let judge = url.and_then(|url| self.judges.page(url, "").judge).map(|it| it.id.clone());
        self.default_destination = self.default_destination.or(judge);
        self
    }

    /// Where the judge keeps what it makes for this problem.
    pub fn scratch_folder(&self) -> Result<PathBuf> {
        scratch_folder(self.package.as_ref())
    }

    /// The cases of `mode` under `root`, which is laid out like `testdata/`. If it has no folder
    /// for this problem, they are the pairs directly in `root`.
    pub fn store_in(&self, root: &Path, mode: &Mode) -> FolderStore {
        let top = root.join(&self.name);
        if top.is_dir() {
            mode_store(&top, &mode.name, mode.is_default)
        } else {
            FolderStore::new(vec![root.to_owned()])
        }
    }

    /// Fails on a folder in `top` that belongs to no mode, since its cases would never run.
    pub fn check_mode_folders(&self, top: &Path) -> Result<()> {
        for folder in if top.is_dir() { subfolders(top)? } else { Vec::new() } {
            self.mode(Some(&name_of(&folder))).with_context(|| shown(&folder))?;
        }
        Ok(())
    }

    /// The named mode, or the default.
    pub fn mode(&self, name: Option<&str>) -> Result<&Mode> {
        let Some(name) = name else { return Ok(&self.modes[0]) };
        self.modes.iter().find(|mode| mode.name == name).ok_or_else(|| {
            let known = self.modes.iter().map(|mode| mode.name.as_str());
            anyhow!("{}: {}", self.name, unknown("mode", name, known))
        })
    }

    /// `catch_cow` for the default mode and `catch_cow/route` for another: the folder of its cases
    /// under `testdata/`, and its name in reports.
    pub fn label(&self, mode: &Mode) -> String {
        if mode.is_default { self.name.clone() } else { format!("{}/{}", self.name, mode.name) }
    }
}

/// A mode's cases are in a subfolder of `top`. Those of the default mode are also in `top` itself.
pub fn mode_store(top: &Path, mode: &str, is_default: bool) -> FolderStore {
    let mut store = FolderStore::new(vec![top.join(mode)]);
    if is_default {
        store.folders.insert(0, top.to_owned());
    }
    store
}

impl Mode {
    /// What selects this mode in the kit, whose first mode may be another.
    pub fn kit_arguments(&self) -> Vec<&str> {
        if self.is_default && self.name == PLAIN_MODE {
            Vec::new()
        } else {
            vec!["--mode", &self.name]
        }
    }

    /// What selects this mode in the solution.
    pub fn arguments(&self) -> Vec<&str> {
        if self.is_default { Vec::new() } else { vec!["--mode", &self.name] }
    }
}
