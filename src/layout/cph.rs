//! Reads the `.prob` files of cph, the Competitive Programming Helper for VS Code. We never write one.

use crate::cases::{Case, Contents};
use crate::files::{name_of, read_text};
use crate::import::possible_limits;
use crate::problem::config::Provenance;
use crate::settings::{Settings, ToolComparison};
use crate::text::display_path;
use anyhow::{Result, anyhow};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// The folder beside the sources in which cph keeps a `.prob` file for each.
const FOLDER: &str = ".cph";

/// What cph has saved for one source.
#[derive(Default)]
pub struct CphProblem {
    pub cases: Vec<Case>,
    pub settings: Settings,
    pub provenance: Provenance,
}

/// The keys of a `.prob` file that we use. The limits are in milliseconds and megabytes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProbFile {
    name: Option<String>,
    url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// The `.prob` file of `source`. For `b.py` that is `.cph/b.py_HASH.prob`, with the MD5 hash of the
/// source's full path. In a folder that was moved or cloned no hash fits, so the newest file for a
/// source of that name is taken.
pub fn prob_file_of(source: &Path) -> Option<PathBuf> {
    let source_name = name_of(source);
    let own_hash = format!("{:x}", md5::compute(source.as_os_str().as_encoded_bytes()));
    let mut candidates = Vec::new();
    for entry in source.with_file_name(FOLDER).read_dir().ok()?.flatten() {
        let path = entry.path();
        if let Some(hash) = hash_in(&name_of(&path), &source_name) {
            let modified = entry.metadata().and_then(|metadata| metadata.modified()).ok();
            candidates.push((hash == own_hash, modified, path));
        }
    }
    // The tuples compare by whether the hash fits, and then by time.
    let (_, _, path) = candidates.into_iter().max()?;
    Some(path)
}

/// The hash in `file_name`, if that is the name of a `.prob` file for a source called `source_name`.
fn hash_in<'a>(file_name: &'a str, source_name: &str) -> Option<&'a str> {
    let (start, hash) = file_name.strip_suffix(".prob")?.rsplit_once('_')?;
    // Some versions of cph start the name with a dot.
    let is_for_source = start == source_name || start.strip_prefix('.') == Some(source_name);
    let is_hash = hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_for_source && is_hash { Some(hash) } else { None }
}

/// What cph has saved for `source`. The result is empty if there is no `.prob` file.
pub fn read(source: &Path) -> Result<CphProblem> {
    let Some(path) = prob_file_of(source) else { return Ok(CphProblem::default()) };
    let file: ProbFile = serde_json::from_str(&read_text(&path)?)
        .map_err(|error| anyhow!("{}:{}: {error}", display_path(&path), error.line()))?;
    let has_checker = file.custom_checker_path.is_some_and(|path| !path.trim().is_empty());
    let settings = Settings {
        interactive: file.interactive,
        tool_comparison: Some(if has_checker {
            ToolComparison::CphChecker
        } else {
            ToolComparison::TrimmedLines
        }),
        ..possible_limits(file.time_limit, file.memory_limit)
    };
    let mut cases = Vec::new();
    for (number, Test { input, output }) in (1..).zip(file.tests) {
        let contents = Contents::Inline { file: path.clone(), input, answer: Some(output) };
        cases.push(Case::new(format!("{number}"), contents));
    }
    Ok(CphProblem { cases, settings, provenance: Provenance { title: file.name, url: file.url } })
}
