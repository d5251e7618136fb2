//! Builds through cargo, and takes each executable's path from its messages: never a stale one.

mod binary;
mod command;
mod config;
pub mod graph;
pub mod metadata;
mod package;
pub mod path_dependencies;
mod record;

pub use binary::{Binary, Features, Kind};
pub use command::{Built, CargoFailure};
pub use config::CargoConfig;
pub use package::CargoPackage;

use crate::files::LockedFolder;
use crate::process::Program;
use anyhow::{Result, anyhow};
use command::Cargo;
use record::sources_of;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As `cargo test` builds: optimised, with overflow checks.
    Dev,
    /// As a judge builds.
    Release,
    /// The same, but an overflow ends the program.
    Checked,
    /// As a debugger wants it: with all checks, and nothing optimised away.
    Debug,
}

impl Profile {
    /// The profile of all programs but the solution.
    pub fn for_helpers(self) -> Self {
        if self == Self::Dev { self } else { Self::Release }
    }

    /// How to run what it has built.
    pub fn prepare(self, program: Program) -> Program {
        if self != Self::Debug {
            return program;
        }
        let program = program.with_variable("RUST_BACKTRACE", "1");
        if cfg!(windows) {
            // A backtrace needs the `.pdb` file, which is beside the original and not our copy.
            let folder = program.path().with_file_name("");
            return program.with_variable("_NT_ALTERNATE_SYMBOL_PATH", folder);
        }
        program
    }

    fn arguments(self) -> Vec<String> {
        // A workspace's own `dev` may optimise, as ours does.
        const DEBUG: &str = "inherits='release' opt-level=0 debug=true debug-assertions=true overflow-checks=true strip=false lto=false incremental=true";
        const CHECKED: &str = "inherits='release' overflow-checks=true lto=false";
        let (name, keys) = match self {
            Self::Dev => return Vec::new(),
            Self::Release => return vec!["--release".into()],
            Self::Checked => ("judge-checked", CHECKED),
            Self::Debug => ("judge-debug", DEBUG),
        };
        let keys = keys.split(' ').map(|key| format!("--config=profile.{name}.{key}"));
        keys.chain([format!("--profile={name}")]).collect()
    }
}

/// Builds each binary that compiles, whatever the others do. The results are in the order of
/// `binaries`, and a later build does not change them. The compiler's messages go to standard error.
pub fn build_all(binaries: &[&Binary], profile: Profile) -> Result<Vec<Result<Program>>> {
    // One run of cargo builds all that have the same package and the same features.
    let mut groups = BTreeMap::<_, Vec<&Binary>>::new();
    for binary in binaries {
        let key = (&binary.package.manifest, binary.feature_arguments());
        groups.entry(key).or_default().push(binary);
    }
    let mut programs = HashMap::new();
    for ((manifest, features), group) in groups {
        let targets: Vec<_> = group.iter().map(|binary| binary.target_argument()).collect();
        let built = Cargo::new(&group[0].package, profile, features).build(&targets)?;
        for (target, program) in executables(&built, profile)? {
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

/// Each executable of a build, with the argument of cargo that asks for it.
fn executables(built: &Built, profile: Profile) -> Result<Vec<(String, Program)>> {
    let mut programs = Vec::new();
    // Each locked folder keeps a file open. With one for each problem, a large workspace would
    // pass the system's limit on open files.
    let mut folders = HashMap::new();
    for artifact in &built.artifacts {
        let Some(executable) = &artifact.executable else { continue };
        let executable = executable.as_std_path();
        let parent = executable.with_file_name("");
        if !folders.contains_key(&parent) {
            folders.insert(parent.clone(), Arc::new(LockedFolder::new_in(&parent)?));
        }
        let program = Program::new(executable).with_sources(sources_of(artifact));
        let program = profile.prepare(program.pinned_in(&folders[&parent])?);
        programs.push((binary::argument_for(&artifact.target), program));
    }
    Ok(programs)
}
