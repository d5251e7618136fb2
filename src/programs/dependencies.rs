//! Lists everything that the build of a source depends on, so that the cache can tell when to
//! compile it again.
//!
//! | what | how we learn of it |
//! |---|---|
//! | The command, with the user's flags | Another command gets another entry in the cache. |
//! | The compiler's version, and for C and C++ what wrappers and the environment add | The compiler describes itself. |
//! | Every file that the compiler read, the system's headers too | The compiler names them in makefile rules. |
//! | The variables that Rust's `env!` read | rustc names them in comments beside those rules. |
//! | Crates, object files, files of flags and a wrapper script | The command names them. |
//! | Headers that the compiler looked for and did not find | We look for each included name in each folder of its search path. |
//!
//! The last row matters when a header is created: it may hide another of the same name, or change
//! what `__has_include` says.

use super::headers::Includes;
use super::language::CompiledLanguage;
use super::recipe::Recipe;
use crate::files::{digest, makefile_prerequisites, time_of_change};
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A larger file, such as a precompiled header, is known by its time and length and is not read.
const MAX_BYTES_READ: u64 = 1 << 20;

pub struct Dependencies {
    pub files: Vec<PathBuf>,
    /// Changes when any of the files, the variables or the compiler does.
    pub digest: String,
}

impl Dependencies {
    /// The present state of what a build depends on. `makefile` has the rules that its compiler
    /// wrote. Gives `None` if there are no rules, or if a file cannot be read.
    pub fn read(recipe: &Recipe, makefile: &Path) -> Option<Self> {
        let rules = fs::read_to_string(makefile).ok()?;
        let mut files = makefile_prerequisites(&rules);
        if files.is_empty() {
            return None;
        }
        files.extend(recipe.named_files.iter().cloned());

        let mut file_digests = BTreeMap::new();
        let mut includes = Includes::default();
        for path in files {
            // A compiler lists a file in the current folder by its bare name. We need its folder
            // too, to look for headers beside it.
            let path = std::path::absolute(path).ok()?;
            let file = FileState::read(&path)?;
            if matches!(recipe.language, CompiledLanguage::C | CompiledLanguage::Cpp) {
                includes.add(&path, &file.contents);
            }
            file_digests.insert(path.into_os_string(), file.digest);
        }
        for path in includes.existing_files(&search_path(&recipe.compiler.description)) {
            if let Entry::Vacant(unread) = file_digests.entry(path.clone().into_os_string()) {
                unread.insert(FileState::read(&path)?.digest);
            }
        }
        let variables: Vec<_> = variable_names(&rules).map(std::env::var_os).collect();
        let digest = digest((&recipe.compiler.description, &file_digests, variables));
        Some(Self { files: file_digests.into_keys().map(PathBuf::from).collect(), digest })
    }

    /// Whether a file was saved between `start` and now. If so, the compiler may have read the old
    /// contents while the digest is of the new ones, so the digest must not be kept.
    pub fn have_changed_since(&self, start: SystemTime) -> bool {
        self.files.iter().any(|path| {
            let Some(time) = time_of_change(path) else { return true };
            // A time in the future comes from a wrong clock, and not from a save.
            start <= time && time <= SystemTime::now()
        })
    }
}

struct FileState {
    /// Changes with any edit of the file.
    digest: String,
    /// Empty if the file is larger than [`MAX_BYTES_READ`].
    contents: Vec<u8>,
}

impl FileState {
    fn read(path: &Path) -> Option<Self> {
        let length = path.metadata().ok()?.len();
        if length > MAX_BYTES_READ {
            let digest = digest((length, time_of_change(path)?));
            return Some(Self { digest, contents: Vec::new() });
        }
        let contents = fs::read(path).ok()?;
        Some(Self { digest: digest(&contents), contents })
    }
}

/// Where a C or C++ compiler looks for headers. GCC and Clang both list the folders one a line,
/// each after one space.
fn search_path(compiler_description: &str) -> Vec<PathBuf> {
    let indented = compiler_description.lines().filter_map(|line| line.strip_prefix(' '));
    indented.map(PathBuf::from).filter(|path| path.is_dir()).collect()
}

/// The variables that `env!` has read, from rustc's lines of the form `# env-dep:NAME=VALUE`.
fn variable_names(rules: &str) -> impl Iterator<Item = &str> {
    let settings = rules.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    settings.filter_map(|setting| setting.split('=').next())
}
