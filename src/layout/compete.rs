//! The layout of cargo-compete: a `compete.toml`, and below it a package for each contest.
//!
//! A package lists its problems in its manifest, each with an *alias* such as `a`, which serves as
//! its letter. A problem's time limit and cases are in a YAML file, its *suite*. The suite's path
//! without `.yml` is the problem's own folder.
//!
//! We read the manifests ourselves, since asking cargo would take a process for each package.
//!
//! | module | job |
//! |---|---|
//! | [`config`], [`template`] | read `compete.toml`, and fill in the templates of its paths |
//! | [`manifest`] | reads the problems that a package lists |
//! | [`suite`] | a suite as a store of cases |
//! | [`suite_file`], [`extend`] | read the YAML of a suite |
//! | [`suite_text`] | writes the YAML of a suite |
//! | [`import`], [`new_package`] | add a problem, and a package for a new contest |

mod config;
mod extend;
mod import;
mod manifest;
mod new_package;
mod suite;
mod suite_file;
mod suite_text;
mod template;

use super::entry::{self, folder_of_main};
use super::{Contest, Entry, Layout, nearest_folder_with};
use crate::cargo::{Binary, CargoConfig, CargoPackage};
use crate::files::{is_build_folder, name_of, subfolders};
use crate::import::{Imported, Task};
use crate::judges::OnlineJudges;
use crate::problem::config::Provenance;
use crate::problem::{Problem, UNNAMED_MODE};
use crate::programs::scratch_folder;
use anyhow::{Result, bail};
use config::{Config, ConfigCache};
use manifest::{Manifest, Origin};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use suite::Suite;

const CONFIG_FILE: &str = "compete.toml";
/// How many folders below `compete.toml` packages are looked for. There must be a limit, since that
/// file may lie in the user's home folder.
const MAX_DEPTH: usize = 5;

pub struct CompeteLayout {
    root: PathBuf,
    judges: Arc<OnlineJudges>,
    entries: Vec<Entry>,
    /// Indexed by [`Entry::details_index`].
    details: Vec<ProblemDetails>,
    /// See [`Layout::load_errors`].
    load_errors: Vec<(PathBuf, String)>,
}

/// What is known of a problem apart from its entry.
struct ProblemDetails {
    binary: Binary,
    package_name: String,
    origin: Origin,
    suite_path: PathBuf,
    config: Arc<Config>,
}

/// The root of the cargo-compete layout that `here` lies in, if there is one. `package_folder` is the
/// nearest folder with a `Cargo.toml`.
pub fn root_around<'a>(here: &'a Path, package_folder: Option<&'a Path>) -> Option<&'a Path> {
    let config_folder = nearest_folder_with(CONFIG_FILE, here);
    let Some(package_folder) = package_folder else { return config_folder };
    // A manifest beside or above the `compete.toml` is that of the whole workspace, not of a contest.
    if config_folder.is_some_and(|folder| folder.starts_with(package_folder)) {
        return config_folder;
    }
    let Ok(manifest) = Manifest::read(package_folder) else { return config_folder };
    if manifest.config_path().is_some() {
        // The package names its `compete.toml`, which need not be above it.
        return Some(config_folder.unwrap_or(package_folder));
    }
    if !manifest.has_problems() && manifest.has_binaries(package_folder) {
        // This is a plain cargo package that happens to lie below a `compete.toml`. A letter that is
        // typed here must mean one of its own binaries, and not a problem of some contest.
        return None;
    }
    config_folder
}

/// Whether the package in `folder` is one of cargo-compete's.
pub fn is_compete_package(folder: &Path) -> bool {
    if nearest_folder_with(CONFIG_FILE, folder).is_none() {
        return false;
    }
    match Manifest::read(folder) {
        Ok(manifest) => manifest.has_compete_metadata(),
        // A broken package counts if its folder is beside a `compete.toml`. If it were taken for our
        // own `problems/`, it would hide all the other packages.
        Err(_) => folder.with_file_name(CONFIG_FILE).is_file(),
    }
}

impl CompeteLayout {
    pub fn open(root: &Path) -> Result<Self> {
        let mut layout = Self {
            root: root.to_owned(),
            judges: Arc::new(OnlineJudges::load(root)?),
            entries: Vec::new(),
            details: Vec::new(),
            load_errors: Vec::new(),
        };
        let mut configs = ConfigCache::default();
        // An error in this file is reported once here, and not once for each package.
        if root.join(CONFIG_FILE).is_file() {
            configs.get(&root.join(CONFIG_FILE))?;
        }
        layout.add_packages_below(root, 0, &mut configs);
        entry::sort(&mut layout.entries);
        Ok(layout)
    }

    /// Adds the packages in `folder` and below it. `folder` is `depth` levels below the root.
    fn add_packages_below(&mut self, folder: &Path, depth: usize, configs: &mut ConfigCache) {
        let manifest = folder.join("Cargo.toml");
        let count_before = self.entries.len();
        if manifest.is_file()
            && let Err(error) = self.add_package(folder, configs)
        {
            self.load_errors.push((manifest, format!("{error:#}")));
        }
        // A contest's package holds no other package, but the root may have both problems and packages.
        let is_contest = depth > 0 && self.entries.len() > count_before;
        if is_contest || depth == MAX_DEPTH {
            return;
        }
        for subfolder in subfolders(folder).unwrap_or_default() {
            let is_target_folder = is_build_folder(&subfolder) || subfolder.ends_with("target");
            if !is_target_folder && !subfolder.is_symlink() {
                self.add_packages_below(&subfolder, depth + 1, configs);
            }
        }
    }

    /// Adds the problems that the package in `folder` lists.
    fn add_package(&mut self, folder: &Path, configs: &mut ConfigCache) -> Result<()> {
        let manifest = Manifest::read(folder)?;
        if !manifest.has_problems() {
            return Ok(());
        }
        let config_path = match manifest.config_path() {
            Some(path) => folder.join(path),
            None => {
                nearest_folder_with(CONFIG_FILE, folder).unwrap_or(&self.root).join(CONFIG_FILE)
            }
        };
        let config = configs.get(&config_path)?;
        let package = Arc::new(CargoPackage::in_folder(folder));
        let contest_name = self.contest_name_of(folder);
        for problem in manifest.problems(&package) {
            let suite_path = config.suite_path(&problem)?;
            let own_folder = suite::own_folder(&suite_path);
            self.entries.push(Entry {
                name: problem.binary.name.clone(),
                details_index: self.details.len(),
                contest: Some(Contest {
                    name: contest_name.clone(),
                    letter: problem.alias,
                    folder: Some(folder.to_owned()),
                }),
                source_folder: folder_of_main(&problem.source),
                source: problem.source,
                case_paths: vec![suite_path.clone(), own_folder.clone()],
                folder: own_folder,
                package: Some(package.clone()),
            });
            self.details.push(ProblemDetails {
                binary: problem.binary,
                package_name: manifest.package_name().to_owned(),
                origin: problem.origin,
                suite_path,
                config: config.clone(),
            });
        }
        Ok(())
    }

    /// A contest is named by its package's path from the root, such as `atcoder/abc300`, since two
    /// packages may have the same name.
    fn contest_name_of(&self, package_folder: &Path) -> String {
        match package_folder.strip_prefix(&self.root) {
            Ok(path) if package_folder != self.root => with_forward_slashes(path),
            _ => name_of(package_folder),
        }
    }

    fn details_of(&self, entry: &Entry) -> &ProblemDetails {
        &self.details[entry.details_index]
    }
}

/// A relative path as it is written on every system.
fn with_forward_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Layout for CompeteLayout {
    fn root(&self) -> &Path {
        &self.root
    }

    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn problem(&self, entry: &Entry) -> Result<Problem> {
        let ProblemDetails { binary, origin, suite_path, .. } = self.details_of(entry);
        let suite = Suite::read(suite_path, origin.url.as_deref())?;
        let base_settings = suite.settings();
        let package_folder = &binary.package.folder;
        let judges = if package_folder.join("judges.toml").exists() {
            Arc::new(OnlineJudges::clone(&self.judges).with_changes_from(package_folder)?)
        } else {
            self.judges.clone()
        };
        let modes = vec![(UNNAMED_MODE.to_owned(), Arc::new(suite) as _)];
        let problem = Problem::load(&entry.name, &entry.source, &entry.folder, modes, &judges)?;
        let mut problem =
            problem.with_binary(binary.clone()).with_default_judge_at(origin.url.as_deref());
        // An old manifest has no address, but its platform may be the id of an online judge.
        if problem.default_destination.is_none() {
            problem.default_destination =
                origin.platform.clone().filter(|id| judges.find(id).is_some());
        }
        problem.argument = entry.argument_among(&self.entries);
        problem.base_settings = base_settings;
        Ok(problem)
    }

    fn provenance(&self, entry: &Entry) -> Provenance {
        Provenance { title: None, url: self.details_of(entry).origin.url.clone() }
    }

    fn templates(&self, entry: &Entry) -> Vec<String> {
        self.details_of(entry).config.source_template().into_iter().collect()
    }

    fn import(&self, task: &Task) -> Result<Imported> {
        import::import(&self.root, task)
    }

    /// If each package has a target folder of its own, the layout as a whole has none, and the user's
    /// cache is taken.
    fn scratch_folder(&self) -> Result<PathBuf> {
        let shares_target_folder = self.root.join("Cargo.toml").exists()
            || CargoConfig::load(&self.root).target_folder().is_some();
        if shares_target_folder {
            Ok(CargoPackage::in_folder(&self.root).scratch_folder().to_owned())
        } else {
            scratch_folder(None)
        }
    }

    /// Only the problems of the contest that the user is in, since there may be hundreds of contests.
    fn entries_to_test(&self, here: &Path) -> Result<Vec<&Entry>> {
        for (manifest, error) in &self.load_errors {
            if here.starts_with(manifest.with_file_name("")) {
                bail!("{error}");
            }
        }
        let problems_here: Vec<_> =
            self.entries.iter().filter(|entry| entry.contest_contains(here)).collect();
        if problems_here.is_empty() {
            bail!(
                "name a problem, or go into a contest's package to test all of its problems; `judge list` shows the names"
            );
        }
        Ok(problems_here)
    }

    fn load_errors(&self) -> &[(PathBuf, String)] {
        &self.load_errors
    }

    fn advice_without_new_and_remove(&self) -> Option<&'static str> {
        Some(
            "In cargo-compete's folders, `judge import` and `cargo compete new` add problems. To remove one, delete its lines from its package's Cargo.toml.",
        )
    }
}
