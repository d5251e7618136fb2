//! What a `Cargo.toml` says of its package, with all that it inherits from its workspace.

use super::Source;
use crate::files::{parse_toml, read_text};
use anyhow::Result;
use cargo_metadata::semver::VersionReq;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

pub struct Manifest {
    pub folder: PathBuf,
    table: Value,
    /// The folder and the `[workspace]` table of its workspace.
    workspace: Option<(PathBuf, Value)>,
}

/// A line of a `[dependencies]` table.
pub struct Requirement {
    pub package: String,
    pub rename: Option<String>,
    pub version: VersionReq,
    pub origin: Source,
    pub folder: Option<PathBuf>,
}

fn table_at(path: &Path) -> Result<Table> {
    parse_toml(path, &read_text(path)?)
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let workspace = path.ancestors().skip(1).find_map(|folder| {
            Some((
                folder.to_owned(),
                table_at(&folder.join("Cargo.toml")).ok()?.remove("workspace")?,
            ))
        });
        Ok(Self { folder: path.with_file_name(""), table: table_at(path)?.into(), workspace })
    }

    pub fn name(&self) -> &str {
        self.field("name").unwrap_or_default()
    }

    /// A key of `[package]`.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.value(key)?.as_str()
    }

    pub fn authors(&self) -> Vec<&str> {
        let authors = self.value("authors").and_then(Value::as_array);
        authors.into_iter().flatten().filter_map(Value::as_str).collect()
    }

    fn value(&self, key: &str) -> Option<&Value> {
        Some(self.inherited("package", key, self.table.get("package")?.get(key)?).1)
    }

    /// What `key.workspace = true` stands for, with the folder that its paths start from.
    fn inherited<'a>(&'a self, table: &str, key: &str, own: &'a Value) -> (&'a Path, &'a Value) {
        let workspace = self.workspace.as_ref().filter(|_| own.get("workspace").is_some());
        let shared = workspace.and_then(|(folder, it)| Some((&**folder, it.get(table)?.get(key)?)));
        shared.unwrap_or((&self.folder, own))
    }

    /// Those of every platform: one that was not built is met by nothing.
    pub fn requirements(&self, with_dev: bool) -> Vec<Requirement> {
        let platforms = self.table.get("target").and_then(Value::as_table);
        let scopes = platforms.into_iter().flat_map(Table::values).chain([&self.table]);
        let kinds = &["dependencies", "dev-dependencies"][..1 + usize::from(with_dev)];
        let tables =
            scopes.flat_map(|scope| kinds.iter().filter_map(|kind| scope.get(kind)?.as_table()));
        tables.flatten().map(|(key, line)| self.requirement(key, line)).collect()
    }

    fn requirement(&self, key: &str, line: &Value) -> Requirement {
        let (base, line) = self.inherited("dependencies", key, line);
        let text = |key| line.get(key).and_then(Value::as_str);
        let version = line.as_str().or(text("version")).and_then(|version| version.parse().ok());
        Requirement {
            package: text("package").unwrap_or(key).to_owned(),
            rename: text("package").map(|_| key.replace('-', "_")),
            version: version.unwrap_or_default(),
            origin: match (text("path"), text("git")) {
                (Some(_), _) => Source::Path,
                (_, Some(_)) => Source::Git,
                _ => Source::Registry,
            },
            folder: text("path").and_then(|path| base.join(path).canonicalize().ok()),
        }
    }

    /// A binary may use its package's library without a line for it.
    pub fn own_library(&self) -> Requirement {
        self.requirement(self.name(), &toml::toml! { path = "." }.into())
    }
}
