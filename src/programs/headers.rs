//! Finds every header that an `#include` could stand for, and not only the one that the compiler
//! chose. When a new header appears, that list changes, and so the source is compiled again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The header names that some files include.
#[derive(Default)]
pub struct Includes {
    /// Each name is looked for along the search path.
    names: BTreeSet<String>,
    /// A name in quotes is also looked for beside the file that includes it.
    beside_includer: BTreeSet<PathBuf>,
}

impl Includes {
    /// Notes the names in `#include <a>`, `#include "a"` and `__has_include(<a>)`. This is a plain
    /// search of the text, since an extra name, as from a comment, does no harm.
    pub fn add(&mut self, file: &Path, contents: &[u8]) {
        for start in memchr::memmem::find_iter(contents, "include") {
            let rest = &contents[start + "include".len()..];
            // GCC and Clang also have `#include_next`.
            let rest = rest.strip_prefix(b"_next").unwrap_or(rest);
            let Some(at) = rest.iter().position(|byte| !b" \t(".contains(byte)) else { continue };
            let opening = rest[at];
            if opening != b'<' && opening != b'"' {
                continue;
            }
            let name = rest[at + 1..].split(|byte| b">\"\n".contains(byte)).next();
            let name = String::from_utf8_lossy(name.unwrap_or_default()).into_owned();
            if opening == b'"' {
                self.beside_includer.insert(file.with_file_name(&name));
            }
            self.names.insert(name);
        }
    }

    /// Every existing file that one of the includes could stand for.
    pub fn existing_files(&self, search_path: &[PathBuf]) -> Vec<PathBuf> {
        let mut candidates = Vec::from_iter(self.beside_includer.iter().cloned());
        for folder in search_path {
            candidates.extend(self.names.iter().map(|name| folder.join(name)));
        }

        // `bits/stdc++.h` leads to thousands of candidates, and few of them exist. Listing each
        // folder once is several times quicker than asking for each of them.
        let mut names_by_folder = BTreeMap::new();
        let mut existing = Vec::new();
        for path in &candidates {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { continue };
            let present =
                names_by_folder.entry(folder.as_os_str()).or_insert_with(|| names_in(folder));
            let name = name.to_string_lossy();
            // GCC takes the precompiled `NAME.gch` in place of the header `NAME`, and then names
            // neither in its makefile rules.
            for name in [name.to_string(), format!("{name}.gch")] {
                if present.contains(&name.to_lowercase()) && folder.join(&name).is_file() {
                    existing.push(folder.join(name));
                }
            }
        }
        existing
    }
}

/// The names of all that `folder` holds. They are in lower case, since some file systems ignore case.
fn names_in(folder: &Path) -> BTreeSet<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect()
}
