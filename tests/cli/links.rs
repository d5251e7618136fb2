//! The manual's links lead to files and headings that exist, and so do the code's pointers to it.

use crate::support::root;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

fn files_with_extension(places: &[&str], extension: &str) -> Vec<PathBuf> {
    let entries = places.iter().flat_map(|place| WalkDir::new(root().join(place)));
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

/// A page without its blocks of code, in which `#` and `](` mean other things.
fn prose_of(page: &Path) -> String {
    read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub gives a heading, such as `a-cargo-package`.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    prose_of(page).lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut links = 0;
    let mut broken = Vec::new();
    for page in files_with_extension(&["README.md", "CHANGELOG.md", "docs", "problems"], "md") {
        for rest in prose_of(&page).split("](").skip(1) {
            let link = rest.split_once(')').unwrap().0;
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&target, anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 100, "only {links} links were found");
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_page_that_the_code_names_exists() {
    let mut mentions = 0;
    for source in files_with_extension(&["src", "problems"], "rs") {
        for rest in read_to_string(&source).unwrap().split("`docs/").skip(1) {
            let page = rest.split_once('`').unwrap().0;
            assert!(root().join("docs").join(page).exists(), "{}: docs/{page}", source.display());
            mentions += 1;
        }
    }
    assert!(mentions > 0);
}
