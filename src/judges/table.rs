//! One table of a `judges.toml`, such as `[atcoder]`, and how it changes what is known of its
//! judge.

use super::address::{AddressRule, normalize_host};
use super::{DEFAULT_EDITION, IgnoreCase, OnlineJudge, RustSupport, System};
use crate::settings::Compare;
use cargo_metadata::semver::Version;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Spanned, Value};

/// A judge with an older compiler is outdated.
const OLDEST_RUSTC: Version = Version::new(1, 70, 0);

/// The top of our `judges.toml` explains the keys. Each is optional, so that a user's table can
/// override a single one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a judge's table, such as [atcoder]")]
pub struct JudgeTable {
    name: Option<String>,
    closed: Option<bool>,
    rust: Option<RustSupport>,
    rustc: Option<ShortVersion>,
    edition: Option<Edition>,
    editions: Option<Spanned<Vec<Edition>>>,
    system: Option<System>,
    source_limit: Option<usize>,
    cfg: Option<Vec<String>>,
    hosts: Option<Vec<String>>,
    addresses: Option<Vec<AddressRule>>,
    compare: Option<Compare>,
    ignore_case: Option<IgnoreCase>,
    #[serde(default)]
    crates: BTreeMap<String, CrateEntry>,
}

impl JudgeTable {
    /// Sets the keys that this table has, and leaves the rest of `judge` as it is. An error comes
    /// with its place in the file.
    pub fn apply_to(self, judge: &mut OnlineJudge) -> Result<(), Spanned<String>> {
        self.apply_editions(judge)?;
        if let Some(ShortVersion(rustc)) = self.rustc {
            let is_outdated = rustc < OLDEST_RUSTC;
            judge.rust = if is_outdated { RustSupport::Outdated } else { RustSupport::Current };
            judge.rustc = Some(rustc);
        }
        // The key `rust` wins over what `rustc` has just implied.
        set_if_given(&mut judge.rust, self.rust);
        set_if_given(&mut judge.name, self.name);
        set_if_given(&mut judge.closed, self.closed);
        set_if_given(&mut judge.cfg, self.cfg);
        set_if_given(&mut judge.addresses, self.addresses);
        set_if_given(&mut judge.compare, self.compare);
        set_if_given(&mut judge.ignore_case, self.ignore_case);
        judge.system = self.system.or(judge.system);
        judge.source_limit = self.source_limit.or(judge.source_limit);
        if let Some(hosts) = self.hosts {
            judge.hosts = hosts.iter().map(|host| normalize_host(host)).collect();
        }
        for (name, CrateEntry(version)) in self.crates {
            match version {
                Some(version) => judge.crates.insert(name, version),
                None => judge.crates.remove(&name),
            };
        }
        Ok(())
    }

    /// Sets `edition` and `editions`, so that the first is always among the second.
    fn apply_editions(&self, judge: &mut OnlineJudge) -> Result<(), Spanned<String>> {
        if let Some(Edition(year)) = self.edition {
            judge.edition = Some(year);
        }
        if let Some(listed) = &self.editions {
            judge.editions = listed.get_ref().iter().map(|edition| edition.0).collect();
            match judge.edition {
                Some(default) if !judge.editions.contains(&default) => {
                    let fault =
                        format!("`editions` lacks {default}: add it, or set another `edition`");
                    return Err(Spanned::new(listed.span(), fault));
                }
                Some(_) => {}
                None if judge.editions.contains(&DEFAULT_EDITION) => {
                    judge.edition = Some(DEFAULT_EDITION);
                }
                None => judge.edition = judge.editions.iter().copied().max(),
            }
        } else if judge.editions.len() == 1 {
            // If a judge with just one edition is given another, it has moved to the new one. A
            // judge with several has added it.
            judge.editions.clear();
        }
        if let Some(default) = judge.edition {
            judge.editions.push(default);
        }
        judge.editions.sort_unstable();
        judge.editions.dedup();
        Ok(())
    }
}

fn set_if_given<T>(field: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *field = given;
    }
}

/// The year of a Rust edition that bundles can be made for.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u32")]
struct Edition(u32);

impl TryFrom<u32> for Edition {
    type Error = &'static str;

    fn try_from(year: u32) -> Result<Self, Self::Error> {
        match year {
            2018 | 2021 | 2024 => Ok(Self(year)),
            _ => Err("an edition is 2018, 2021 or 2024"),
        }
    }
}

/// A version whose last number may be left out: "1.90" stands for 1.90.0.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct ShortVersion(Version);

impl TryFrom<Value> for ShortVersion {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        const EXPECTED: &str = "a version is a string such as \"1.89.0\"";
        let text = value.as_str().ok_or(EXPECTED)?;
        let version = text.parse().or_else(|_| format!("{text}.0").parse());
        version.map(Self).map_err(|_| EXPECTED)
    }
}

/// A value under `crates`: the crate's version, or `None` for `false`, which says that the judge
/// does not have the crate.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct CrateEntry(Option<Version>);

impl TryFrom<Value> for CrateEntry {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Boolean(false) => Ok(Self(None)),
            version => Ok(Self(Some(ShortVersion::try_from(version)?.0))),
        }
    }
}
