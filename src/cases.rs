//! Cases, and the stores that hold them. A case is a pair of files, or text from another tool's file.

pub mod encoding;
mod file_name;
mod folder;
mod store;
mod subfolders;
mod writer;

pub use file_name::{CaseFile, answer_path};
pub use folder::{ambiguity, at_least_one, in_folder};
pub use store::{CaseStore, FolderStore};
pub use subfolders::PassedOver;
pub use writer::{CaseWriter, Naming};

use crate::process::Launcher;
use crate::settings::Settings;
use crate::text::{printable, shown};
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub contents: Contents,
    /// What it sets in the place of its problem's settings.
    pub settings: Settings,
    /// Whether it only has to run, if it has no answer. Otherwise an answer has been forgotten.
    pub may_lack_answer: bool,
    /// A `NAME.out` that differs from `NAME.ans`, which is then the pair's answer. In a Kattis
    /// package it is a sample's output, and anywhere else it makes the answer ambiguous.
    pub other_answer: Option<PathBuf>,
}

#[derive(Clone)]
pub enum Contents {
    Files(Pair),
    /// Text that stands in `file`, among other cases.
    Inline {
        file: PathBuf,
        input: String,
        answer: Option<String>,
    },
    /// Why its files make no pair. Such a case fails instead of being passed over.
    Broken(String),
}

#[derive(Clone)]
pub struct Pair {
    pub input: PathBuf,
    /// A dialogue needs none.
    pub answer: Option<PathBuf>,
}

impl Case {
    pub fn new(name: String, contents: Contents) -> Self {
        let settings = Settings::default();
        Self { name, contents, settings, may_lack_answer: false, other_answer: None }
    }

    /// The case as files. Those of an inline case last until the launcher's next one.
    pub fn pair(&self, launcher: &Launcher) -> Result<Pair> {
        let write = |name, text: &String| -> Result<PathBuf> {
            let path = launcher.scratch(name);
            fs::write(&path, text)?;
            Ok(path)
        };
        match &self.contents {
            Contents::Files(pair) => Ok(pair.clone()),
            Contents::Inline { input, answer, .. } => Ok(Pair {
                input: write("inline.in", input)?,
                answer: answer.as_ref().map(|answer| write("inline.out", answer)).transpose()?,
            }),
            Contents::Broken(reason) => bail!("{reason}"),
        }
    }

    /// `None` if it cannot be read.
    pub fn input(&self) -> Option<Vec<u8>> {
        match &self.contents {
            Contents::Files(pair) => fs::read(&pair.input).ok(),
            Contents::Inline { input, .. } => Some(input.clone().into()),
            Contents::Broken(_) => None,
        }
    }

    /// `None` if it has none, or that cannot be read.
    pub fn answer(&self) -> Option<Vec<u8>> {
        match &self.contents {
            Contents::Files(pair) => fs::read(pair.answer.as_ref()?).ok(),
            Contents::Inline { answer, .. } => answer.clone().map(String::into_bytes),
            Contents::Broken(_) => None,
        }
    }

    /// Where the user finds the input.
    pub fn input_place(&self) -> String {
        match &self.contents {
            Contents::Files(pair) => shown(&pair.input),
            Contents::Inline { file, .. } => {
                format!("{} in {}", printable(self.name.as_bytes(), 80), shown(file))
            }
            Contents::Broken(_) => self.name.clone(),
        }
    }

    /// Where the user finds the answer, if there is one.
    pub fn answer_place(&self) -> Option<String> {
        match &self.contents {
            Contents::Files(pair) => pair.answer.as_deref().map(shown),
            Contents::Inline { answer: Some(_), .. } => Some(self.input_place()),
            _ => None,
        }
    }
}
