//! Reads `compete.toml`, which says where the suites are, and what a new package is made of.

use super::manifest::ListedProblem;
use super::template::Template;
use crate::files::{parse_toml, read_text};
use crate::layout::tidy_path;
use crate::text::display_path;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_edit::{DocumentMut, Item, Table};

/// The keys of `compete.toml` that we use.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Config {
    /// Where the file itself is.
    #[serde(skip)]
    path: PathBuf,
    /// The path of a problem's suite.
    test_suite: Template,
    template: Option<TemplateTable>,
    #[serde(default)]
    new: NewTable,
}

/// The table `[template]`.
#[derive(Deserialize)]
struct TemplateTable {
    /// The text of a new solution.
    src: String,
    #[serde(default)]
    new: PackageTemplate,
}

/// The table `[template.new]`. Its `profile` and both kinds of dependencies are strings of TOML, each
/// with the contents of that table of a new manifest.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct PackageTemplate {
    pub edition: Option<String>,
    pub profile: String,
    pub dependencies: String,
    pub dev_dependencies: String,
    /// The files to copy. A key is a path from the folder of `compete.toml`, and its value is a path
    /// from the new package's folder.
    pub copy_files: BTreeMap<PathBuf, PathBuf>,
}

/// The table `[new]`.
#[derive(Default, Deserialize)]
struct NewTable {
    /// The folder of a new contest's package.
    path: Option<Template>,
    /// What older versions of cargo-compete have in place of `[template]`.
    template: Option<OldTemplate>,
}

#[derive(Deserialize)]
struct OldTemplate {
    lockfile: Option<PathBuf>,
    #[serde(default)]
    profile: String,
    dependencies: InlineOrFile,
    src: InlineOrFile,
}

/// A text that is either given in `compete.toml` itself, or is in a file that it names.
#[derive(Deserialize)]
struct InlineOrFile {
    content: Option<String>,
    path: Option<PathBuf>,
}

/// Reads each `compete.toml` once, however many packages name it.
#[derive(Default)]
pub struct ConfigCache {
    by_path: HashMap<PathBuf, Arc<Config>>,
}

impl ConfigCache {
    pub fn get(&mut self, path: &Path) -> Result<Arc<Config>> {
        let path = dunce::canonicalize(path).unwrap_or(path.to_owned());
        if !self.by_path.contains_key(&path) {
            self.by_path.insert(path.clone(), Arc::new(Config::read(&path)?));
        }
        Ok(self.by_path[&path].clone())
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), ..parse_toml(path, &read_text(path)?)? })
    }

    /// The full form of a path in `compete.toml`, where paths start from that file's folder.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        tidy_path(&self.path.with_file_name("").join(path))
    }

    /// Fills in `test-suite` for one problem, with the variables that cargo-compete offers there.
    pub fn suite_path(&self, problem: &ListedProblem) -> Result<PathBuf> {
        let ListedProblem { binary, alias, origin, .. } = problem;
        let variables = liquid::object!({
            "manifest_dir": binary.package.folder.to_string_lossy(),
            "contest": origin.url.as_deref().and_then(contest_in_url).or(origin.contest.as_deref()),
            "bin_name": binary.name,
            "bin_alias": alias,
            "problem": alias,
        });
        let rendered = self.test_suite.render(&variables);
        let rendered =
            rendered.with_context(|| format!("{}: `test-suite`", display_path(&self.path)))?;
        let mut path = PathBuf::from(rendered);
        if path.is_relative() {
            path = binary.package.workspace_root_or_own_folder().join(path);
        }
        Ok(tidy_path(&path))
    }

    /// The folder of a new contest's package.
    pub fn package_path(&self, contest: &str, package_name: &str) -> Result<PathBuf> {
        let key = format!("{}: `path` under [new]", display_path(&self.path));
        let Some(template) = &self.new.path else {
            bail!("{key} is missing: add it to say where a new contest's package goes");
        };
        let variables = liquid::object!({ "contest": contest, "package_name": package_name });
        Ok(self.resolve(template.render(&variables).context(key)?))
    }

    /// The text of a new solution.
    pub fn source_template(&self) -> Result<String> {
        match (&self.template, &self.new.template) {
            (Some(template), _) => Ok(template.src.clone()),
            (None, Some(old)) => self.text_of(&old.src),
            (None, None) => bail!("{} has no [template]", display_path(&self.path)),
        }
    }

    /// What a new package is made of.
    pub fn package_template(&self) -> Result<PackageTemplate> {
        match (&self.template, &self.new.template) {
            (Some(template), _) => Ok(template.new.clone()),
            (None, Some(old)) => self.convert_old_template(old),
            (None, None) => Ok(PackageTemplate::default()),
        }
    }

    fn convert_old_template(&self, old: &OldTemplate) -> Result<PackageTemplate> {
        let mut dependencies = self.text_of(&old.dependencies)?;
        // Inline dependencies are just the lines of their table, but a file is a whole manifest.
        if old.dependencies.content.is_none() {
            let manifest = self.parse_table("dependencies", &dependencies)?;
            let table = manifest.get("dependencies").and_then(Item::as_table).cloned();
            dependencies = DocumentMut::from(table.unwrap_or_default()).to_string();
        }
        let mut copy_files = BTreeMap::new();
        if let Some(lock_file) = &old.lockfile {
            copy_files.insert(lock_file.clone(), "Cargo.lock".into());
        }
        Ok(PackageTemplate {
            profile: old.profile.clone(),
            dependencies,
            copy_files,
            ..PackageTemplate::default()
        })
    }

    /// Parses a string of TOML. `key` is where `compete.toml` has that string, for the error message.
    pub fn parse_table(&self, key: &str, text: &str) -> Result<Table> {
        let document: DocumentMut = text
            .parse()
            .with_context(|| format!("{}: `{key}` is not TOML", display_path(&self.path)))?;
        Ok(document.into_table())
    }

    fn text_of(&self, given: &InlineOrFile) -> Result<String> {
        match (&given.content, &given.path) {
            (None, Some(path)) => read_text(&self.resolve(path)),
            (content, _) => Ok(content.clone().unwrap_or_default()),
        }
    }
}

/// The contest in a problem's address. Like cargo-compete, this knows only AtCoder and Codeforces.
fn contest_in_url(url: &str) -> Option<&str> {
    let (_, rest) = url
        .split_once("://atcoder.jp/contests/")
        .or(url.split_once("://codeforces.com/contest/"))?;
    rest.split('/').next()
}
