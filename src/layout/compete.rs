//! The layout of cargo-compete: a `compete.toml`, and below it a package for each contest.
//!
//! The manifests are read here and not by cargo, which would take a process for each package.

mod config;
mod extension;
mod import;
mod manifest;
mod suite;
mod template;

use super::entry::{self, folder_of_main};
use super::{Contest, Entry, Layout, folder_with};
use crate::cargo::{Binary, CargoConfig, CargoPackage};
use crate::files::{is_build_folder, name_of, subfolders};
use crate::import::{Imported, Task};
use crate::judges::Judges;
use crate::problem::config::Provenance;
use crate::problem::{PLAIN_MODE, Problem};
use crate::programs::scratch_folder;
use anyhow::{Result, bail};
use config::{Config, Configs};
use manifest::{Manifest, Origin};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use suite::Suite;

const CONFIG_FILE: &str = "compete.toml";
/// How far below `compete.toml` packages are looked for. It may lie in the user's home folder.
const MAX_DEPTH: usize = 5;

pub struct CompeteLayout {
    root: PathBuf,
    judges: Arc<Judges>,
    entries: Vec<Entry>,
    details: Vec<Details>,
    faults: Vec<(PathBuf, String)>,
}

/// What is known of a problem beside its entry.
struct Details {
    binary: Binary,
    package_name: String,
    origin: Origin,
    suite: PathBuf,
    config: Arc<Config>,
}

/// The root of the layout that `here` lies in. `package` is the nearest folder with a `Cargo.toml`.
pub fn root_around<'a>(here: &'a Path, package: Option<&'a Path>) -> Option<&'a Path> {
    let root = folder_with(CONFIG_FILE, here);
    let inner = package.filter(|package| root.is_none_or(|root| !root.starts_with(package)));
    let Some(package) = inner else { return root };
    match Manifest::read(package) {
        // A package may name a `compete.toml` that is not above it.
        Ok(manifest) if manifest.config().is_some() => root.or(inner),
        // Its binaries are no problems of cargo-compete, and a letter must not lead past them.
        Ok(manifest) if !manifest.has_problems() && manifest.has_binaries(package) => None,
        _ => root,
    }
}

/// Whether the package in `folder` is one of cargo-compete's. One that cannot be read counts if it
/// lies beside a `compete.toml`, so that it hides no other package.
pub fn has_package(folder: &Path) -> bool {
    if folder_with(CONFIG_FILE, folder).is_none() {
        return false;
    }
    match Manifest::read(folder) {
        Ok(manifest) => manifest.has_metadata(),
        Err(_) => folder.with_file_name(CONFIG_FILE).is_file(),
    }
}

impl CompeteLayout {
    pub fn open(root: &Path) -> Result<Self> {
        let mut layout = Self {
            root: root.to_owned(),
            judges: Arc::new(Judges::load(root)?),
            entries: Vec::new(),
            details: Vec::new(),
            faults: Vec::new(),
        };
        let mut configs = Configs::default();
        if root.join(CONFIG_FILE).is_file() {
            configs.get(&root.join(CONFIG_FILE))?;
        }
        layout.search(root, 0, &mut configs);
        entry::sort(&mut layout.entries);
        Ok(layout)
    }

    /// Adds the packages in `folder` and below it.
    fn search(&mut self, folder: &Path, depth: usize, configs: &mut Configs) {
        let manifest = folder.join("Cargo.toml");
        let known = self.entries.len();
        if manifest.is_file()
            && let Err(fault) = self.add_package(folder, configs)
        {
            self.faults.push((manifest, format!("{fault:#}")));
        }
        let is_contest = depth > 0 && self.entries.len() > known;
        if is_contest || depth == MAX_DEPTH {
            return;
        }
        for subfolder in subfolders(folder).unwrap_or_default() {
            if !is_build_folder(&subfolder)
                && !subfolder.ends_with("target")
                && !subfolder.is_symlink()
            {
                self.search(&subfolder, depth + 1, configs);
            }
        }
    }

    fn add_package(&mut self, folder: &Path, configs: &mut Configs) -> Result<()> {
        let manifest = Manifest::read(folder)?;
        if !manifest.has_problems() {
            return Ok(());
        }
        let config = configs.get(&match manifest.config() {
            Some(path) => folder.join(path),
            None => folder_with(CONFIG_FILE, folder).unwrap_or(&self.root).join(CONFIG_FILE),
        })?;
        let package = Arc::new(CargoPackage::in_folder(folder));
        let contest = match folder.strip_prefix(&self.root) {
            Ok(path) if folder != self.root => path.to_string_lossy().replace('\\', "/"),
            _ => name_of(folder),
        };
        for declared in manifest.problems(&package) {
            let suite = config.suite_path(
                &package,
                &declared.binary.name,
                &declared.alias,
                &declared.origin,
            )?;
            let own_folder = suite.with_extension("");
            self.entries.push(Entry {
                name: declared.binary.name.clone(),
                index: self.details.len(),
                contest: Some(Contest {
                    name: contest.clone(),
                    letter: declared.alias,
                    folder: Some(folder.to_owned()),
                }),
                source_folder: folder_of_main(&declared.source),
                source: declared.source,
                case_paths: vec![suite.clone(), own_folder.clone()],
                folder: own_folder,
                package: Some(package.clone()),
            });
            self.details.push(Details {
                binary: declared.binary,
                package_name: manifest.package_name().to_owned(),
                origin: declared.origin,
                suite,
                config: config.clone(),
            });
        }
        Ok(())
    }
}

impl Layout for CompeteLayout {
    fn root(&self) -> &Path {
        &self.root
    }

    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn problem(&self, entry: &Entry) -> Result<Problem> {
        let Details { binary, origin, suite, .. } = &self.details[entry.index];
        let suite = Suite::read(suite, origin.url.as_deref())?;
        let base_settings = suite.settings();
        let package = &binary.package.folder;
        let judges = match package.join("judges.toml").exists() {
            true => Arc::new(Judges::load(package)?),
            false => self.judges.clone(),
        };
        let modes = vec![(PLAIN_MODE.to_owned(), Arc::new(suite) as _)];
        let problem = Problem::load(&entry.name, &entry.source, &entry.folder, modes, &judges)?;
        let mut problem = problem.built_as(binary.clone()).posed_at(origin.url.as_deref());
        let platform = origin.platform.clone().filter(|id| judges.find(id).is_some());
        problem.default_destination = problem.default_destination.or(platform);
        problem.argument = entry.argument_among(&self.entries);
        Ok(Problem { base_settings, ..problem })
    }

    fn provenance(&self, entry: &Entry) -> Provenance {
        Provenance { title: None, url: self.details[entry.index].origin.url.clone() }
    }

    fn templates(&self, entry: &Entry) -> Vec<String> {
        self.details[entry.index].config.source_template().into_iter().collect()
    }

    fn import(&self, task: &Task) -> Result<Imported> {
        import::import(&self.root, task)
    }

    /// Where each package has a target folder of its own, the layout as a whole has none.
    fn scratch_folder(&self) -> Result<PathBuf> {
        let is_shared = self.root.join("Cargo.toml").exists()
            || CargoConfig::load(&self.root).target_folder().is_some();
        scratch_folder(is_shared.then(|| Arc::new(CargoPackage::in_folder(&self.root))).as_ref())
    }

    fn all(&self, here: &Path) -> Result<Vec<&Entry>> {
        if let Some((_, fault)) =
            self.faults.iter().find(|(it, _)| here.starts_with(it.with_file_name("")))
        {
            bail!("{fault}");
        }
        let near: Vec<_> = self.entries.iter().filter(|entry| entry.contest_holds(here)).collect();
        if near.is_empty() {
            bail!(
                "name a problem, or go into a contest's package to test all of its problems; `judge list` shows the names"
            );
        }
        Ok(near)
    }

    fn faults(&self) -> &[(PathBuf, String)] {
        &self.faults
    }

    fn advice_on_editing(&self) -> Option<&'static str> {
        Some(
            "In cargo-compete's folders, `judge import` and `cargo compete new` add problems. To remove one, delete its lines from its package's Cargo.toml.",
        )
    }
}
