//! Checks that the bundler's stages give the texts that `docs/bundler.md` shows for them.

use super::{TestCrates, print};
use crate::bundle::items::ItemSet;
use crate::bundle::mark::{UnreachedBodies, unpruned_items};
use crate::bundle::resolve::Resolver;

/// The page's code block that has this title.
fn block(title: &str) -> String {
    let page = crate::files::read_text("docs/bundler.md".as_ref()).unwrap();
    let (_, rest) = page.split_once(&format!(" title=\"{title}\"\n")).expect(title);
    rest.split("```").next().unwrap().to_owned()
}

/// Asserts that `text` matches the code block with this title, in which a line of `...` stands
/// for any text.
#[track_caller]
fn assert_shown(title: &str, text: &str) {
    let shown = block(title);
    let mut rest = text;
    for part in shown.split("...\n") {
        (_, rest) = rest.split_once(part).unwrap_or_else(|| panic!("no\n{part}\nin\n{text}"));
    }
}

#[test]
fn each_stage_gives_the_text_that_is_shown() {
    let crates = TestCrates::new(&block("main/root.rs"), &block("lib/root.rs"))
        .with_file("main/input.rs", &block("main/input.rs"))
        .for_edition(2024);
    assert_eq!(&*crates.settled(crates.graph.solution).unwrap(), block("settled"));

    let (sources, kept) = crates.reached().unwrap();
    let reached =
        sources.items.iter().filter(|(id, item)| kept.contains(id) && !item.name.is_empty());
    let names: Vec<_> = reached.map(|(_, item)| item.name.as_str()).collect();
    assert_eq!(names.join(" "), block("reached").trim_end());

    let resolver = Resolver::new(&sources);
    let unpruned = unpruned_items(&resolver, &kept, UnreachedBodies::Emptied, &ItemSet::new());
    assert_shown("unpruned", &print(&sources, &unpruned, &[]));
    assert_shown("bundle", &print(&sources, &kept, &[]));
}
