//! The judge that a bundle is for, and what that judge asks of it.

use crate::bundle::Bundle;
use crate::cases::Case;
use crate::cases::encoding::unwrap_answer;
use crate::cli::{note, warn};
use crate::judges::{Judge, Judges, Rust, SAFE_SIZE};
use crate::problem::config::Listing;
use crate::problem::{Mode, Problem};
use crate::settings::Settings;
use crate::text::unknown;
use anyhow::{Result, bail, ensure};
use cargo_metadata::semver::Version;

pub struct Destination {
    judge: Option<Judge>,
    /// Where else the problem can go, should this judge not take it.
    alternative: Option<String>,
}

impl Destination {
    /// What `--for ID`, `--mode M` and the problem's own default mean together.
    pub fn choose<'a>(
        problem: &'a Problem,
        id: Option<&str>,
        mode: Option<&str>,
    ) -> Result<(Self, &'a Mode)> {
        let judges = &*problem.judges;
        let mut chosen = problem.mode(mode)?;
        let Some(name) = id.or(problem.default_destination.as_deref()) else {
            return Ok((Self { judge: None, alternative: None }, chosen));
        };
        let judge = match listings(problem).find(|&(other, ..)| other == name) {
            Some((_, listed, listing)) => {
                if mode.is_none() {
                    chosen = listed;
                }
                // Two flags can contradict each other, but a default just gives way.
                ensure!(
                    id.is_none() || chosen.name == listed.name,
                    "{name} takes mode {}, not {}",
                    listed.name,
                    chosen.name
                );
                listing.judge()
            }
            None if judges.find(name).is_some() => name,
            None => {
                let kind = format!("judge or listing of {} named", problem.name);
                bail!(unknown(&kind, name, listings(problem).map(|it| it.0).chain(judges.ids())));
            }
        };
        warn_of_another_mode(judges.get(judge)?, problem, chosen);
        let alternative = alternative(judges, problem, chosen);
        Ok((Self { judge: Some(judges.get(judge)?.clone()), alternative }, chosen))
    }

    /// `None` where no judge is named.
    pub fn judge(&self) -> Option<&Judge> {
        self.judge.as_ref()
    }

    /// `settings`, with the judge's way to compare where they do not tell of one for this problem.
    pub fn compare_as_judge(&self, settings: &Settings, cases: &[Case]) -> Settings {
        let Some(judge) = self.judge() else { return settings.clone() };
        let answers = cases.iter().filter_map(Case::answer);
        let answers = answers.map(|it| String::from_utf8_lossy(unwrap_answer(&it)).into_owned());
        let rule = settings.rule.filter(|rule| !rule.is_default());
        Settings { rule, ..settings.over(&judge.comparison(answers)) }
    }

    pub fn check_size(&self, size: usize) -> Result<()> {
        match self.judge().and_then(|judge| Some((&judge.name, judge.source_limit?))) {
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
    pub fn advise(&self, bundle: &Bundle) {
        let Some(judge) = self.judge() else { return };
        let name = &judge.name;
        if judge.edition.is_some_and(|default| default != bundle.edition) {
            warn(format!("choose edition {} when you submit to {name}", bundle.edition));
        }
        let lack = match judge.rust {
            _ if judge.closed => judge.standing(),
            Rust::Outdated | Rust::Absent => judge.standing(),
            Rust::Unconfirmed => {
                return note(format!("the Rust version of {name} is not confirmed"));
            }
            Rust::Current => {
                let release = |version: &Version| (version.major, version.minor);
                let older =
                    judge.rustc.as_ref().filter(|it| release(it) < release(&bundle.rustc.version));
                return older.into_iter().for_each(|version| {
                    note(format!("{name} has rustc {version}: after `rustup toolchain install {version}`, bundles are checked with it"))
                });
            }
        };
        let elsewhere = self.alternative.as_ref().map_or(String::new(), |it| format!("; {it}"));
        warn(format!("{name} will not take this file: it has {lack}{elsewhere}"));
    }
}

/// Each with its id and its mode.
fn listings(problem: &Problem) -> impl Iterator<Item = (&str, &Mode, &Listing)> {
    let modes = problem.modes.iter();
    modes.flat_map(|mode| mode.listings.iter().map(move |(id, it)| (id.as_str(), mode, it)))
}

fn warn_of_another_mode(judge: &Judge, problem: &Problem, chosen: &Mode) {
    let is_listed = |mode: &Mode| {
        mode.listings.values().any(|listing| listing.judge().eq_ignore_ascii_case(&judge.id))
    };
    if !is_listed(chosen)
        && let Some(listed) = problem.modes.iter().find(|mode| is_listed(mode))
    {
        warn(format!(
            "{} poses this problem in mode {}, not {}",
            judge.name, listed.name, chosen.name
        ));
    }
}

/// Points to the listing most likely to take the problem, in the same mode if it can.
fn alternative(judges: &Judges, problem: &Problem, chosen: &Mode) -> Option<String> {
    let open = listings(problem).filter_map(|(id, mode, listing)| {
        let judge = judges.get(listing.judge()).ok().filter(|judge| !judge.closed)?;
        Some((id, &mode.name, judge.rust))
    });
    let (id, mode, rust) = open.min_by_key(|&(_, mode, rust)| (rust, *mode != chosen.name))?;
    let verb = match rust {
        Rust::Current => "will",
        Rust::Unconfirmed => "may",
        Rust::Outdated | Rust::Absent => return None,
    };
    Some(format!("`--for {id}` (mode {mode}) is for a judge that {verb}"))
}
