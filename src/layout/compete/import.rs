//! Writes for a task what `cargo compete new` would have written.

use super::config::Config;
use super::suite::Suite;
use super::{CONFIG_FILE, CompeteLayout};
use crate::cargo::CargoPackage;
use crate::cases::CaseStore;
use crate::edit::{EditLock, NewFiles, TomlFile};
use crate::files::numbered;
use crate::import::{Imported, Samples, Task, add_samples, is_same_problem, slug};
use crate::judges::WebPage;
use crate::layout::{Entry, Layout};
use crate::settings::Settings;
use crate::text::shown;
use anyhow::{Context, Result};
use globset::GlobBuilder;
use heck::ToKebabCase;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

/// The package of the problems that belong to no contest.
const NO_CONTEST: &str = "problems";
/// What cargo-compete takes where the template names none.
const DEFAULT_EDITION: &str = "2018";

pub fn import(root: &Path, task: &Task) -> Result<Imported> {
    let _lock = EditLock::take(root)?;
    let mut layout = CompeteLayout::open(root)?;
    let judges = layout.judges.clone();
    let page = judges.page(&task.url, &task.name);
    let names = Names::of(task, &page);
    let mut made = NewFiles::default();

    let known = find_again(&layout, task, &page, &names).map(|entry| entry.source.clone());
    let source = match &known {
        Some(source) => source.clone(),
        None => {
            let source = add_problem(&layout, task, &names)?;
            layout = CompeteLayout::open(root)?;
            source
        }
    };
    let entry = layout.entries.iter().find(|entry| entry.source == source);
    let entry = entry.with_context(|| {
        format!("{} was made, and lies outside the folder of {CONFIG_FILE}", shown(&source))
    })?;

    let path = &layout.details[entry.index].suite;
    let suite = Suite::read(path, Some(&task.url))?;
    let mut samples = Samples::default();
    if !suite.exists() {
        made.file(path, Suite::text_for(path, task)?.as_bytes())?;
        if !task.interactive {
            made.folder(&entry.folder.join("in"))?;
            made.folder(&entry.folder.join("out"))?;
            samples.added = task.tests.len();
        }
        // A suite has no key for the files that a solution must use.
        let Settings { input_file, output_file, .. } = task.settings(None);
        let files = Settings { input_file, output_file, ..Settings::default() };
        let config = entry.folder.join("problem.toml");
        if files.has_files() && !config.exists() {
            made.file(&config, toml::to_string(&files)?.as_bytes())?;
        }
    } else if !task.interactive {
        samples = add_samples(task, &mut suite.writer()?)?;
    }
    made.keep();

    let mut choices = task.choices(page.judge)?;
    choices.retain(|key, _| !["compare", "ignore_case"].contains(&key));
    Ok(Imported {
        name: entry.name.clone(),
        place: shown(&source),
        choices: known.is_none().then_some(choices),
        dialogues: None,
        samples,
    })
}

/// What cargo-compete would call a problem. Each name is safe in a path and in a manifest.
struct Names {
    contest: String,
    package: String,
    alias: String,
}

impl Names {
    fn of(task: &Task, page: &WebPage) -> Self {
        let is_plain = |id: &&String| {
            id.starts_with(|c: char| c.is_ascii_alphanumeric())
                && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        };
        let (contest, alias) = match (page.contest.as_ref().filter(is_plain), &page.letter) {
            (Some(contest), Some(letter)) => (contest.clone(), slug(letter)),
            _ => (NO_CONTEST.to_owned(), slug(page.name.as_ref().unwrap_or(&task.name))),
        };
        let start = if contest.starts_with(|c: char| c.is_ascii_digit()) { "contest" } else { "" };
        Self { package: format!("{start}{contest}"), contest, alias: alias.to_kebab_case() }
    }
}

fn find_again<'a>(
    layout: &'a CompeteLayout,
    task: &Task,
    page: &WebPage,
    names: &Names,
) -> Option<&'a Entry> {
    layout.entries.iter().find(|entry| {
        let provenance = layout.provenance(entry);
        // Old manifests have no address, or one with a gap that the user was meant to fill.
        if provenance.url.as_ref().is_none_or(|url| url.contains("FIXME")) {
            return layout.details[entry.index].package_name == names.package
                && entry.has_letter(&names.alias);
        }
        is_same_problem(&layout.judges, &entry.name, &provenance, task, page)
    })
}

/// Adds a binary to the contest's package, which is made if need be. Gives the binary's source.
fn add_problem(layout: &CompeteLayout, task: &Task, names: &Names) -> Result<PathBuf> {
    let (config, folder) = match layout.details.iter().find(|it| it.package_name == names.package) {
        Some(details) => (details.config.clone(), details.binary.package.folder.clone()),
        None => {
            let config = Config::read(&layout.root.join(CONFIG_FILE))?;
            let folder = config.package_path(&names.contest, &names.package)?;
            (config.into(), folder)
        }
    };
    let path = folder.join("Cargo.toml");
    let is_new = !path.exists();
    let mut made = NewFiles::default();
    let mut manifest = match is_new {
        true => new_package(&config, &folder, &names.package, &mut made)?,
        false => TomlFile::read(&path)?,
    };

    let name_of = |alias: &str| format!("{}-{alias}", names.package);
    let declared = manifest.entries("bin")?;
    let is_free = |alias: &String| {
        let is_listed =
            layout.entries.iter().any(|it| it.contest_holds(&folder) && it.has_letter(alias));
        let is_declared = declared
            .iter()
            .any(|bin| bin.get("name").and_then(Item::as_str) == Some(&name_of(alias)));
        !is_listed && !is_declared
    };
    let alias = numbered(&names.alias, '-').find(is_free).expect("numbers are endless");
    let name = name_of(&alias);
    let relative = format!("src/bin/{alias}.rs");
    let source: PathBuf = folder.join(&relative).components().collect();
    if !source.exists() {
        made.file(&source, config.source_template()?.as_bytes())?;
    }
    manifest.add_target("bin", &name, &relative)?;
    let mut table = manifest.document.as_item_mut();
    for key in ["package", "metadata", "cargo-compete", "bin"] {
        let mut missing = Table::new();
        missing.set_implicit(true);
        let parent =
            table.as_table_like_mut().with_context(|| format!("cannot change {}", shown(&path)))?;
        table = parent.entry(key).or_insert(Item::Table(missing));
    }
    table[&name] = value(InlineTable::from_iter([("alias", &alias), ("problem", &task.url)]));

    // The manifest comes last, so that a package never lists a file that is missing.
    if is_new {
        made.file(&path, manifest.text().as_bytes())?;
        join_workspace(&folder)?;
    } else {
        manifest.save()?;
    }
    made.keep();
    Ok(source)
}

/// Copies the template's files to `folder`, and gives a manifest that has no binary yet.
fn new_package(
    config: &Config,
    folder: &Path,
    name: &str,
    made: &mut NewFiles,
) -> Result<TomlFile> {
    let template = config.package_template()?;
    for (from, to) in &template.copy_files {
        let from = config.resolve(from);
        let contents = fs::read(&from).with_context(|| format!("cannot read {}", shown(&from)))?;
        if !folder.join(to).exists() {
            made.file(&folder.join(to), &contents)?;
        }
    }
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
        let mut table = config.table(key, lines)?;
        table.set_implicit(key == "profile");
        let part = DocumentMut::from(Table::from_iter([(key, Item::Table(table))]));
        text += &format!("\n{}", part.to_string().trim_start());
    }
    TomlFile::parse(&folder.join("Cargo.toml"), &text.replace("\n\n\n", "\n\n"))
}

/// Cargo refuses a package that lies in a workspace and is not among its members.
fn join_workspace(folder: &Path) -> Result<()> {
    let Some(root) = CargoPackage::in_folder(folder).workspace_root() else { return Ok(()) };
    let member = folder.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
    let mut manifest = TomlFile::read(&root.join("Cargo.toml"))?;
    let members = manifest.document["workspace"]["members"].or_insert(value(Array::new()));
    let members = members.as_array_mut().context("the workspace's `members` is no list")?;
    let covers = |pattern: &str| {
        let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        glob.is_ok_and(|glob| glob.compile_matcher().is_match(&member))
    };
    if members.iter().filter_map(|it| it.as_str()).any(covers) {
        return Ok(());
    }
    // In a list with a line for each member, the new one gets a line too.
    let prefix = members.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    match prefix
        .and_then(|prefix| prefix.rsplit_once('\n'))
        .map(|(_, indent)| format!("\n{indent}"))
    {
        Some(prefix) => {
            members.push_formatted(toml_edit::Value::from(&member).decorated(prefix, ""))
        }
        None => members.push(&member),
    }
    manifest.save()
}
