//! Works out which online judge a web address belongs to, and what the problem there is called.
//!
//! Each judge has *address rules*, each of which is a pattern for an address and one for a name.
//! With the path `contest/{contest}/problem/{letter}` and the name `cf{contest}_{letter}`, the page
//! `codeforces.com/contest/1716/problem/F` is called `cf1716_f`. A word in braces is a
//! *placeholder*.

use super::{OnlineJudge, OnlineJudges};
use serde::Deserialize;
use std::collections::BTreeMap;

/// One form of a judge's addresses. The top of `judges.toml` explains the keys.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddressRule {
    path: String,
    name: String,
    #[serde(default)]
    at_least: BTreeMap<String, u64>,
}

/// What is known of a problem from the address and the title of its page.
pub struct WebPage<'a> {
    pub judge: Option<&'a OnlineJudge>,
    /// The name that the judge's rules give the problem. Two pages with one name show one problem.
    pub name: Option<String>,
    /// The id of the problem's contest, if the address has it.
    pub contest: Option<String>,
    /// The problem's letter in its contest, if a rule fits and the address or the title has one.
    pub letter: Option<String>,
    /// The page's address. If a rule fits, it is without the scheme, the query and the fragment.
    pub address: &'a str,
}

/// The part of an address after its host, `/path?query#fragment`, or a rule's pattern for that
/// part.
struct Location<'a> {
    /// The segments between the slashes.
    path: Vec<&'a str>,
    /// The keys, each with its value.
    query: Vec<(&'a str, &'a str)>,
    /// The segments between the slashes, since some sites keep a second path here.
    fragment: Vec<&'a str>,
}

/// The text that each placeholder stands for. The keys keep their braces: `{letter}` maps to `F`.
type Captures<'a> = BTreeMap<&'a str, &'a str>;

impl OnlineJudges {
    /// What the address rules make of the page at `url`. The first rule that fits counts.
    pub fn page<'a>(&'a self, url: &'a str, title: &str) -> WebPage<'a> {
        let (host, after_host) = split_host(url);
        let host = host.to_lowercase();
        let unknown =
            WebPage { judge: None, name: None, contest: None, letter: None, address: url };
        let Some((judge, subdomain)) = self.judge_and_subdomain(&host) else { return unknown };
        let location = Location::parse(after_host);
        for rule in &judge.addresses {
            if let Some(captures) = rule.captures(&location, subdomain) {
                let host_and_path =
                    without_scheme(url).split(['?', '#']).next().unwrap_or_default();
                let letter = captures.get("{letter}").copied().or(letter_in_title(title));
                return WebPage {
                    judge: Some(judge),
                    contest: captures.get("{contest}").map(|contest| contest.to_string()),
                    letter: letter.map(str::to_owned),
                    name: rule.problem_name(captures, title),
                    address: host_and_path.trim_end_matches('/'),
                };
            }
        }
        WebPage { judge: Some(judge), ..unknown }
    }

    /// The judge whose site fits `host` most closely, and what stands before that site in `host`.
    /// For `noi.openjudge.cn`, those are OpenJudge and `noi`.
    fn judge_and_subdomain<'h>(&self, host: &'h str) -> Option<(&OnlineJudge, &'h str)> {
        let without_port = host.rsplit_once(':').map_or(host, |(name, _port)| name);
        let mut matches = Vec::new();
        for judge in self.by_id.values() {
            for site in &judge.hosts {
                // A site must start at a dot, or `notcses.fi` would belong to `cses.fi`.
                if let Some(prefix) = host.strip_suffix(site).or(without_port.strip_suffix(site))
                    && (prefix.is_empty() || prefix.ends_with('.'))
                {
                    matches.push((judge, prefix.trim_end_matches('.')));
                }
            }
        }
        matches.into_iter().min_by_key(|(_, subdomain)| subdomain.len())
    }
}

/// Brings an entry of `hosts` into the form in which hosts are compared. Users paste addresses from
/// the browser, so `https://OJ.example/` becomes `oj.example`, and so does `*.oj.example`.
pub fn normalize_host(entry: &str) -> String {
    let (host, _) = split_host(entry.trim());
    host.trim_start_matches(['*', '.']).to_lowercase()
}

fn without_scheme(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest)
}

/// The host with any port, and all that follows it.
fn split_host(url: &str) -> (&str, &str) {
    let address = without_scheme(url);
    let host_length = address.find(['/', '?', '#']).unwrap_or(address.len());
    address.split_at(host_length)
}

impl<'a> Location<'a> {
    fn parse(text: &'a str) -> Self {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let segments = |text: &'a str| text.split('/').filter(|part| !part.is_empty()).collect();
        Self {
            path: segments(path),
            query: query.split('&').filter_map(|pair| pair.split_once('=')).collect(),
            fragment: segments(fragment),
        }
    }
}

impl AddressRule {
    /// What the placeholders stand for, or `None` if `location` does not fit this rule.
    fn captures<'a>(&'a self, location: &Location<'a>, subdomain: &'a str) -> Option<Captures<'a>> {
        let pattern = Location::parse(&self.path);
        let mut captures = Captures::from([("{subdomain}", subdomain)]);
        match_segments(&pattern.path, &location.path, &mut captures)?;
        for (key, value_pattern) in pattern.query {
            let (_, value) = location.query.iter().find(|(other_key, _)| *other_key == key)?;
            match_segments(&[value_pattern], &[value], &mut captures)?;
        }
        if !pattern.fragment.is_empty() {
            match_segments(&pattern.fragment, &location.fragment, &mut captures)?;
        }
        for (word, minimum) in &self.at_least {
            let placeholder = format!("{{{word}}}");
            let number: u64 = captures.get(placeholder.as_str())?.parse().ok()?;
            if number < *minimum {
                return None;
            }
        }
        Some(captures)
    }

    /// Fills in the rule's pattern for the name. There is no name if that pattern needs a letter,
    /// and neither the address nor the title has one.
    fn problem_name<'a>(&self, mut captures: Captures<'a>, title: &'a str) -> Option<String> {
        if self.name.contains("{letter}") && !captures.contains_key("{letter}") {
            captures.insert("{letter}", letter_in_title(title)?);
        }
        let mut name = self.name.clone();
        for (placeholder, text) in captures {
            name = name.replace(placeholder, text);
        }
        Some(name.to_lowercase())
    }
}

/// Adds to `captures` what the placeholders in `pattern` stand for, or returns `None` if `segments`
/// do not fit. One `**` in the pattern may stand for any number of segments.
fn match_segments<'a>(
    pattern: &[&'a str],
    segments: &[&'a str],
    captures: &mut Captures<'a>,
) -> Option<()> {
    if let Some(wildcard) = pattern.iter().position(|part| *part == "**") {
        // What precedes the `**` must fit the first segments, and what follows it the last.
        let pattern_start = &pattern[..wildcard];
        let pattern_end = &pattern[wildcard + 1..];
        let (start, rest) = segments.split_at_checked(pattern_start.len())?;
        let skipped = rest.len().checked_sub(pattern_end.len())?;
        match_segments(pattern_start, start, captures)?;
        return match_segments(pattern_end, &rest[skipped..], captures);
    }
    if pattern.len() != segments.len() {
        return None;
    }
    for (&part, &segment) in pattern.iter().zip(segments) {
        let is_placeholder = part.starts_with('{');
        if is_placeholder && !segment.is_empty() {
            captures.insert(part, segment);
        } else if part != segment {
            return None;
        }
    }
    Some(())
}

/// The `C` of `C - Sum` or `C. Sum`. Such a "letter" may be up to four letters and digits, like
/// `F1`.
fn letter_in_title(title: &str) -> Option<&str> {
    let separator =
        [" - ", ". "].into_iter().filter_map(|separator| title.find(separator)).min()?;
    let start = &title[..separator];
    let is_letter =
        (1..=4).contains(&start.len()) && start.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_letter.then_some(start)
}

#[cfg(test)]
mod tests;
