//! The `repeat:` line in the report of a failed case.

use crate::cases::{Case, Contents};
use crate::process::Program;
use crate::shell;
use crate::text::display_path;

/// The command that a user would type to run a case again, without the case itself.
#[derive(Clone)]
pub enum RepeatCommand {
    /// The command takes the input's path, or the name of an inline case, as its last argument:
    /// `judge exec catch_cow sample.in`.
    WithCase(Program),
    /// The command reads the case from standard input: `./solution < sample.in`.
    WithInput(Program),
}

impl RepeatCommand {
    /// The whole command for `case`.
    pub fn line(&self, case: &Case) -> String {
        let input = match &case.contents {
            Contents::Files(pair) => display_path(&pair.input),
            _ => case.name.clone(),
        };
        match self {
            Self::WithCase(command) => command.with([input]).to_string(),
            Self::WithInput(command) => shell::with_input(&command.to_string(), &input),
        }
    }
}
