//! One table of a `judges.toml`, and how it changes what is known of its judge.

use super::address::{Rule, site_of};
use super::{CaseRule, DEFAULT_EDITION, Judge, Rust, System};
use crate::settings::Compare;
use cargo_metadata::semver::Version;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Spanned, Value};

/// A judge with an older compiler is outdated.
const OLDEST_RUSTC: Version = Version::new(1, 70, 0);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a judge's table, such as [atcoder]")]
pub struct Entry {
    name: Option<String>,
    closed: Option<bool>,
    rust: Option<Rust>,
    rustc: Option<Release>,
    edition: Option<Edition>,
    editions: Option<Spanned<Vec<Edition>>>,
    system: Option<System>,
    source_limit: Option<usize>,
    cfg: Option<Vec<String>>,
    hosts: Option<Vec<String>>,
    addresses: Option<Vec<Rule>>,
    compare: Option<Compare>,
    ignore_case: Option<CaseRule>,
    #[serde(default)]
    crates: BTreeMap<String, CrateEntry>,
}

impl Entry {
    /// Sets the keys that are here, and leaves the rest.
    pub fn apply(self, judge: &mut Judge) -> Result<(), Spanned<String>> {
        self.apply_editions(judge)?;
        if let Some(Release(rustc)) = self.rustc {
            judge.rust = if rustc < OLDEST_RUSTC { Rust::Outdated } else { Rust::Current };
            judge.rustc = Some(rustc);
        }
        set(&mut judge.rust, self.rust);
        set(&mut judge.name, self.name);
        set(&mut judge.closed, self.closed);
        set(&mut judge.cfg, self.cfg);
        set(&mut judge.hosts, self.hosts.map(|hosts| hosts.iter().map(|it| site_of(it)).collect()));
        set(&mut judge.addresses, self.addresses);
        set(&mut judge.compare, self.compare);
        set(&mut judge.ignore_case, self.ignore_case);
        judge.system = self.system.or(judge.system);
        judge.source_limit = self.source_limit.or(judge.source_limit);
        for (name, CrateEntry(version)) in self.crates {
            match version {
                Some(version) => judge.crates.insert(name, version),
                None => judge.crates.remove(&name),
            };
        }
        Ok(())
    }

    fn apply_editions(&self, judge: &mut Judge) -> Result<(), Spanned<String>> {
        judge.edition = self.edition.map(|edition| edition.0).or(judge.edition);
        let offered = &mut judge.editions;
        if let Some(listed) = &self.editions {
            *offered = listed.get_ref().iter().map(|edition| edition.0).collect();
            if let Some(default) = judge.edition.filter(|default| !offered.contains(default)) {
                let fault = format!("`editions` lacks {default}: add it, or set another `edition`");
                return Err(Spanned::new(listed.span(), fault));
            }
            let usual = offered.contains(&DEFAULT_EDITION).then_some(DEFAULT_EDITION);
            judge.edition = judge.edition.or(usual).or(offered.iter().copied().max());
        } else if offered.len() == 1 {
            // A judge with one edition has moved to the new one, not added it.
            offered.clear();
        }
        offered.extend(judge.edition);
        offered.sort_unstable();
        offered.dedup();
        Ok(())
    }
}

fn set<T>(known: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *known = given;
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u32")]
struct Edition(u32);

impl TryFrom<u32> for Edition {
    type Error = &'static str;

    fn try_from(year: u32) -> Result<Self, Self::Error> {
        let is_known = matches!(year, 2018 | 2021 | 2024);
        is_known.then_some(Self(year)).ok_or("an edition is 2018, 2021 or 2024")
    }
}

/// A version, in which "1.90" stands for 1.90.0.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Release(Version);

impl TryFrom<Value> for Release {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let parse = |text: &str| text.parse().or_else(|_| format!("{text}.0").parse()).ok();
        value.as_str().and_then(parse).map(Self).ok_or("a version is a string such as \"1.89.0\"")
    }
}

/// `None` for `false`: the judge does not have it.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct CrateEntry(Option<Version>);

impl TryFrom<Value> for CrateEntry {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Boolean(false) => Ok(Self(None)),
            version => Release::try_from(version).map(|release| Self(Some(release.0))),
        }
    }
}
