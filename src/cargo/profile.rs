//! The ways in which a program can be built, which trade speed against checks.

use crate::process::Program;

/// The settings of [`Profile::Checked`], as keys of a cargo profile.
const CHECKED_SETTINGS: &[&str] = &["inherits='release'", "overflow-checks=true", "lto=false"];

/// The settings of [`Profile::Debug`]. Cargo's `dev` would not do, since a workspace may have it
/// optimise, as ours does.
const DEBUG_SETTINGS: &[&str] = &[
    "inherits='release'",
    "opt-level=0",
    "debug=true",
    "debug-assertions=true",
    "overflow-checks=true",
    "strip=false",
    "lto=false",
    "incremental=true",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As `cargo test` builds. In our workspace that is optimised, with overflow checks.
    Dev,
    /// As an online judge builds.
    Release,
    /// Like `Release`, but an overflow ends the program.
    Checked,
    /// As a debugger wants it: with all checks, and nothing optimised away.
    Debug,
}

impl Profile {
    /// The profile of generators, checkers and all other programs, when the solution has this one.
    pub fn for_helpers(self) -> Self {
        if self == Self::Dev { self } else { Self::Release }
    }

    /// Gives a program that was built in this profile the environment variables that it needs.
    /// Only a debug build needs any: those that make a panic print a backtrace.
    pub fn with_environment(self, program: Program) -> Program {
        if self != Self::Debug {
            return program;
        }
        let program = program.with_variable("RUST_BACKTRACE", "1");
        if cfg!(windows) {
            // A backtrace needs the `.pdb` file, which is beside the original executable and not
            // beside the pinned one that we run.
            let folder = program.path().with_file_name("");
            return program.with_variable("_NT_ALTERNATE_SYMBOL_PATH", folder);
        }
        program
    }

    /// The arguments that make cargo build in this profile.
    pub(super) fn arguments(self) -> Vec<String> {
        match self {
            Self::Dev => Vec::new(),
            Self::Release => vec!["--release".into()],
            Self::Checked => custom_profile_arguments("judge-checked", CHECKED_SETTINGS),
            Self::Debug => custom_profile_arguments("judge-debug", DEBUG_SETTINGS),
        }
    }
}

/// Defines a profile on the command line and selects it, so that no manifest needs to have it.
fn custom_profile_arguments(name: &str, settings: &[&str]) -> Vec<String> {
    let mut arguments = Vec::new();
    for setting in settings {
        arguments.push(format!("--config=profile.{name}.{setting}"));
    }
    arguments.push(format!("--profile={name}"));
    arguments
}
