//! Reads the `.prob` files of cph, the Competitive Programming Helper for VS Code. We never write one.

use crate::cases::{Case, Contents};
use crate::files::{name_of, read_text};
use crate::import::possible_limits;
use crate::problem::config::Provenance;
use crate::settings::{Rule, Settings};
use crate::text::shown;
use anyhow::{Result, anyhow};
use serde::Deserialize;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = ".cph";

/// What cph has saved for one source.
#[derive(Default)]
pub struct Saved {
    pub cases: Vec<Case>,
    pub settings: Settings,
    pub provenance: Provenance,
}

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

/// The `.prob` file of `source`. Its name has the MD5 hash of the source's full path. In a folder
/// that was moved or cloned no hash fits, and the newest file of that source's name is taken.
pub fn file_of(source: &Path) -> Option<PathBuf> {
    let start = format!("{}_", name_of(source));
    let own_hash = format!("{:x}", md5::compute(source.as_os_str().as_encoded_bytes()));
    let mut found = Vec::new();
    for entry in source.with_file_name(FOLDER).read_dir().ok()?.flatten() {
        let name = name_of(&entry.path());
        // Some versions of cph start the name with a dot.
        let rest = name.strip_prefix(&start).or(name.strip_prefix(&format!(".{start}")));
        if let Some(hash) = rest.and_then(|rest| rest.strip_suffix(".prob"))
            && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            let time = entry.metadata().and_then(|it| it.modified()).ok();
            found.push((hash == own_hash, time, entry.path()));
        }
    }
    Some(found.into_iter().max()?.2)
}

/// It is empty if `source` has no `.prob` file.
pub fn read(source: &Path) -> Result<Saved> {
    let Some(path) = file_of(source) else { return Ok(Saved::default()) };
    let file: ProbFile = serde_json::from_str(&read_text(&path)?)
        .map_err(|error| anyhow!("{}:{}: {error}", shown(&path), error.line()))?;
    let has_checker = file.custom_checker_path.is_some_and(|path| !path.trim().is_empty());
    let settings = Settings {
        interactive: file.interactive,
        rule: Some(if has_checker { Rule::CphChecker } else { Rule::TrimmedLines }),
        ..possible_limits(file.time_limit, file.memory_limit)
    };
    let mut cases = Vec::new();
    for (number, Test { input, output }) in (1..).zip(file.tests) {
        let contents = Contents::Inline { file: path.clone(), input, answer: Some(output) };
        cases.push(Case::new(format!("{number}"), contents));
    }
    Ok(Saved { cases, settings, provenance: Provenance { title: file.name, url: file.url } })
}
