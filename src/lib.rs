//! The library behind the `judge` command.
//!
//! Users need only [`kit`], with which a problem's `kit.rs` is written. All other modules make up
//! the command itself, and `docs/architecture.md` in the repository says what each is for.

#[warn(missing_docs)]
pub mod kit;

// This import lets the judge's modules refer to each other as `crate::NAME`.
#[cfg(feature = "cli")]
use internal::*;

/// The modules of the `judge` command. Kits switch off the `cli` feature, and so do not compile them.
/// The module is public only for this package's own binary and tests, and may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
#[path = ""]
pub mod internal {
    pub(crate) mod bundle;
    pub(crate) mod cargo;
    pub(crate) mod cases;
    pub(crate) mod cli;
    pub(crate) mod edit;
    pub(crate) mod files;
    pub(crate) mod guess;
    pub(crate) mod harness;
    pub(crate) mod import;
    pub(crate) mod interrupt;
    pub(crate) mod judges;
    pub(crate) mod layout;
    pub(crate) mod problem;
    pub(crate) mod process;
    pub(crate) mod programs;
    pub(crate) mod samples;
    pub(crate) mod scaffold;
    pub(crate) mod settings;
    pub(crate) mod shell;
    pub(crate) mod spec;
    pub(crate) mod stress;
    pub(crate) mod text;
    pub(crate) mod tokens;
    pub(crate) mod watch;
    #[cfg(windows)]
    pub(crate) mod win32;
    pub(crate) mod workspace;

    pub use cli::main;
    pub use process::{End, Launcher, Limits, Program, Usage};
    pub use samples::{Sample, samples, solution};
    pub use spec::Spec;
}
