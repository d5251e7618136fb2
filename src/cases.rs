//! Cases, and the stores that hold them.
//!
//! A *case* is an input with its expected answer. Usually it is a *pair* of files, `NAME.in` and
//! `NAME.out`. An *inline* case is text inside another tool's file, such as a YAML suite of
//! cargo-compete. A *store* is the place where one mode of a problem keeps its cases.
//!
//! | module | job |
//! |---|---|
//! | `file_name` | Recognizes the name of an input file or an answer file. |
//! | `folder` | Pairs up the files of one folder. |
//! | `subfolders` | Counts the cases in subfolders, which are not run. |
//! | `store` | The trait [`CaseStore`], and the store for plain folders. |
//! | `writer` | Adds new cases. |
//! | `encoding` | Deals with byte-order marks, UTF-16 and line ends. |

pub mod encoding;
mod file_name;
mod folder;
mod store;
mod subfolders;
mod writer;

pub use file_name::{CaseFile, answer_path};
pub use folder::{ambiguity, in_folder, in_nonempty_folder};
pub use store::{CaseStore, FolderStore};
pub use subfolders::SkippedCases;
pub use writer::{CaseWriter, PathsForName};

use crate::process::Launcher;
use crate::settings::Settings;
use crate::text::{display_path, printable};
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub contents: Contents,
    /// The case's own settings, which win over its problem's. Only another tool's file gives any.
    pub settings: Settings,
    /// Whether the case is valid without an answer, so that a solution only has to run on it. If
    /// not, a missing answer is taken for the user's mistake.
    pub may_lack_answer: bool,
    /// The file `NAME.out`, if there is also a `NAME.ans` with other contents. The pair's answer is
    /// `NAME.ans` then. A Kattis package keeps a sample's output in `NAME.out`, but anywhere else
    /// the two files make the answer ambiguous.
    pub other_answer: Option<PathBuf>,
}

/// Where a case's input and answer are.
#[derive(Clone)]
pub enum Contents {
    Files(Pair),
    /// Text that was read from `file`, which may hold other cases too.
    Inline {
        file: PathBuf,
        input: String,
        answer: Option<String>,
    },
    /// Files that make no valid pair, such as an answer without an input. The text says why. Such a
    /// case fails instead of being skipped, so that the user notices it.
    Broken(String),
}

/// The files of a case.
#[derive(Clone)]
pub struct Pair {
    pub input: PathBuf,
    /// `None` if there is no answer file. An interactive case, for one, needs none.
    pub answer: Option<PathBuf>,
}

impl Case {
    pub fn new(name: String, contents: Contents) -> Self {
        let settings = Settings::default();
        Self { name, contents, settings, may_lack_answer: false, other_answer: None }
    }

    /// The case as files. An inline case is written to the launcher's scratch folder, where the
    /// next inline case overwrites it. A broken case gives an error.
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

    /// The contents of the input, or `None` if it cannot be read.
    pub fn input(&self) -> Option<Vec<u8>> {
        match &self.contents {
            Contents::Files(pair) => fs::read(&pair.input).ok(),
            Contents::Inline { input, .. } => Some(input.clone().into()),
            Contents::Broken(_) => None,
        }
    }

    /// The contents of the answer, or `None` if there is none or it cannot be read.
    pub fn answer(&self) -> Option<Vec<u8>> {
        match &self.contents {
            Contents::Files(pair) => fs::read(pair.answer.as_ref()?).ok(),
            Contents::Inline { answer, .. } => answer.clone().map(String::into_bytes),
            Contents::Broken(_) => None,
        }
    }

    /// Where the user finds the input, as text for a message.
    pub fn input_location(&self) -> String {
        match &self.contents {
            Contents::Files(pair) => display_path(&pair.input),
            Contents::Inline { file, .. } => {
                format!("{} in {}", printable(self.name.as_bytes(), 80), display_path(file))
            }
            Contents::Broken(_) => self.name.clone(),
        }
    }

    /// Where the user finds the answer, as text for a message. `None` if the case has no answer.
    pub fn answer_location(&self) -> Option<String> {
        match &self.contents {
            Contents::Files(pair) => pair.answer.as_deref().map(display_path),
            Contents::Inline { answer: Some(_), .. } => Some(self.input_location()),
            _ => None,
        }
    }
}
