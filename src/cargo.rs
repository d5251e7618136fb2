//! Builds Rust programs through cargo.
//!
//! The path of each executable is taken from the messages that cargo prints as it builds, and never
//! guessed. So a solution that does not compile is never judged by an older executable.
//!
//! There are two ways in. [`build`] and [`build_all`] give programs to run. [`graph::CrateGraph`] tells
//! which crates went into a program, for the bundler and for sources that we give to rustc ourselves.
//!
//! Cargo's own terms are used throughout. A *target* is a library, a binary or an example of a
//! package. An *artifact* is cargo's message about a target that it has built. An artifact is *fresh*
//! if cargo has kept an earlier build of it.
//!
//! | module | job |
//! |---|---|
//! | [`package`], [`binary`], [`profile`] | say what to build, and how |
//! | [`command`] | runs `cargo build`, and reads its messages |
//! | [`record`] | finds the outdated builds that cargo takes for fresh |
//! | [`graph`] | the crates of a program, and which uses which |
//! | [`config`], [`metadata`] | read cargo's settings, and ask it about manifests |
//! | [`path_dependencies`] | finds the user's own crates, for `--watch` |

mod binary;
mod command;
mod config;
pub mod graph;
pub mod metadata;
mod package;
pub mod path_dependencies;
mod profile;
mod record;

pub use binary::{Binary, BinaryKind, Features, is_program};
pub use command::{CargoFailure, OtherCompiler};
pub use config::CargoConfig;
pub use package::CargoPackage;
pub use profile::Profile;

use crate::files::LockedFolder;
use crate::process::Program;
use anyhow::{Result, anyhow};
use command::{BuildOutput, Cargo};
use record::sources_of;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Builds each binary that compiles, even if others do not. The results are in the order of
/// `binaries`, and a later build does not change the programs. The compiler's messages go to
/// standard error.
pub fn build_all(binaries: &[&Binary], profile: Profile) -> Result<Vec<Result<Program>>> {
    // One run of cargo builds all the binaries that have the same package and the same features.
    let mut groups = BTreeMap::<_, Vec<&Binary>>::new();
    for binary in binaries {
        let key = (&binary.package.manifest, binary.feature_arguments());
        groups.entry(key).or_default().push(binary);
    }
    let mut programs = HashMap::new();
    for ((manifest, features), group) in groups {
        let targets: Vec<_> = group.iter().map(|binary| binary.target_argument()).collect();
        let output = Cargo::new(&group[0].package, profile, features).build(&targets)?;
        for (target, program) in executables(&output, profile)? {
            programs.insert((manifest, target), program);
        }
    }
    let program_of = |binary: &&Binary| {
        let program = programs.get(&(&binary.package.manifest, binary.target_argument()));
        program.cloned().ok_or_else(|| anyhow!("{} does not compile", binary.name))
    };
    Ok(binaries.iter().map(program_of).collect())
}

pub fn build(binary: &Binary, profile: Profile) -> Result<Program> {
    build_all(&[binary], profile)?.remove(0)
}

/// Each executable of a build, after the argument that selects it, such as `--bin=a`.
fn executables(output: &BuildOutput, profile: Profile) -> Result<Vec<(String, Program)>> {
    let mut programs = Vec::new();
    // Each executable is pinned: it gets a second name in a locked folder, where a later build
    // cannot replace it. The executables share those folders, since each keeps a file open, and with
    // one for each problem a large workspace would pass the system's limit on open files.
    let mut locked_folders = HashMap::new();
    for artifact in &output.artifacts {
        let Some(executable) = &artifact.executable else { continue };
        let executable = executable.as_std_path();
        let parent = executable.with_file_name("");
        if !locked_folders.contains_key(&parent) {
            locked_folders.insert(parent.clone(), Arc::new(LockedFolder::new_in(&parent)?));
        }
        let program = Program::new(executable).with_sources(sources_of(artifact));
        let program = profile.with_environment(program.pinned_in(&locked_folders[&parent])?);
        programs.push((binary::argument_for(&artifact.target), program));
    }
    Ok(programs)
}
