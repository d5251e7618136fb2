//! Makes the package for a new contest from the template in `compete.toml`.

use super::config::{Config, PackageTemplate};
use super::with_forward_slashes;
use crate::cargo::CargoPackage;
use crate::edit::{NewFiles, TomlFile};
use crate::text::display_path;
use anyhow::{Context, Result};
use globset::GlobBuilder;
use std::fs;
use std::path::Path;
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{Array, Item, RawString, Table, Value, value};

/// The edition that cargo-compete takes if the template names none.
const DEFAULT_EDITION: &str = "2018";

/// Copies the template's files to `folder`, and gives the manifest of a package called `name`. That
/// manifest has no binary yet, and is not saved.
pub fn start(
    config: &Config,
    folder: &Path,
    name: &str,
    new_files: &mut NewFiles,
) -> Result<TomlFile> {
    let template = config.package_template()?;
    for (from, to) in &template.copy_files {
        let from = config.resolve(from);
        let to = folder.join(to);
        let contents =
            fs::read(&from).with_context(|| format!("cannot read {}", display_path(&from)))?;
        if !to.exists() {
            new_files.file(&to, &contents)?;
        }
    }
    new_manifest(config, &template, folder, name)
}

fn new_manifest(
    config: &Config,
    template: &PackageTemplate,
    folder: &Path,
    name: &str,
) -> Result<TomlFile> {
    let mut manifest = TomlFile::parse(&folder.join("Cargo.toml"), "")?;
    let edition = template.edition.as_deref().unwrap_or(DEFAULT_EDITION);
    let package = Table::from_iter([("name", name), ("version", "0.1.0"), ("edition", edition)]);
    manifest.document["package"] = Item::Table(package);
    for (key, text) in [
        ("profile", &template.profile),
        ("dependencies", &template.dependencies),
        ("dev-dependencies", &template.dev_dependencies),
    ] {
        // The template's own headings become those of subtables: `[release]` is `[profile.release]`.
        let mut table = config.parse_table(key, text)?;
        // `[profile]` holds only such subtables, so it needs no heading of its own.
        table.set_implicit(key == "profile");
        FormatReset.visit_table_mut(&mut table);
        manifest.document[key] = Item::Table(table);
    }
    Ok(manifest)
}

/// Prepares a table and its subtables for a move into another document.
struct FormatReset;

impl VisitMut for FormatReset {
    fn visit_table_mut(&mut self, table: &mut Table) {
        // A table remembers its position in the text that it came from, and would be sorted by that.
        table.set_position(None);
        // Each heading gets one blank line above it, and keeps its comments.
        let text_above = table.decor().prefix().and_then(RawString::as_str).unwrap_or_default();
        let text_above = format!("\n{}", text_above.trim_start());
        table.decor_mut().set_prefix(text_above);
        visit_table_mut(self, table);
    }
}

/// Adds the package in `folder` to the `members` of the cargo workspace around it, if there is one.
/// Cargo refuses a package that lies in a workspace and is not among its members.
pub fn join_workspace(folder: &Path) -> Result<()> {
    let Some(root) = CargoPackage::in_folder(folder).workspace_root() else { return Ok(()) };
    let member = with_forward_slashes(folder.strip_prefix(&root)?);
    let mut manifest = TomlFile::read(&root.join("Cargo.toml"))?;
    let members = manifest.document["workspace"]["members"].or_insert(value(Array::new()));
    let members = members.as_array_mut().context("the workspace's `members` is not a list")?;
    if members.iter().filter_map(Value::as_str).any(|pattern| pattern_covers(pattern, &member)) {
        return Ok(());
    }
    // In a list with a line for each member, the new one gets a line too.
    match indent_of_last_item(members) {
        Some(indent) => {
            let item = Value::from(&member).decorated(format!("\n{indent}"), "");
            members.push_formatted(item);
        }
        None => members.push(&member),
    }
    manifest.save()
}

/// Whether a pattern in `members`, such as `./contests/*`, takes in the path `member`.
fn pattern_covers(pattern: &str, member: &str) -> bool {
    let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    glob.is_ok_and(|glob| glob.compile_matcher().is_match(member))
}

/// The indentation of the list's last item, if that item starts a line.
fn indent_of_last_item(list: &Array) -> Option<&str> {
    let text_before = list.iter().last()?.decor().prefix()?.as_str()?;
    let (_, indent) = text_before.rsplit_once('\n')?;
    Some(indent)
}
