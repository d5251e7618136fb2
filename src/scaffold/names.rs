//! What a problem may be called.

use crate::files::{entries, name_of};
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};

const MAX_NAME_LENGTH: usize = 64;

/// Names that cargo, rustc or this workspace has another use for.
const RESERVED: &str = "build deps examples incremental target src tests benches lib judge frontier frontier_judge \
    proconio itertools anyhow std core alloc test proc_macro crate self super";

pub fn is_plain(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_allowed)
        && name.len() <= MAX_NAME_LENGTH
}

/// Whether cargo, rustc or Windows has another use for this name.
pub fn is_reserved(name: &str) -> bool {
    let key = plain(name);
    is_device(&key) || RESERVED.split(' ').any(|word| word == key)
}

/// Cargo takes `-` for `_`, and some file systems ignore case.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn is_device(key: &str) -> bool {
    ["con", "prn", "aux", "nul"].contains(&key)
        || matches!(
            key.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

/// Checks that a new problem can have this name. Its own folder may be there already, and so may
/// the entry of one whose folder is gone.
pub fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    ensure!(
        is_plain(name),
        "{name:?} cannot name a problem: use up to {MAX_NAME_LENGTH} letters, digits, `_` and `-`, starting with a letter or digit"
    );
    let key = plain(name);
    ensure!(!is_device(&key), "the name {name:?} is reserved: on Windows it is a device");
    let is_library = workspace.library_name() == Some(&key);
    ensure!(
        !is_reserved(name) && !is_library && !key.ends_with("_kit"),
        "the name {name:?} is reserved"
    );

    let folders = entries(&workspace.root.join("problems"))?.into_iter().map(|path| name_of(&path));
    let problems = workspace
        .problem_names()
        .into_iter()
        .filter(|&other| other != name || workspace.expect_folder(name).is_ok());
    let mut others = problems.map(str::to_owned).chain(folders.filter(|other| other != name));
    match others.find(|other| plain(other) == key) {
        Some(other) => bail!("the name {name:?} is taken, by problems/{other}"),
        None => Ok(()),
    }
}
