//! Which judge an address belongs to, and what its problem is called.

use super::{Judge, Judges};
use serde::Deserialize;
use std::collections::BTreeMap;

/// One form of a judge's addresses. The head of `judges.toml` explains the keys.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    path: String,
    name: String,
    #[serde(default)]
    at_least: BTreeMap<String, u64>,
}

/// A problem's page.
pub struct WebPage<'a> {
    pub judge: Option<&'a Judge>,
    /// What the judge's rules call it. Two pages with one name show one problem.
    pub name: Option<String>,
    /// Its contest's id and its letter there, where the address or the title tells them.
    pub contest: Option<String>,
    pub letter: Option<String>,
    /// Its address. Where a rule knows the page, that is without the scheme and the query.
    pub address: &'a str,
}

/// The part of an address after its host, or a rule's pattern for it.
struct Location<'a> {
    path: Vec<&'a str>,
    query: Vec<(&'a str, &'a str)>,
    fragment: Vec<&'a str>,
}

/// The text that each `{word}` of a pattern stands for, by the word with its braces.
type Captures<'a> = BTreeMap<&'a str, &'a str>;

impl Judges {
    pub fn page<'a>(&'a self, url: &'a str, title: &str) -> WebPage<'a> {
        let (host, rest) = split_host(url);
        let host = host.to_lowercase();
        let unknown =
            WebPage { judge: None, name: None, contest: None, letter: None, address: url };
        let Some((judge, subdomain)) = self.judge_at(&host) else { return unknown };
        let location = Location::parse(rest);
        for rule in &judge.addresses {
            if let Some(captures) = rule.captures(&location, subdomain) {
                let site = without_scheme(url).split(['?', '#']).next().unwrap_or_default();
                let address = site.trim_end_matches('/');
                let letter = captures.get("{letter}").copied().or(label_of(title));
                return WebPage {
                    judge: Some(judge),
                    contest: captures.get("{contest}").map(|it| it.to_string()),
                    letter: letter.map(str::to_owned),
                    name: rule.name(captures, title),
                    address,
                };
            }
        }
        WebPage { judge: Some(judge), ..unknown }
    }

    /// The judge whose site fits `host` most closely, and what stands before that site in `host`.
    fn judge_at<'h>(&self, host: &'h str) -> Option<(&Judge, &'h str)> {
        let without_port = host.rsplit_once(':').map_or(host, |(name, _)| name);
        let mut found = Vec::new();
        for judge in self.0.values() {
            for site in &judge.hosts {
                let before = host.strip_suffix(site).or(without_port.strip_suffix(site));
                if let Some(before) = before.filter(|it| it.is_empty() || it.ends_with('.')) {
                    found.push((judge, before.trim_end_matches('.')));
                }
            }
        }
        found.into_iter().min_by_key(|(_, subdomain)| subdomain.len())
    }
}

/// An entry of `hosts` as it is compared. Users paste `https://OJ.example/` from the browser.
pub fn site_of(entry: &str) -> String {
    let (host, _) = split_host(entry.trim());
    host.trim_start_matches(['*', '.']).to_lowercase()
}

fn without_scheme(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest)
}

fn split_host(url: &str) -> (&str, &str) {
    let site = without_scheme(url);
    site.split_at(site.find(['/', '?', '#']).unwrap_or(site.len()))
}

impl<'a> Location<'a> {
    fn parse(text: &'a str) -> Self {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let segments = |text: &'a str| text.split('/').filter(|it| !it.is_empty()).collect();
        Self {
            path: segments(path),
            query: query.split('&').filter_map(|pair| pair.split_once('=')).collect(),
            fragment: segments(fragment),
        }
    }
}

impl Rule {
    /// What the pattern's words stand for, if `location` has its form.
    fn captures<'a>(&'a self, location: &Location<'a>, subdomain: &'a str) -> Option<Captures<'a>> {
        let pattern = Location::parse(&self.path);
        let mut captures = Captures::from([("{subdomain}", subdomain)]);
        capture(&pattern.path, &location.path, &mut captures)?;
        for (key, wanted) in pattern.query {
            let (_, found) = location.query.iter().find(|(other, _)| *other == key)?;
            capture(&[wanted], &[found], &mut captures)?;
        }
        if !pattern.fragment.is_empty() {
            capture(&pattern.fragment, &location.fragment, &mut captures)?;
        }
        for (word, least) in &self.at_least {
            let number: u64 = captures.get(format!("{{{word}}}").as_str())?.parse().ok()?;
            if number < *least {
                return None;
            }
        }
        Some(captures)
    }

    /// There is none if it needs a letter, and neither the address nor the title has one.
    fn name<'a>(&self, mut captures: Captures<'a>, title: &'a str) -> Option<String> {
        if self.name.contains("{letter}") && !captures.contains_key("{letter}") {
            captures.insert("{letter}", label_of(title)?);
        }
        let mut name = self.name.clone();
        for (word, text) in captures {
            name = name.replace(word, text);
        }
        Some(name.to_lowercase())
    }
}

/// Holds segments against a pattern, in which one `**` may stand for any number of them.
fn capture<'a>(pattern: &[&'a str], found: &[&'a str], captures: &mut Captures<'a>) -> Option<()> {
    if let Some(at) = pattern.iter().position(|segment| *segment == "**") {
        let (start, rest) = found.split_at_checked(at)?;
        let pattern_end = &pattern[at + 1..];
        let end = &rest[rest.len().checked_sub(pattern_end.len())?..];
        capture(&pattern[..at], start, captures)?;
        return capture(pattern_end, end, captures);
    }
    if pattern.len() != found.len() {
        return None;
    }
    for (&wanted, &segment) in pattern.iter().zip(found) {
        if wanted.starts_with('{') && !segment.is_empty() {
            captures.insert(wanted, segment);
        } else if wanted != segment {
            return None;
        }
    }
    Some(())
}

/// The `C` of `C - Sum` or `C. Sum`.
fn label_of(title: &str) -> Option<&str> {
    let starts = [" - ", ". "].into_iter().filter_map(|joint| Some(title.split_once(joint)?.0));
    let label = starts.min_by_key(|start| start.len())?;
    let is_label =
        (1..=4).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_label.then_some(label)
}

#[cfg(test)]
mod tests;
