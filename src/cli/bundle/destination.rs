//! The online judge that a bundle is for, and what that judge asks of it.

use crate::bundle::Bundle;
use crate::cases::Case;
use crate::cases::encoding::strip_marks;
use crate::cli::{note, warn};
use crate::judges::{LOWEST_SOURCE_LIMIT, OnlineJudge, RustSupport};
use crate::problem::{Mode, Problem};
use crate::settings::Settings;
use crate::text::unknown_name;
use anyhow::{Result, bail, ensure};
use cargo_metadata::semver::Version;

/// Where the user is going to submit.
pub struct Destination {
    judge: Option<OnlineJudge>,
    /// A hint that names another listing of the problem, in case `judge` does not take a bundle.
    alternative: Option<String>,
}

/// One of a problem's listings, which says that an online judge poses the problem in some mode.
struct ModeListing<'a> {
    id: &'a str,
    judge_id: &'a str,
    mode: &'a Mode,
}

impl Destination {
    /// Works out the online judge and the mode from `--for`, `--mode` and the problem's default
    /// destination. `--for` and that default may each name an online judge or a listing.
    pub fn choose<'a>(
        problem: &'a Problem,
        for_flag: Option<&str>,
        mode_flag: Option<&str>,
    ) -> Result<(Self, &'a Mode)> {
        let judges = &*problem.judges;
        let mut mode = problem.mode(mode_flag)?;
        let Some(id) = for_flag.or(problem.default_destination.as_deref()) else {
            return Ok((Self { judge: None, alternative: None }, mode));
        };

        let judge = if let Some(listing) = listings(problem).find(|listing| listing.id == id) {
            if mode_flag.is_none() {
                mode = listing.mode;
            }
            // It is an error if `--mode` contradicts `--for`. A default listing just gives way.
            ensure!(
                for_flag.is_none() || mode.name == listing.mode.name,
                "{id} takes mode {}, not {}",
                listing.mode.name,
                mode.name
            );
            judges.get(listing.judge_id)?
        } else if let Some(judge) = judges.find(id) {
            judge
        } else {
            let kind = format!("judge or listing of {} named", problem.name);
            let known = listings(problem).map(|listing| listing.id).chain(judges.ids());
            bail!(unknown_name(&kind, id, known));
        };

        warn_if_listed_in_another_mode(judge, problem, mode);
        let alternative = suggest_listing(problem, mode);
        Ok((Self { judge: Some(judge.clone()), alternative }, mode))
    }

    /// `None` if neither `--for` nor the problem names an online judge.
    pub fn judge(&self) -> Option<&OnlineJudge> {
        self.judge.as_ref()
    }

    /// Fills in the online judge's way to compare outputs, where `settings` do not choose one.
    ///
    /// Another tool's rule counts as a choice, unless that tool writes it for every problem.
    pub fn with_judges_comparison(&self, settings: &Settings, cases: &[Case]) -> Settings {
        let Some(judge) = self.judge() else { return settings.clone() };
        let answers = cases
            .iter()
            .filter_map(Case::answer)
            .map(|answer| String::from_utf8_lossy(strip_marks(&answer)).into_owned());
        let tool_comparison =
            settings.tool_comparison.filter(|comparison| !comparison.is_tools_default());
        Settings { tool_comparison, ..settings.with_defaults_from(&judge.comparison(answers)) }
    }

    /// Fails if `size` bytes are over the source limit. Where no limit is known, it can only warn.
    pub fn check_size(&self, size: usize) -> Result<()> {
        if let Some(OnlineJudge { name, source_limit: Some(limit), .. }) = self.judge() {
            ensure!(
                size <= *limit,
                "the bundle has {size} bytes, and {name} takes at most {limit}"
            );
        } else if size > LOWEST_SOURCE_LIMIT {
            warn(format!(
                "the bundle has {size} bytes, and some judges take at most {LOWEST_SOURCE_LIMIT}"
            ));
        }
        Ok(())
    }

    /// Tells the user what could still go wrong at the online judge, although the bundle has passed
    /// its checks here.
    pub fn advise(&self, bundle: &Bundle) {
        let Some(judge) = self.judge() else { return };
        let name = &judge.name;
        if judge.edition.is_some_and(|default| default != bundle.edition) {
            warn(format!("choose edition {} when you submit to {name}", bundle.edition));
        }

        if judge.closed || matches!(judge.rust, RustSupport::Outdated | RustSupport::Absent) {
            let mut message = format!("{name} will not take this file: it has {}", judge.status());
            if let Some(alternative) = &self.alternative {
                message += &format!("; {alternative}");
            }
            warn(message);
        } else if judge.rust == RustSupport::Unconfirmed {
            note(format!("the Rust version of {name} is not confirmed"));
        } else if let Some(version) = &judge.rustc
            && is_earlier_release(version, &bundle.rustc.version)
        {
            note(format!(
                "{name} has rustc {version}: after `rustup toolchain install {version}`, bundles \
                 are checked with it"
            ));
        }
    }
}

/// Patch versions do not count: 1.89.0 is not earlier than 1.89.1.
fn is_earlier_release(version: &Version, other: &Version) -> bool {
    (version.major, version.minor) < (other.major, other.minor)
}

/// The listings of all the problem's modes.
fn listings(problem: &Problem) -> impl Iterator<Item = ModeListing<'_>> {
    problem.modes.iter().flat_map(|mode| {
        let listings = mode.listings.iter();
        listings.map(move |(id, listing)| ModeListing { id, judge_id: listing.judge(), mode })
    })
}

/// Warns if `judge` poses the problem, but not in the mode that is being bundled.
fn warn_if_listed_in_another_mode(judge: &OnlineJudge, problem: &Problem, chosen: &Mode) {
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

/// A hint that names the listing whose online judge is likeliest to take a bundle. Of equally
/// likely ones, it prefers one in the `chosen` mode.
///
/// The hint follows "X will not take this file", which is why it ends in "will" or "may".
fn suggest_listing(problem: &Problem, chosen: &Mode) -> Option<String> {
    let open_listings = listings(problem).filter_map(|listing| {
        let judge = problem.judges.find(listing.judge_id).filter(|judge| !judge.closed)?;
        Some((listing, judge.rust))
    });
    let (best, support) = open_listings.min_by_key(|(listing, support)| {
        let is_another_mode = listing.mode.name != chosen.name;
        (*support, is_another_mode)
    })?;
    let verb = match support {
        RustSupport::Current => "will",
        RustSupport::Unconfirmed => "may",
        RustSupport::Outdated | RustSupport::Absent => return None,
    };
    Some(format!("`--for {}` (mode {}) is for a judge that {verb}", best.id, best.mode.name))
}
