//! The rules for the name of a new problem, which is also the name of its folder and its binary.

use crate::files::{entries, name_of};
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};

const MAX_NAME_LENGTH: usize = 64;

/// Names that cargo, rustc or this workspace has another use for.
const RESERVED: &str = "build deps examples incremental target src tests benches lib judge frontier frontier_judge \
    proconio itertools anyhow std core alloc test proc_macro crate self super";

/// Whether the name has only the characters, and at most the length, that a problem's name may have.
pub fn is_well_formed(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_allowed)
        && name.len() <= MAX_NAME_LENGTH
}

/// Whether cargo, rustc or Windows has another use for this name.
pub fn is_reserved(name: &str) -> bool {
    let normalized = normalize(name);
    is_windows_device(&normalized) || RESERVED.split(' ').any(|word| word == normalized)
}

/// The spelling by which names are compared. Cargo treats `-` as `_`, and some file systems ignore
/// case, so `Two-Sum` and `two_sum` cannot both exist.
fn normalize(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn is_windows_device(normalized: &str) -> bool {
    ["con", "prn", "aux", "nul"].contains(&normalized)
        || matches!(
            normalized.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

/// Checks that a new problem can have this name.
///
/// The name is still free if only a folder of exactly this name exists, or only an entry in the
/// manifest. Adding the problem then supplies the missing half.
pub fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    ensure!(
        is_well_formed(name),
        "{name:?} cannot name a problem: use up to {MAX_NAME_LENGTH} letters, digits, `_` and `-`, starting with a letter or digit"
    );
    let normalized = normalize(name);
    ensure!(
        !is_windows_device(&normalized),
        "the name {name:?} is reserved: on Windows it is a device"
    );
    let is_library = workspace.library_name() == Some(&normalized);
    ensure!(
        !is_reserved(name) && !is_library && !normalized.ends_with("_kit"),
        "the name {name:?} is reserved"
    );

    let mut taken_names = Vec::new();
    for problem in workspace.problem_names() {
        if problem != name || workspace.check_solution_exists(name).is_ok() {
            taken_names.push(problem.to_owned());
        }
    }
    for path in entries(&workspace.root.join("problems"))? {
        let folder_name = name_of(&path);
        if folder_name != name {
            taken_names.push(folder_name);
        }
    }
    match taken_names.iter().find(|other| normalize(other) == normalized) {
        Some(other) => bail!("the name {name:?} is taken, by problems/{other}"),
        None => Ok(()),
    }
}
