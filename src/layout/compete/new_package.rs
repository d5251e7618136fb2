//! Makes the package for a new contest from the template in `compete.toml`.

use super::config::{Config, PackageTemplate};
use super::with_forward_slashes;
use crate::cargo::CargoPackage;
use crate::edit::{NewFiles, TomlFile};
use crate::text::shown;
use anyhow::{Context, Result};
use globset::GlobBuilder;
use std::fs;
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, Table, Value, value};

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
        let contents = fs::read(&from).with_context(|| format!("cannot read {}", shown(&from)))?;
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
    let edition = value(template.edition.as_deref().unwrap_or(DEFAULT_EDITION));
    let mut text =
        format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = {edition}\n");
    text += "\n[package.metadata.cargo-compete.bin]\n";
    for (key, lines) in [
        ("profile", &template.profile),
        ("dependencies", &template.dependencies),
        ("dev-dependencies", &template.dev_dependencies),
    ] {
        // The template's own headings, such as `[release]`, become those of subtables.
        let mut table = config.parse_table(key, lines)?;
        table.set_implicit(key == "profile");
        let part = DocumentMut::from(Table::from_iter([(key, Item::Table(table))]));
        text += &format!("\n{}", part.to_string().trim_start());
    }
    TomlFile::parse(&folder.join("Cargo.toml"), &text.replace("\n\n\n", "\n\n"))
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
