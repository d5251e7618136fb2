//! Changes a workspace's manifest, `problems/Cargo.toml`, while other commands are locked out.

use super::Workspace;
use crate::edit::{EditLock, TomlFile};
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, Item, Table, value};

/// The feature that archived problems require. Cargo leaves out a target whose features are off.
pub const ARCHIVED: &str = "archived";

/// A lock that a command holds while it changes a workspace. It is released when it is dropped.
pub struct WorkspaceLock {
    /// The workspace as it was read after the lock was taken.
    pub workspace: Workspace,
    lock: EditLock,
}

/// The manifest, while it is being changed.
pub struct Manifest(TomlFile);

impl WorkspaceLock {
    /// Waits until no other command holds the lock, and then reads the workspace.
    pub fn take(root: &Path) -> Result<Self> {
        let lock = EditLock::take(&root.join("problems"))?;
        Ok(Self { workspace: Workspace::open(root)?, lock })
    }

    /// A temporary folder in which new files can be finished before they are renamed into place.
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
        self.0.add_target("bin", name, &format!("{name}/main.rs"))?;
        Ok(())
    }

    /// Declares the problem's kit as a cargo example whose tests `cargo test` runs.
    pub fn add_kit(&mut self, name: &str) -> Result<()> {
        let entry =
            self.0.add_target("example", &format!("{name}_kit"), &format!("{name}/kit.rs"))?;
        entry["test"] = value(true);
        Ok(())
    }

    /// Takes out the problem's binary, and whatever else is built from its folder.
    pub fn remove_problem(&mut self, name: &str) -> Result<()> {
        let folder = format!("{name}/");
        let is_inside = |path: &Item| path.as_str().is_some_and(|path| path.starts_with(&folder));
        for kind in ["bin", "example"] {
            self.0.remove_entries(kind, |entry| {
                problem_of(kind, entry) == name || entry.get("path").is_some_and(is_inside)
            })?;
        }
        Ok(())
    }

    /// Takes these problems out of cargo's default targets, or puts them back.
    pub fn set_archived(&mut self, names: &[&str], is_archived: bool) -> Result<()> {
        if is_archived {
            let features = self.0.document.entry("features").or_insert(toml_edit::table());
            let features = features.as_table_like_mut().context("`features` must be a table")?;
            features.entry(ARCHIVED).or_insert(value(Array::new()));
        }
        for kind in ["bin", "example"] {
            for entry in self.0.entries(kind)?.iter_mut() {
                if !names.contains(&problem_of(kind, entry)) {
                    continue;
                }
                let required = entry.entry("required-features").or_insert(value(Array::new()));
                let required =
                    required.as_array_mut().context("`required-features` must be a list")?;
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

/// The name of the problem that a `[[bin]]` or `[[example]]` entry belongs to. An example that
/// is in no folder belongs to none, and gets the empty name.
fn problem_of<'a>(kind: &str, entry: &'a Table) -> &'a str {
    let text = |key| entry.get(key).and_then(Item::as_str).unwrap_or_default();
    if kind == "bin" {
        return text("name");
    }
    match text("path").split_once('/') {
        Some((folder, _)) => folder,
        None => "",
    }
}
