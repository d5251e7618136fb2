//! `problem.toml`: every key is optional, and an unknown one is an error.

use crate::files::{place, read_text, toml_fault};
use crate::judges::Judges;
use crate::settings::Settings;
use crate::text::unknown;
use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

/// The keys that are no settings.
const OWN_KEYS: [&str; 5] = ["title", "url", "judge", "modes", "listings"];

#[derive(Default, Deserialize)]
pub struct Config {
    /// These two are read as [`Provenance`].
    #[serde(rename = "title")]
    _title: Option<String>,
    #[serde(rename = "url")]
    _url: Option<String>,
    judge: Option<Spanned<String>>,
    #[serde(default)]
    modes: BTreeMap<Spanned<String>, Settings>,
    #[serde(default)]
    listings: BTreeMap<String, Listing>,
    /// Those of all modes.
    #[serde(skip)]
    shared: Settings,
}

/// Where a problem came from.
#[derive(Default)]
pub struct Provenance {
    pub title: Option<String>,
    pub url: Option<String>,
}

impl Provenance {
    /// It reads past a typo elsewhere in the file, or `import` would make the problem a second time.
    pub fn of(folder: &Path) -> Self {
        let text = read_text(&folder.join("problem.toml")).unwrap_or_default();
        let (table, _typos) = DeTable::parse_recoverable(&text);
        let value = |key| Some(table.get_ref().get(key)?.get_ref().as_str()?.to_owned());
        Self { title: value("title"), url: value("url") }
    }
}

/// The problem as one online judge poses it. Its limits are for the record.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    judge: Spanned<String>,
    mode: Option<Spanned<String>>,
    pub title: Option<String>,
    pub time_limit_ms: Option<NonZeroU32>,
    pub memory_limit_mb: Option<NonZeroU32>,
}

impl Listing {
    /// The id of one of the workspace's judges.
    pub fn judge(&self) -> &str {
        self.judge.get_ref()
    }
}

impl Config {
    pub fn load(path: &Path, modes: &[String], judges: &Judges) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = read_text(path)?;
        let config = Self::parse(&text).map_err(|error| toml_fault(path, &text, &error))?;
        if let Some((key, reason)) = modes.iter().find_map(|mode| config.settings(mode).conflict())
        {
            bail!("{}: {reason}", place(path, &text, text.find(key).unwrap_or(0)));
        }
        let expect = |kind, name: &Spanned<String>, known: Vec<&str>| {
            ensure!(
                known.contains(&name.get_ref().as_str()),
                "{}: {}",
                place(path, &text, name.span().start),
                unknown(kind, name.get_ref(), known)
            );
            Ok(())
        };
        for mode in
            config.modes.keys().chain(config.listings.values().flat_map(|listing| &listing.mode))
        {
            expect("mode", mode, modes.iter().map(String::as_str).collect())?;
        }
        for listing in config.listings.values() {
            if judges.find(listing.judge()).is_none() {
                expect("judge", &listing.judge, judges.ids().collect())?;
            }
        }
        if let Some(id) = &config.judge
            && judges.find(id.get_ref()).is_none()
        {
            let listings = config.listings.keys().map(String::as_str);
            expect("judge or listing", id, listings.chain(judges.ids()).collect())?;
        }
        Ok(config)
    }

    pub fn default_destination(&self) -> Option<String> {
        self.judge.clone().map(Spanned::into_inner)
    }

    pub fn listings(&self, mode: &str, is_default: bool) -> BTreeMap<String, Listing> {
        let mut listings = self.listings.clone();
        listings.retain(|_, listing| {
            listing.mode.as_ref().map_or(is_default, |own| own.get_ref() == mode)
        });
        listings
    }

    pub fn settings(&self, mode: &str) -> Settings {
        self.modes.get(mode).map_or(self.shared.clone(), |own| own.over(&self.shared))
    }

    /// Serde cannot both flatten a struct and deny unknown keys, so the table is read twice.
    fn parse(text: &str) -> Result<Self, toml::de::Error> {
        let mut table = DeTable::parse(text)?;
        let config = Self::deserialize(Deserializer::from(table.clone()))?;
        for key in OWN_KEYS {
            table.get_mut().remove(key);
        }
        Ok(Self { shared: Settings::deserialize(Deserializer::from(table))?, ..config })
    }
}
