//! The line that credits a bundled crate.

use super::manifest::Manifest;
use crate::files::{entries, name_of, read_text};
use crate::text::printable;
use std::path::Path;

pub fn of(manifest: &Manifest, root: &Path) -> String {
    let facts = &manifest.facts;
    let parts = [
        Some(format!("{} {}", facts.name, facts.version)),
        copyright(&manifest.folder(), root),
        facts.license.as_ref().map(|license| format!("Licence: {license}")),
        facts.repository.clone(),
    ];
    // It goes into a comment, which a line break would end.
    printable(parts.into_iter().flatten().collect::<Vec<_>>().join(". ").as_bytes(), usize::MAX)
}

/// The copyright lines at the top of a licence in `folder`, or of the crate's first file.
fn copyright(folder: &Path, root: &Path) -> Option<String> {
    let mut files = entries(folder).ok()?;
    files.retain(|path| {
        let name = name_of(path).to_uppercase();
        ["LICENSE", "LICENCE", "COPYING"].iter().any(|start| name.starts_with(start))
    });
    files.iter().map(|path| &**path).chain([root]).find_map(|path| {
        let text = read_text(path).ok()?;
        let lines = text.lines().take(5).map(|line| line.trim_start_matches(['/', ' ']));
        let lines: Vec<_> = lines.filter(|line| line.starts_with("Copyright")).collect();
        (!lines.is_empty()).then(|| lines.join(". "))
    })
}
