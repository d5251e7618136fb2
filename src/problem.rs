//! A problem, as a layout gives it to the commands. It holds all that is needed to build, judge and
//! bundle it, so nothing that takes a problem knows how the user's folders are laid out.
//!
//! A problem has one or more *modes*. A mode is one input and output format of the solution, with
//! its own cases and settings, since online judges pose the same problem in different ways. A
//! *listing* records that a certain online judge poses the problem in a certain mode. [`modes`]
//! finds the modes in the solution's source, and [`config`] reads the settings and listings from
//! `problem.toml`.

pub mod config;
pub mod modes;

use crate::cargo::{Binary, CargoPackage};
use crate::cases::{CaseStore, FolderStore};
use crate::files::{name_of, subfolders};
use crate::judges::OnlineJudges;
use crate::programs::scratch_folder;
use crate::settings::Settings;
use crate::text::{display_path, unknown_name};
use anyhow::{Context, Result, anyhow};
use config::{Config, Listing};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The name of the only mode of a solution that has no `modes!` call.
pub const UNNAMED_MODE: &str = "default";

pub struct Problem {
    pub name: String,
    /// What to type for this problem on a command line in the current folder: its name or a path.
    pub argument: String,
    /// The file with the solution's `main`.
    pub source: PathBuf,
    /// The cargo target that builds the solution. If there is none, the judge builds `source`
    /// itself.
    pub binary: Option<Binary>,
    /// The cargo target that builds the problem's `kit.rs`, if it has one.
    pub kit: Option<Binary>,
    /// The package whose crates the problem's `.rs` programs can use.
    pub package: Option<Arc<CargoPackage>>,
    /// The problem's own folder, which may hold `problem.toml`, `gen.*` and `brute.*`.
    pub folder: PathBuf,
    /// Where the problem's `input.spec` is written. That is `folder`, unless other problems share
    /// it.
    pub spec_folder: PathBuf,
    /// Never empty. The first is the default.
    pub modes: Vec<Mode>,
    /// The folder with a subfolder of cases for each mode, such as `testdata/catch_cow`. It is
    /// `None` in a layout that knows no modes.
    pub mode_folders: Option<PathBuf>,
    /// The settings from another tool's files, such as cargo-compete's. `problem.toml` and the
    /// flags win over them.
    pub base_settings: Settings,
    /// The online judges that `problem.toml` and `--for` can name.
    pub judges: Arc<OnlineJudges>,
    /// The online judge or listing that a bundle is for, unless `--for` names another.
    pub default_destination: Option<String>,
}

/// One input and output format of a solution, and how the solution is judged in it.
pub struct Mode {
    pub name: String,
    pub is_default: bool,
    /// What `problem.toml` says for this mode.
    pub settings: Settings,
    /// Where this mode can be submitted, by id.
    pub listings: BTreeMap<String, Listing>,
    pub cases: Arc<dyn CaseStore>,
}

impl Problem {
    /// Makes a problem, with what the `problem.toml` in its own `folder` says. `modes` has each
    /// mode's name and cases, the default first.
    ///
    /// The problem belongs to no cargo package yet. The layout fills in what else it knows.
    pub fn load(
        name: &str,
        source: &Path,
        folder: &Path,
        modes: Vec<(String, Arc<dyn CaseStore>)>,
        judges: &Arc<OnlineJudges>,
    ) -> Result<Self> {
        let names: Vec<_> = modes.iter().map(|(name, _)| name.clone()).collect();
        let config = Config::load(&folder.join("problem.toml"), &names, judges)?;
        let mut loaded_modes = Vec::new();
        for (name, cases) in modes {
            let is_default = loaded_modes.is_empty();
            let settings = config.settings(&name).with_paths_from(folder);
            let listings = config.listings(&name, is_default);
            loaded_modes.push(Mode { name, is_default, settings, listings, cases });
        }
        Ok(Self {
            name: name.to_owned(),
            argument: name.to_owned(),
            source: source.to_owned(),
            binary: None,
            kit: None,
            package: None,
            folder: folder.to_owned(),
            spec_folder: folder.to_owned(),
            modes: loaded_modes,
            mode_folders: None,
            base_settings: Settings::default(),
            judges: judges.clone(),
            default_destination: config.default_destination(),
        })
    }

    /// Records that cargo builds the solution, as the target `binary`.
    pub fn with_binary(self, binary: Binary) -> Self {
        Self { package: Some(binary.package.clone()), binary: Some(binary), ..self }
    }

    /// Makes the online judge at `url` the default destination, unless `problem.toml` names one.
    pub fn with_default_judge_at(mut self, url: Option<&str>) -> Self {
        if self.default_destination.is_none()
            && let Some(url) = url
            && let Some(judge) = self.judges.page(url, "").judge
        {
            self.default_destination = Some(judge.id.clone());
        }
        self
    }

    /// Where the judge keeps what it makes for this problem.
    pub fn scratch_folder(&self) -> Result<PathBuf> {
        scratch_folder(self.package.as_ref())
    }

    /// The cases of `mode` under `root`, which is laid out like `testdata/`. If `root` has no
    /// folder for this problem, they are the cases directly in `root`.
    pub fn store_in(&self, root: &Path, mode: &Mode) -> FolderStore {
        let cases_folder = root.join(&self.name);
        if cases_folder.is_dir() {
            mode_store(&cases_folder, &mode.name, mode.is_default)
        } else {
            FolderStore::new(vec![root.to_owned()])
        }
    }

    /// Fails if `cases_folder` has a subfolder that is named after no mode, since the cases in
    /// there would never run.
    pub fn check_mode_folders(&self, cases_folder: &Path) -> Result<()> {
        if !cases_folder.is_dir() {
            return Ok(());
        }
        for folder in subfolders(cases_folder)? {
            self.mode(Some(&name_of(&folder))).with_context(|| display_path(&folder))?;
        }
        Ok(())
    }

    /// The mode called `name`, or the default mode for `None`.
    pub fn mode(&self, name: Option<&str>) -> Result<&Mode> {
        let Some(name) = name else { return Ok(&self.modes[0]) };
        self.modes.iter().find(|mode| mode.name == name).ok_or_else(|| {
            let known = self.modes.iter().map(|mode| mode.name.as_str());
            anyhow!("{}: {}", self.name, unknown_name("mode", name, known))
        })
    }

    /// What reports call a mode: `catch_cow` for the default mode, and `catch_cow/route` for
    /// another. This is also the path of the mode's cases under `testdata/`.
    pub fn label(&self, mode: &Mode) -> String {
        if mode.is_default { self.name.clone() } else { format!("{}/{}", self.name, mode.name) }
    }
}

/// The cases of one mode, given a problem's `cases_folder` such as `testdata/catch_cow`. They are
/// in the subfolder named after the mode. The default mode also has those directly in
/// `cases_folder`.
pub fn mode_store(cases_folder: &Path, mode: &str, is_default: bool) -> FolderStore {
    let mut store = FolderStore::new(vec![cases_folder.join(mode)]);
    if is_default {
        store.folders.insert(0, cases_folder.to_owned());
    }
    store
}

impl Mode {
    /// The arguments that select this mode in the kit. Even a default mode is named, if it has a
    /// name of its own, because the kit may list its modes in another order than the solution.
    pub fn kit_arguments(&self) -> Vec<&str> {
        if self.is_default && self.name == UNNAMED_MODE {
            Vec::new()
        } else {
            vec!["--mode", &self.name]
        }
    }

    /// The arguments that select this mode in the solution.
    pub fn arguments(&self) -> Vec<&str> {
        if self.is_default { Vec::new() } else { vec!["--mode", &self.name] }
    }
}
