//! Changes `problems/Cargo.toml`.

use super::Workspace;
use crate::edit::{EditLock, TomlFile};
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, Item, Table, value};

/// The feature that archived problems require. Cargo leaves out a target whose features are off.
pub const ARCHIVED: &str = "archived";

/// The right to change a workspace.
pub struct WorkspaceLock {
    /// The workspace as it was read after the lock was taken.
    pub workspace: Workspace,
    lock: EditLock,
}

/// The manifest, while it is being changed.
pub struct Manifest(TomlFile);

impl WorkspaceLock {
    pub fn take(root: &Path) -> Result<Self> {
        let lock = EditLock::take(&root.join("problems"))?;
        Ok(Self { workspace: Workspace::open(root)?, lock })
    }

    /// A folder for files that are not whole yet, from which they can be renamed into place.
    pub fn drafts(&self) -> &Path {
        self.lock.drafts()
    }

    /// Makes all of a change to the manifest, or none of it.
    pub fn change_manifest(
        &mut self,
        change: impl FnOnce(&mut Manifest) -> Result<()>,
    ) -> Result<()> {
        let mut manifest = Manifest(TomlFile::read(&self.workspace.package.manifest)?);
        change(&mut manifest)?;
        manifest.0.save()?;
        self.workspace = Workspace::open(&self.workspace.root)?;
        Ok(())
    }
}

impl Manifest {
    pub fn add_problem(&mut self, name: &str) -> Result<()> {
        self.0.add_target("bin", name, &format!("{name}/main.rs")).map(drop)
    }

    pub fn add_kit(&mut self, name: &str) -> Result<()> {
        let entry =
            self.0.add_target("example", &format!("{name}_kit"), &format!("{name}/kit.rs"))?;
        entry["test"] = value(true);
        Ok(())
    }

    /// Takes out the problem's binary, and whatever else is built from its folder.
    pub fn remove_problem(&mut self, name: &str) -> Result<()> {
        for kind in ["bin", "example"] {
            let folder = format!("{name}/");
            let is_inside = |path: &Item| path.as_str().is_some_and(|it| it.starts_with(&folder));
            self.0.remove_entries(kind, |entry| {
                owner(kind, entry) == name || entry.get("path").is_some_and(is_inside)
            })?;
        }
        Ok(())
    }

    /// Takes these problems out of cargo's default targets, or puts them back.
    pub fn set_archived(&mut self, names: &[&str], is_archived: bool) -> Result<()> {
        if is_archived {
            let features = self.0.document.entry("features").or_insert(toml_edit::table());
            let features = features.as_table_like_mut().context("`features` is no table")?;
            features.entry(ARCHIVED).or_insert(value(Array::new()));
        }
        for kind in ["bin", "example"] {
            for entry in self.0.entries(kind)?.iter_mut() {
                if !names.contains(&owner(kind, entry)) {
                    continue;
                }
                let required = entry.entry("required-features").or_insert(value(Array::new()));
                let required = required.as_array_mut().context("`required-features` is no list")?;
                required.retain(|feature| feature.as_str() != Some(ARCHIVED));
                if is_archived {
                    required.push(ARCHIVED);
                } else if required.is_empty() {
                    entry.remove("required-features");
                }
            }
        }
        Ok(())
    }
}

/// The name of the problem that a `[[bin]]` or `[[example]]` entry belongs to.
fn owner<'a>(kind: &str, entry: &'a Table) -> &'a str {
    let text = |key| entry.get(key).and_then(Item::as_str).unwrap_or_default();
    match text("path").split_once('/') {
        _ if kind == "bin" => text("name"),
        Some((folder, _)) => folder,
        None => "",
    }
}
