//! Reads a problem's `problem.toml`. The file and all its keys are optional, and an unknown key is
//! an error.

use crate::files::{file_and_line, read_text, toml_error};
use crate::judges::OnlineJudges;
use crate::settings::Settings;
use crate::text::unknown_name;
use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

/// The top-level keys that are not among the [`Settings`].
const OWN_KEYS: [&str; 5] = ["title", "url", "judge", "modes", "listings"];

/// The contents of a `problem.toml`. A [`Spanned`] value knows its place in the file, for messages.
#[derive(Default, Deserialize)]
pub struct Config {
    // `Provenance` reads the title and the address. They are here to have their types checked.
    #[serde(rename = "title")]
    _title: Option<String>,
    #[serde(rename = "url")]
    _url: Option<String>,
    /// The default for `bundle --for`: the id of an online judge or of a listing.
    judge: Option<Spanned<String>>,
    /// The tables `[modes.NAME]`.
    #[serde(default)]
    modes: BTreeMap<Spanned<String>, Settings>,
    /// The tables `[listings.ID]`.
    #[serde(default)]
    listings: BTreeMap<String, Listing>,
    /// The settings at the top of the file, which hold for all modes.
    #[serde(skip)]
    shared: Settings,
}

/// The title and the address of the page that a problem came from.
#[derive(Default)]
pub struct Provenance {
    pub title: Option<String>,
    pub url: Option<String>,
}

impl Provenance {
    /// Reads the `problem.toml` in `folder`, and ignores any typo elsewhere in that file. Otherwise
    /// a typo would keep `import` from recognising the problem, and it would be made a second time.
    pub fn of(folder: &Path) -> Self {
        let text = read_text(&folder.join("problem.toml")).unwrap_or_default();
        let (table, _typos) = DeTable::parse_recoverable(&text);
        let value = |key| Some(table.get_ref().get(key)?.get_ref().as_str()?.to_owned());
        Self { title: value("title"), url: value("url") }
    }
}

/// The problem as one online judge poses it. The title and the limits are only shown by
/// `judge list`, and play no part in judging.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    judge: Spanned<String>,
    /// The mode that this online judge asks for. `None` means the default mode.
    mode: Option<Spanned<String>>,
    pub title: Option<String>,
    pub time_limit_ms: Option<NonZeroU32>,
    pub memory_limit_mb: Option<NonZeroU32>,
}

impl Listing {
    /// The id of the online judge.
    pub fn judge(&self) -> &str {
        self.judge.get_ref()
    }
}

impl Config {
    /// Reads the file at `path`, if there is one. `modes` are the names of the solution's modes.
    pub fn load(path: &Path, modes: &[String], judges: &OnlineJudges) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = read_text(path)?;
        let config = Self::parse(&text).map_err(|error| toml_error(path, &text, &error))?;
        for mode in modes {
            if let Some((key, reason)) = config.settings(mode).conflict() {
                let offset = text.find(key).unwrap_or(0);
                bail!("{}: {reason}", file_and_line(path, &text, offset));
            }
        }
        config.check_names(path, &text, modes, judges)?;
        Ok(config)
    }

    /// Fails if the file, whose contents are `text`, names a mode, an online judge or a listing
    /// that does not exist.
    fn check_names(
        &self,
        path: &Path,
        text: &str,
        modes: &[String],
        judges: &OnlineJudges,
    ) -> Result<()> {
        let no_such = |kind: &str, name: &Spanned<String>, known: Vec<&str>| {
            let error = unknown_name(kind, name.get_ref(), known);
            Err(anyhow!("{}: {error}", file_and_line(path, text, name.span().start)))
        };
        let modes_of_listings = self.listings.values().filter_map(|listing| listing.mode.as_ref());
        for mode in self.modes.keys().chain(modes_of_listings) {
            if !modes.contains(mode.get_ref()) {
                return no_such("mode", mode, modes.iter().map(String::as_str).collect());
            }
        }
        for listing in self.listings.values() {
            if judges.find(listing.judge()).is_none() {
                return no_such("judge", &listing.judge, judges.ids().collect());
            }
        }
        if let Some(id) = &self.judge
            && judges.find(id.get_ref()).is_none()
            && !self.listings.contains_key(id.get_ref())
        {
            let listings = self.listings.keys().map(String::as_str);
            return no_such("judge or listing", id, listings.chain(judges.ids()).collect());
        }
        Ok(())
    }

    /// The online judge or the listing that the key `judge` names.
    pub fn default_destination(&self) -> Option<String> {
        self.judge.clone().map(Spanned::into_inner)
    }

    /// The listings that ask for `mode`, by id. One that names no mode asks for the default mode.
    pub fn listings(&self, mode: &str, is_default: bool) -> BTreeMap<String, Listing> {
        let mut listings = self.listings.clone();
        listings.retain(|_, listing| match &listing.mode {
            Some(listed) => listed.get_ref() == mode,
            None => is_default,
        });
        listings
    }

    /// The settings in the table of `mode`, with those at the top of the file filled in.
    pub fn settings(&self, mode: &str) -> Settings {
        match self.modes.get(mode) {
            Some(own) => own.with_defaults_from(&self.shared),
            None => self.shared.clone(),
        }
    }

    /// Serde cannot both flatten a struct and deny unknown keys, so the table is read twice: once
    /// for [`OWN_KEYS`], and once without them for the settings, which rejects any other key.
    fn parse(text: &str) -> Result<Self, toml::de::Error> {
        let mut table = DeTable::parse(text)?;
        let config = Self::deserialize(Deserializer::from(table.clone()))?;
        for key in OWN_KEYS {
            table.get_mut().remove(key);
        }
        let shared = Settings::deserialize(Deserializer::from(table))?;
        Ok(Self { shared, ..config })
    }
}
