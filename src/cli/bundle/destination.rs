//! The judge that a bundle is for, and what that judge asks of it.

use crate::bundle::verify::Compiler;
use crate::cli::{note, warn};
use crate::judges::{JUDGES, Judge, Rust};
use crate::text::unknown;
use crate::workspace::{Mode, Problem};
use anyhow::{Result, bail, ensure};

const DEFAULT_EDITION: u32 = 2021;
/// The lowest source limit of any judge that we know.
const SAFE_SIZE: usize = 64_000;

/// `None` where no judge is named.
pub struct Destination(Option<&'static Judge>);

impl Destination {
    /// What `--for ID` and `--mode M` mean together.
    pub fn choose<'a>(
        problem: &'a Problem,
        id: Option<&str>,
        mode: Option<&str>,
    ) -> Result<(Self, &'a Mode)> {
        let chosen = problem.mode(mode)?;
        let Some(id) = id else { return Ok((Self(None), chosen)) };
        if let Some((listed, listing)) =
            problem.modes.iter().find_map(|mode| Some((mode, mode.listings.get(id)?)))
        {
            ensure!(
                mode.is_none_or(|mode| mode == listed.name),
                "{id} takes mode {}, not {}",
                listed.name,
                chosen.name
            );
            return Ok((Self(Some(listing.judge())), listed));
        }
        let Some(judge) = JUDGES.get(id) else {
            let listings = problem.modes.iter().flat_map(|mode| mode.listings.keys());
            let kind = format!("judge or listing of {} named", problem.name);
            bail!(unknown(&kind, id, listings.chain(JUDGES.keys()).map(String::as_str)));
        };
        let is_listed =
            |mode: &Mode| mode.listings.values().any(|listing| listing.judge().name == judge.name);
        if let Some(listed) =
            problem.modes.iter().find(|mode| is_listed(mode)).filter(|_| !is_listed(chosen))
        {
            warn(format!(
                "{} poses this problem in mode {}, not {}",
                judge.name, listed.name, chosen.name
            ));
        }
        Ok((Self(Some(judge)), chosen))
    }

    pub fn edition(&self) -> u32 {
        self.0.and_then(|judge| judge.edition).unwrap_or(DEFAULT_EDITION)
    }

    pub fn crates(&self) -> &[String] {
        self.0.map_or(&[], |judge| &judge.crates)
    }

    pub fn check_compiler(&self, compiler: &Compiler) -> Result<()> {
        let version = &compiler.version;
        let knows_edition = self.edition() < 2024 || (version.major, version.minor) >= (1, 85);
        ensure!(
            knows_edition,
            "this judge uses edition 2024, which rustc {version} lacks: use 1.85 or later"
        );
        Ok(())
    }

    pub fn check_size(&self, size: usize) -> Result<()> {
        match self.0.and_then(|judge| Some((&judge.name, judge.source_limit?))) {
            Some((name, limit)) => {
                ensure!(size <= limit, "it has {size} bytes, and {name} takes at most {limit}")
            }
            None if size > SAFE_SIZE => {
                warn(format!("it has {size} bytes, and some judges take at most {SAFE_SIZE}"))
            }
            None => {}
        }
        Ok(())
    }

    /// Says what the proof could not show.
    pub fn advise(&self, problem: &Problem, mode: &Mode, compiler: &Compiler) {
        let Some(judge) = self.0 else { return };
        let name = &judge.name;
        match (judge.rust, &judge.rustc) {
            (Rust::Current, Some(rustc)) if compiler.version.minor > rustc.minor => {
                note(format!(
                    "that compiler is newer than the {} of {name}; --rustc PATH proves it with another",
                    judge.compiler()
                ));
            }
            (Rust::Current, _) => {}
            (Rust::Unconfirmed, _) => note(format!("the Rust version of {name} is not confirmed")),
            (Rust::Outdated | Rust::Absent, _) => {
                warn(format!(
                    "{name} will not take this file: it has {}{}",
                    judge.compiler(),
                    alternative(problem, mode)
                ));
            }
        }
    }
}

/// Points to the listing most likely to take the problem, in the same mode if it can.
fn alternative(problem: &Problem, mode: &Mode) -> String {
    let listings = problem.modes.iter().flat_map(|mode| {
        mode.listings.iter().map(move |(id, listing)| (id, mode, listing.judge().rust))
    });
    match listings.min_by_key(|&(_, other, rust)| (rust, other.name != mode.name)) {
        Some((id, mode, Rust::Current)) => {
            format!("; `--for {id}` (mode {}) is for a judge that will", mode.name)
        }
        Some((id, mode, Rust::Unconfirmed)) => {
            format!("; `--for {id}` (mode {}) is for a judge that may", mode.name)
        }
        _ => String::new(),
    }
}
