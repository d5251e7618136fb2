//! The one account of everything that a build depends on.
//!
//! | what | how we learn of it |
//! |---|---|
//! | The command, with the user's flags | It names the build's entry in the cache. |
//! | The compiler's version, and for C and C++ what wrappers and the environment add | The compiler describes itself. |
//! | Every file that it read, the system's headers too | It lists them in a makefile rule. |
//! | The variables that Rust's `env!` read | They are in the same list. |
//! | Crates, object files, files of flags and a wrapper script | The command names them. |
//! | Headers that it looked for and did not find | We look for each included name in each folder of its search path. |
//!
//! The last row matters when a header is created: it may hide another of the same name, or change
//! what `__has_include` says.

use super::headers::Includes;
use super::recipe::{Language, Recipe};
use crate::files::{digest, makefile_prerequisites, time_of_change};
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A larger file, such as a precompiled header, is known by its time and length and is not read.
const MAX_BYTES_READ: u64 = 1 << 20;

pub struct Dependencies {
    pub files: Vec<PathBuf>,
    /// It changes when anything in the account does.
    pub digest: String,
}

impl Dependencies {
    /// Takes the account now, for the build whose compiler wrote `listing`. There is none if the
    /// listing is empty, or if it or a file in it cannot be read.
    pub fn read(recipe: &Recipe, listing: &Path) -> Option<Self> {
        let listing = fs::read_to_string(listing).ok()?;
        let mut files = makefile_prerequisites(&listing);
        if files.is_empty() {
            return None;
        }
        files.extend(recipe.named_files.iter().cloned());

        let mut versions = BTreeMap::new();
        let mut includes = Includes::default();
        for path in files {
            // A compiler lists a file in the current folder by its bare name, which has no folder.
            let path = std::path::absolute(path).ok()?;
            let (version, contents) = read_version(&path)?;
            if recipe.language != Language::Rust {
                includes.add(&path, &contents);
            }
            versions.insert(path.into_os_string(), version);
        }
        for path in includes.existing_files(&search_path(&recipe.compiler_description)) {
            if let Entry::Vacant(unread) = versions.entry(path.clone().into_os_string()) {
                unread.insert(read_version(&path)?.0);
            }
        }
        let variables: Vec<_> = variable_names(&listing).map(std::env::var_os).collect();
        let digest = digest((&recipe.compiler_description, &versions, variables));
        Some(Self { files: versions.into_keys().map(PathBuf::from).collect(), digest })
    }

    /// Whether a file was saved between `start` and now. The compiler may then have read it before
    /// the save, while the digest is of what it holds afterwards.
    pub fn have_changed_since(&self, start: SystemTime) -> bool {
        self.files.iter().any(|path| {
            let time = time_of_change(path);
            // A time in the future comes from a wrong clock, and not from a save.
            time.is_none_or(|time| start <= time && time <= SystemTime::now())
        })
    }
}

/// A digest of the file, which is another after any edit, and its contents unless it is large.
fn read_version(path: &Path) -> Option<(String, Vec<u8>)> {
    let metadata = path.metadata().ok()?;
    if metadata.len() > MAX_BYTES_READ {
        return Some((digest((metadata.len(), time_of_change(path)?)), Vec::new()));
    }
    let contents = fs::read(path).ok()?;
    Some((digest(&contents), contents))
}

/// Where a C or C++ compiler looks for headers. GCC and Clang both list the folders one a line,
/// each after one space.
fn search_path(compiler_description: &str) -> Vec<PathBuf> {
    let indented = compiler_description.lines().filter_map(|line| line.strip_prefix(' '));
    indented.map(PathBuf::from).filter(|path| path.is_dir()).collect()
}

/// From rustc's lines of the form `# env-dep:NAME=VALUE`.
fn variable_names(listing: &str) -> impl Iterator<Item = &str> {
    let settings = listing.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    settings.filter_map(|setting| setting.split('=').next())
}
