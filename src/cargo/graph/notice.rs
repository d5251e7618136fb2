//! The line that credits a bundled crate.

use super::manifest::Manifest;
use crate::files::{entries, name_of, read_text};
use crate::text::printable;
use std::path::Path;

/// How many lines at the top of a file are searched for a copyright.
const HEADER_LINES: usize = 5;

/// For example: `a 1.0.0. Copyright 2020 B. Licence: MIT. https://example.com/a`. `root` is the
/// crate's first source.
pub fn of(manifest: &Manifest, root: &Path) -> String {
    let package = &manifest.package;
    let parts = [
        Some(format!("{} {}", package.name, package.version)),
        copyright(&manifest.folder(), root),
        package.license.as_ref().map(|license| format!("Licence: {license}")),
        package.repository.clone(),
    ];
    let notice = parts.into_iter().flatten().collect::<Vec<_>>().join(". ");
    // The notice goes into a comment, which a line break would end.
    printable(notice.as_bytes(), usize::MAX)
}

/// The copyright lines at the top of a licence file in `folder`, or else of `root`.
fn copyright(folder: &Path, root: &Path) -> Option<String> {
    let mut files = entries(folder).ok()?;
    files.retain(|path| is_licence_file(path));
    files.push(root.to_owned());
    files.iter().find_map(|path| copyright_in(path))
}

fn is_licence_file(path: &Path) -> bool {
    let name = name_of(path).to_uppercase();
    ["LICENSE", "LICENCE", "COPYING"].iter().any(|prefix| name.starts_with(prefix))
}

fn copyright_in(file: &Path) -> Option<String> {
    let text = read_text(file).ok()?;
    let header = text.lines().take(HEADER_LINES).map(|line| line.trim_start_matches(['/', ' ']));
    let lines: Vec<_> = header.filter(|line| line.starts_with("Copyright")).collect();
    if lines.is_empty() { None } else { Some(lines.join(". ")) }
}
