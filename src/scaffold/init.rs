//! Makes a workspace with no problems.

use crate::edit::NewFiles;
use crate::programs::starter;
use crate::text::display_path;
use crate::workspace::MANIFEST;
use anyhow::{Result, ensure};
use std::path::Path;

/// The files that are the same in every new workspace. [`starter`] has the others.
const FILES: [(&str, &str); 5] = [
    (".gitignore", "/target\n"),
    ("README.md", include_str!("init/README.md.in")),
    // Resolver 3 would need cargo 1.84, and a workspace should work with 1.70.
    ("Cargo.toml", "[workspace]\nmembers = [\"problems\"]\nresolver = \"2\"\n"),
    // Git keeps no empty folder.
    ("testdata/.gitkeep", ""),
    ("problems/.template/main.rs", super::template::STANDARD_MAIN),
];

/// Makes a workspace in `root`, which must be missing or hold nothing but `.git`.
pub fn init(root: &Path) -> Result<()> {
    if let Ok(entries) = root.read_dir() {
        let is_empty = entries.flatten().all(|entry| entry.file_name() == ".git");
        ensure!(is_empty, "{} is not empty: name a new folder", display_path(root));
    }
    let mut made = NewFiles::default();
    for (path, text) in FILES {
        made.file(&root.join(path), text.as_bytes())?;
    }
    // Cargo mixes up packages of one name that share a target folder, so each gets a random suffix.
    let suffix = format!("{:08x}", fastrand::u32(..));
    made.file(&root.join("Cargo.lock"), starter::lock_file(&suffix).as_bytes())?;
    for (path, text) in starter::sources(&suffix) {
        made.file(&root.join("problems").join(path), text.as_bytes())?;
    }
    // The manifest comes last, since it is what makes the folder a workspace.
    made.file(&root.join(MANIFEST), starter::manifest(&suffix).as_bytes())?;
    made.keep();
    Ok(())
}
