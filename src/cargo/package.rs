//! A cargo package of the user's, and the folders that go with it.

use super::CargoConfig;
use crate::files::read_text;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The judge's folder inside cargo's target folder.
const OWN_FOLDER: &str = "judge";

pub struct CargoPackage {
    pub manifest: PathBuf,
    /// Where cargo runs, which decides its toolchain and its settings.
    pub folder: PathBuf,
    /// Whether `judge init` has named it, so that no other package has its name.
    has_unique_name: bool,
    /// It is worked out only when needed, since a layout may have hundreds of packages.
    own_target: OnceLock<PathBuf>,
}

impl CargoPackage {
    /// The package of our workspace in `root`.
    pub fn of_workspace(manifest: PathBuf, root: PathBuf) -> Self {
        Self { manifest, folder: root, has_unique_name: true, own_target: OnceLock::new() }
    }

    /// The package whose manifest is in `folder`.
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            manifest: folder.join("Cargo.toml"),
            folder: folder.to_owned(),
            has_unique_name: false,
            own_target: OnceLock::new(),
        }
    }

    /// The root of its cargo workspace, if a package of the same name may use its target folder.
    /// That is so where a template package is copied for each problem.
    pub fn workspace_if_name_may_clash(&self) -> Option<PathBuf> {
        if self.has_unique_name {
            return None;
        }
        CargoConfig::load(&self.folder).target_folder()?;
        Some(self.workspace_root().unwrap_or(self.folder.clone()))
    }

    /// Where the judge keeps what it makes.
    pub fn own_target(&self) -> &Path {
        self.own_target.get_or_init(|| {
            let configured = CargoConfig::load(&self.folder).target_folder();
            let target = match configured {
                Some(target) => self.folder.join(target),
                None => self.workspace_root().unwrap_or(self.folder.clone()).join("target"),
            };
            target.join(OWN_FOLDER)
        })
    }

    /// The nearest folder whose manifest has a `[workspace]` that does not exclude this package.
    /// Cargo could tell too, but would first load every member.
    pub fn workspace_root(&self) -> Option<PathBuf> {
        let is_root = |folder: &&Path| {
            let text = read_text(&folder.join("Cargo.toml")).unwrap_or_default();
            let manifest: toml::Table = text.parse().unwrap_or_default();
            let Some(workspace) = manifest.get("workspace") else { return false };
            let excluded = workspace.get("exclude").and_then(toml::Value::as_array);
            let mut excluded = excluded.into_iter().flatten().filter_map(toml::Value::as_str);
            !excluded.any(|path| self.manifest.starts_with(folder.join(path)))
        };
        self.manifest.ancestors().skip(1).find(is_root).map(Path::to_owned)
    }
}
