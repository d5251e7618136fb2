//! A cargo package of the user's, and the folders that go with it.

use super::CargoConfig;
use crate::files::read_text;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The judge's folder inside cargo's target folder.
const SCRATCH_FOLDER: &str = "judge";

pub struct CargoPackage {
    pub manifest: PathBuf,
    /// Where cargo runs, which decides its toolchain and its settings.
    pub folder: PathBuf,
    /// Whether the package is that of our own layout, to which `judge init` gives a random name.
    has_unique_name: bool,
    /// This is worked out only when needed, since a layout may have hundreds of packages.
    scratch_folder: OnceLock<PathBuf>,
}

impl CargoPackage {
    /// The package of the problems in our own layout. Cargo runs in the `root` of that workspace.
    pub fn of_workspace(manifest: PathBuf, root: PathBuf) -> Self {
        Self { manifest, folder: root, has_unique_name: true, scratch_folder: OnceLock::new() }
    }

    /// The package whose manifest is in `folder`.
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            manifest: folder.join("Cargo.toml"),
            folder: folder.to_owned(),
            has_unique_name: false,
            scratch_folder: OnceLock::new(),
        }
    }

    /// The root of the package's cargo workspace, if a package of the same name may use the same
    /// target folder. That happens when a user has set one target folder for all workspaces, and
    /// copies a template package for each problem.
    pub fn workspace_if_name_may_clash(&self) -> Option<PathBuf> {
        if self.has_unique_name || CargoConfig::load(&self.folder).target_folder().is_none() {
            return None;
        }
        Some(self.workspace_root_or_own_folder())
    }

    /// The *scratch folder*, where the judge keeps what it makes: `judge/` in cargo's target folder.
    pub fn scratch_folder(&self) -> &Path {
        self.scratch_folder.get_or_init(|| {
            let configured = CargoConfig::load(&self.folder).target_folder();
            let target = match configured {
                Some(target) => self.folder.join(target),
                None => self.workspace_root_or_own_folder().join("target"),
            };
            target.join(SCRATCH_FOLDER)
        })
    }

    /// The nearest folder whose manifest has a `[workspace]` that does not exclude this package.
    /// Cargo could tell too, but would first load every member.
    pub fn workspace_root(&self) -> Option<PathBuf> {
        let mut folders = self.manifest.ancestors().skip(1);
        folders.find(|folder| self.is_in_workspace_at(folder)).map(Path::to_owned)
    }

    /// The root as cargo sees it, to which a package in no workspace is a workspace by itself.
    pub fn workspace_root_or_own_folder(&self) -> PathBuf {
        self.workspace_root().unwrap_or(self.folder.clone())
    }

    fn is_in_workspace_at(&self, folder: &Path) -> bool {
        let text = read_text(&folder.join("Cargo.toml")).unwrap_or_default();
        let manifest: toml::Table = text.parse().unwrap_or_default();
        let Some(workspace) = manifest.get("workspace") else { return false };
        let Some(excluded) = workspace.get("exclude").and_then(toml::Value::as_array) else {
            return true;
        };
        let mut excluded_paths = excluded.iter().filter_map(toml::Value::as_str);
        !excluded_paths.any(|path| self.manifest.starts_with(folder.join(path)))
    }
}
