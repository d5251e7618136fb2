//! `compete.toml`: where the suites are, and what a new package is made of.

use super::manifest::Origin;
use super::template::Template;
use crate::cargo::CargoPackage;
use crate::files::{parse_toml, read_text};
use crate::text::shown;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_edit::{DocumentMut, Item, Table};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Config {
    #[serde(skip)]
    path: PathBuf,
    test_suite: Template,
    template: Option<Templates>,
    #[serde(default)]
    new: New,
}

#[derive(Deserialize)]
struct Templates {
    src: String,
    #[serde(default)]
    new: PackageTemplate,
}

/// The tables are TOML in strings.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct PackageTemplate {
    pub edition: Option<String>,
    pub profile: String,
    pub dependencies: String,
    pub dev_dependencies: String,
    /// From the folder of `compete.toml` to that of the package.
    pub copy_files: BTreeMap<PathBuf, PathBuf>,
}

#[derive(Default, Deserialize)]
struct New {
    path: Option<Template>,
    /// What older versions have in the place of `[template]`.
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

#[derive(Deserialize)]
struct InlineOrFile {
    content: Option<String>,
    path: Option<PathBuf>,
}

/// Reads each `compete.toml` once, however many packages name it.
#[derive(Default)]
pub struct Configs(HashMap<PathBuf, Arc<Config>>);

impl Configs {
    pub fn get(&mut self, path: &Path) -> Result<Arc<Config>> {
        let path = dunce::canonicalize(path).unwrap_or(path.to_owned());
        if !self.0.contains_key(&path) {
            self.0.insert(path.clone(), Arc::new(Config::read(&path)?));
        }
        Ok(self.0[&path].clone())
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), ..parse_toml(path, &read_text(path)?)? })
    }

    /// A path in the file, which starts from the file's folder.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.path.with_file_name("").join(path).components().collect()
    }

    pub fn suite_path(
        &self,
        package: &CargoPackage,
        name: &str,
        alias: &str,
        origin: &Origin,
    ) -> Result<PathBuf> {
        let variables = liquid::object!({
            "manifest_dir": package.folder.to_string_lossy(),
            "contest": origin.url.as_deref().and_then(contest_in).or(origin.contest.as_deref()),
            "bin_name": name,
            "bin_alias": alias,
            "problem": alias,
        });
        let rendered = self.test_suite.render(&variables);
        let mut path = PathBuf::from(
            rendered.with_context(|| format!("{}: `test-suite`", shown(&self.path)))?,
        );
        if path.is_relative() {
            path = package.workspace_root().unwrap_or(package.folder.clone()).join(path);
        }
        Ok(path.components().collect())
    }

    /// The folder of a new contest's package.
    pub fn package_path(&self, contest: &str, package_name: &str) -> Result<PathBuf> {
        let place = || format!("{}: `path` under [new]", shown(&self.path));
        let template =
            self.new.path.as_ref().with_context(|| {
                format!("{} is missing, so a new package has no place", place())
            })?;
        let variables = liquid::object!({ "contest": contest, "package_name": package_name });
        Ok(self.resolve(template.render(&variables).with_context(place)?))
    }

    /// The text of a new solution.
    pub fn source_template(&self) -> Result<String> {
        match (&self.template, &self.new.template) {
            (Some(template), _) => Ok(template.src.clone()),
            (None, Some(old)) => self.text_of(&old.src),
            (None, None) => anyhow::bail!("{} has no [template]", shown(&self.path)),
        }
    }

    pub fn package_template(&self) -> Result<PackageTemplate> {
        let old = match (&self.template, &self.new.template) {
            (Some(template), _) => return Ok(template.new.clone()),
            (None, Some(old)) => old,
            (None, None) => return Ok(PackageTemplate::default()),
        };
        let mut dependencies = self.text_of(&old.dependencies)?;
        // A file is a whole manifest.
        if old.dependencies.content.is_none() {
            let manifest = self.table("dependencies", &dependencies)?;
            let table = manifest.get("dependencies").and_then(Item::as_table).cloned();
            dependencies = DocumentMut::from(table.unwrap_or_default()).to_string();
        }
        Ok(PackageTemplate {
            profile: old.profile.clone(),
            dependencies,
            copy_files: old.lockfile.iter().map(|it| (it.clone(), "Cargo.lock".into())).collect(),
            ..PackageTemplate::default()
        })
    }

    /// The table that the string of `key` holds.
    pub fn table(&self, key: &str, text: &str) -> Result<Table> {
        let document = text.parse::<DocumentMut>();
        Ok(document
            .with_context(|| format!("{}: `{key}` is not TOML", shown(&self.path)))?
            .into_table())
    }

    fn text_of(&self, given: &InlineOrFile) -> Result<String> {
        match (&given.content, &given.path) {
            (None, Some(path)) => read_text(&self.resolve(path)),
            (content, _) => Ok(content.clone().unwrap_or_default()),
        }
    }
}

/// cargo-compete knows the contest only in the addresses of AtCoder and Codeforces.
fn contest_in(url: &str) -> Option<&str> {
    let (_, rest) = url
        .split_once("://atcoder.jp/contests/")
        .or(url.split_once("://codeforces.com/contest/"))?;
    rest.split('/').next()
}
