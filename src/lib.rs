//! The library behind the `judge` command. Users need only [`kit`].

#[warn(missing_docs)]
pub mod kit;

// So that the judge's modules know each other as `crate::NAME`.
#[cfg(feature = "cli")]
use internal::*;

/// The judge itself, which kits leave out. It is public for this package's own binary and tests,
/// and may change in any release.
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
