//! A problem: its folder, its modes and their settings.

pub mod config;
pub mod modes;

use crate::files::read_text;
use crate::judges::Judges;
use crate::settings::Settings;
use crate::text::{shown, unknown};
use anyhow::{Result, anyhow};
use config::{Config, Listing};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What the only mode of a solution without a `modes!` call is called.
const PLAIN_MODE: &str = "default";

pub struct Problem {
    pub name: String,
    /// Never empty. The first is the default.
    pub modes: Vec<Mode>,
    /// The judge or listing that a bundle is for, unless `--for` names another.
    pub default_destination: Option<String>,
}

pub struct Mode {
    pub name: String,
    pub is_default: bool,
    pub settings: Settings,
    /// Where this mode can be submitted, by id.
    pub listings: BTreeMap<String, Listing>,
}

impl Problem {
    pub fn load(name: &str, folder: PathBuf, judges: &Judges) -> Result<Self> {
        let main = folder.join("main.rs");
        let tokens = read_text(&main)?.parse().map_err(|error: proc_macro2::LexError| {
            let line = error.span().start().line;
            anyhow!("{}:{line}: a bracket, quote or comment is not closed", shown(&main))
        })?;
        let names = match modes::find(tokens) {
            Some(call) => call.arms.into_iter().map(|arm| arm.name).collect(),
            None => vec![PLAIN_MODE.to_owned()],
        };
        let config = Config::load(&folder.join("problem.toml"), &names, judges)?;
        let mode = |(index, name): (usize, String)| Mode {
            settings: config.settings(&name).rooted(&folder),
            listings: config.listings(&name, index == 0),
            is_default: index == 0,
            name,
        };
        let modes = names.into_iter().enumerate().map(mode).collect();
        Ok(Self { name: name.to_owned(), modes, default_destination: config.default_destination() })
    }

    /// The named mode, or the default.
    pub fn mode(&self, name: Option<&str>) -> Result<&Mode> {
        let Some(name) = name else { return Ok(&self.modes[0]) };
        self.modes.iter().find(|mode| mode.name == name).ok_or_else(|| {
            let known = self.modes.iter().map(|mode| mode.name.as_str());
            anyhow!("{}: {}", self.name, unknown("mode", name, known))
        })
    }

    /// `catch_cow` for the default mode and `catch_cow/route` for another: the folder of its cases
    /// under `testdata/`, and its name in reports.
    pub fn label(&self, mode: &Mode) -> String {
        if mode.is_default { self.name.clone() } else { format!("{}/{}", self.name, mode.name) }
    }
}

impl Mode {
    /// What selects this mode in the kit, whose first mode may be another.
    pub fn kit_arguments(&self) -> Vec<&str> {
        if self.is_default && self.name == PLAIN_MODE {
            Vec::new()
        } else {
            vec!["--mode", &self.name]
        }
    }

    /// What selects this mode in the solution.
    pub fn arguments(&self) -> Vec<&str> {
        if self.is_default { Vec::new() } else { vec!["--mode", &self.name] }
    }
}
