//! A command line as a value.

use crate::text::shell_word;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::process::Command;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program(pub Vec<OsString>);

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Self(vec![path.into()])
    }

    pub fn with(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self(self.0.iter().cloned().chain(arguments.into_iter().map(Into::into)).collect())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(shell_word).collect::<Vec<_>>().join(" "))
    }
}
