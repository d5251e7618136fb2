//! Imports a task by writing what `cargo compete new` would have written: a source, its lines in the
//! manifest of the contest's package, and a suite.

use super::config::Config;
use super::suite::Suite;
use super::{CONFIG_FILE, CompeteLayout, new_package, suite_text};
use crate::cases::CaseStore;
use crate::edit::{EditLock, NewFiles, TomlFile};
use crate::files::numbered;
use crate::import::{Imported, ImportedSamples, Task, add_samples, is_same_problem, slug};
use crate::judges::WebPage;
use crate::layout::{Entry, Layout, preferred_name, tidy_path};
use crate::settings::Settings;
use crate::text::display_path;
use anyhow::{Context, Result};
use heck::ToKebabCase;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike, value};

/// The package of the problems that belong to no contest.
const PACKAGE_WITHOUT_CONTEST: &str = "problems";

pub fn import(root: &Path, task: &Task) -> Result<Imported> {
    let _lock = EditLock::take(root)?;
    let mut layout = CompeteLayout::open(root)?;
    let judges = layout.judges.clone();
    let page = judges.page(&task.url, &task.name);
    let names = ProblemNames::of(task, &page);

    let existing = find_existing(&layout, task, &page, &names);
    let is_new = existing.is_none();
    let source = match existing {
        Some(entry) => entry.source.clone(),
        None => add_problem(&layout, task, &names)?,
    };
    if is_new {
        // Reading the layout again tells where the new problem's suite belongs.
        layout = CompeteLayout::open(root)?;
    }
    let entry = layout.entries.iter().find(|entry| entry.source == source);
    let entry = entry.with_context(|| {
        format!("{} was made, and lies outside the folder of {CONFIG_FILE}", display_path(&source))
    })?;

    let suite_path = &layout.details_of(entry).suite_path;
    let suite = Suite::read(suite_path, Some(&task.url))?;
    let samples = if !suite.exists() {
        write_suite(suite_path, &entry.folder, task)?
    } else if task.interactive {
        ImportedSamples::default()
    } else {
        add_samples(task, &mut suite.writer()?)?
    };

    // The suite's `match` decides how outputs are compared, so our choice of that is not reported.
    let mut choices = task.judging_keys(page.judge)?;
    choices.retain(|key, _| !["compare", "ignore_case"].contains(&key));
    Ok(Imported {
        name: entry.name.clone(),
        place: display_path(&source),
        new_settings: is_new.then_some(choices),
        dialogues: None,
        samples,
    })
}

/// Writes a new suite with the task's samples, and what goes with it in the problem's `own_folder`.
fn write_suite(suite_path: &Path, own_folder: &Path, task: &Task) -> Result<ImportedSamples> {
    let mut new_files = NewFiles::default();
    let mut samples = ImportedSamples::default();
    new_files.file(suite_path, suite_text::for_task(suite_path, task)?.as_bytes())?;
    if !task.interactive {
        new_files.folder(&own_folder.join("in"))?;
        new_files.folder(&own_folder.join("out"))?;
        samples.added = task.tests.len();
    }
    // Some problems are read from and written to named files. A suite has no key for that.
    let Settings { input_file, output_file, .. } = task.settings(None);
    let file_settings = Settings { input_file, output_file, ..Settings::default() };
    let settings_path = own_folder.join("problem.toml");
    if file_settings.uses_named_files() && !settings_path.exists() {
        new_files.file(&settings_path, toml::to_string(&file_settings)?.as_bytes())?;
    }
    new_files.keep();
    Ok(samples)
}

/// What cargo-compete would call a problem. For problem A of Codeforces' contest 9000, the names are
/// `9000`, `contest9000` and `a`. Each is safe in a path and in a manifest.
struct ProblemNames {
    contest: String,
    package: String,
    alias: String,
}

impl ProblemNames {
    fn of(task: &Task, page: &WebPage) -> Self {
        let (contest, alias) = match (&page.contest, &page.letter) {
            (Some(contest), Some(letter)) if is_safe_name(contest) => {
                (contest.clone(), slug(letter))
            }
            _ => (PACKAGE_WITHOUT_CONTEST.to_owned(), preferred_name(task, page)),
        };
        // A package's name cannot start with a digit.
        let prefix = if contest.starts_with(|c: char| c.is_ascii_digit()) { "contest" } else { "" };
        Self { package: format!("{prefix}{contest}"), contest, alias: alias.to_kebab_case() }
    }

    /// The name of the binary that has `alias` in this package.
    fn binary_for(&self, alias: &str) -> String {
        format!("{}-{alias}", self.package)
    }
}

fn is_safe_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

/// The problem that the layout has for this task already.
fn find_existing<'a>(
    layout: &'a CompeteLayout,
    task: &Task,
    page: &WebPage,
    names: &ProblemNames,
) -> Option<&'a Entry> {
    layout.entries.iter().find(|entry| {
        let provenance = layout.provenance(entry);
        // Old manifests have no address, or one with a `FIXME` that the user was meant to replace.
        // Such a problem is known by its names.
        if provenance.url.as_ref().is_none_or(|url| url.contains("FIXME")) {
            return layout.details_of(entry).package_name == names.package
                && entry.has_letter(&names.alias);
        }
        is_same_problem(&layout.judges, &entry.name, &provenance, task, page)
    })
}

/// Adds a binary to the contest's package, which is made if need be. Gives the binary's source.
fn add_problem(layout: &CompeteLayout, task: &Task, names: &ProblemNames) -> Result<PathBuf> {
    let (config, folder) = config_and_package_folder(layout, names)?;
    let manifest_path = folder.join("Cargo.toml");
    let is_new_package = !manifest_path.exists();
    let mut new_files = NewFiles::default();
    let mut manifest = if is_new_package {
        new_package::start(&config, &folder, &names.package, &mut new_files)?
    } else {
        TomlFile::read(&manifest_path)?
    };

    let alias = free_alias(layout, &folder, manifest.entries("bin")?, names);
    let binary_name = names.binary_for(&alias);
    let relative_source = format!("src/bin/{alias}.rs");
    let source = tidy_path(&folder.join(&relative_source));
    if !source.exists() {
        new_files.file(&source, config.source_template()?.as_bytes())?;
    }
    manifest.add_target("bin", &binary_name, &relative_source)?;
    let problems = table_of_problems(&mut manifest).with_context(|| {
        let path = display_path(&manifest_path);
        format!("cannot change {path}: its `package.metadata.cargo-compete.bin` must be a table")
    })?;
    let line = InlineTable::from_iter([("alias", &alias), ("problem", &task.url)]);
    problems.insert(&binary_name, value(line));

    // The manifest comes last, so that a package never lists a file that is missing.
    if is_new_package {
        new_files.file(&manifest_path, manifest.text().as_bytes())?;
        new_package::join_workspace(&folder)?;
    } else {
        manifest.save()?;
    }
    new_files.keep();
    Ok(source)
}

/// The `compete.toml` that governs the contest's package, and the folder where that package is or
/// is to be.
fn config_and_package_folder(
    layout: &CompeteLayout,
    names: &ProblemNames,
) -> Result<(Arc<Config>, PathBuf)> {
    if let Some(sibling) = layout.details.iter().find(|other| other.package_name == names.package) {
        return Ok((sibling.config.clone(), sibling.binary.package.folder.clone()));
    }
    let config = Config::read(&layout.root.join(CONFIG_FILE))?;
    let folder = config.package_path(&names.contest, &names.package)?;
    Ok((Arc::new(config), folder))
}

/// An alias that the package in `folder` does not use yet: `a`, or else `a-2` and so on. `binaries`
/// are the package's `[[bin]]` tables.
fn free_alias(
    layout: &CompeteLayout,
    folder: &Path,
    binaries: &ArrayOfTables,
    names: &ProblemNames,
) -> String {
    let is_taken = |alias: &str| {
        let has_problem = layout
            .entries
            .iter()
            .any(|entry| entry.contest_contains(folder) && entry.has_letter(alias));
        let binary_name = names.binary_for(alias);
        let has_binary =
            binaries.iter().any(|bin| bin.get("name").and_then(Item::as_str) == Some(&binary_name));
        has_problem || has_binary
    };
    numbered(&names.alias, '-').find(|alias| !is_taken(alias)).expect("numbers are endless")
}

/// The manifest's `[package.metadata.cargo-compete.bin]`, which is made if it is missing. Gives `None`
/// if that key, or one on the way to it, holds something other than a table.
fn table_of_problems(manifest: &mut TomlFile) -> Option<&mut dyn TableLike> {
    let mut item = manifest.document.as_item_mut();
    for key in ["package", "metadata", "cargo-compete", "bin"] {
        // An implicit table gets no heading while it holds only other tables.
        let mut new_table = Table::new();
        new_table.set_implicit(true);
        item = item.as_table_like_mut()?.entry(key).or_insert(Item::Table(new_table));
    }
    item.as_table_like_mut()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    const CONFIG: &str = r#"
test-suite = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml"
new.path = "./{{ contest }}"

[template]
src = "fn main() {}"

[template.new]
profile = '''
[dev]
opt-level = 3

# For profiling.
[release]
debug = true
'''
dependencies = '''
# Input.
proconio = "=0.5.0"

[rand]
version = "0.8"
'''
"#;

    /// Imports problem A of the contest `abc1` into a layout at `root`.
    fn import_a_problem(root: &Path) -> Result<Imported> {
        fs::write(root.join(CONFIG_FILE), CONFIG)?;
        let task = serde_json::json!({
            "name": "A - Sum",
            "url": "https://atcoder.jp/contests/abc1/tasks/abc1_a",
            "tests": [],
        });
        import(root, &serde_json::from_value(task)?)
    }

    #[test]
    fn a_new_manifest_keeps_the_order_and_the_comments_of_its_template() {
        let root = tempfile::tempdir().unwrap();
        import_a_problem(root.path()).unwrap();
        let expected = r#"[package]
name = "abc1"
version = "0.1.0"
edition = "2018"

[package.metadata.cargo-compete.bin]
abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }

[profile.dev]
opt-level = 3

# For profiling.
[profile.release]
debug = true

[dependencies]
# Input.
proconio = "=0.5.0"

[dependencies.rand]
version = "0.8"

[dev-dependencies]

[[bin]]
name = "abc1-a"
path = "src/bin/a.rs"
"#;
        assert_eq!(fs::read_to_string(root.path().join("abc1/Cargo.toml")).unwrap(), expected);
    }

    #[test]
    fn a_manifest_whose_problems_are_not_a_table_is_refused() {
        let root = tempfile::tempdir().unwrap();
        let package = root.path().join("abc1");
        fs::create_dir(&package).unwrap();
        let manifest = "[package]\nname = \"abc1\"\nmetadata.cargo-compete.bin = []\n";
        fs::write(package.join("Cargo.toml"), manifest).unwrap();

        let error = import_a_problem(root.path()).err().unwrap();
        assert!(error.to_string().contains("must be a table"), "{error}");
        assert_eq!(fs::read_to_string(package.join("Cargo.toml")).unwrap(), manifest);
        assert!(!package.join("src").exists());
    }
}
