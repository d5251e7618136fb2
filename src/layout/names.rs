//! Which problem a short name means. `docs/workspace.md` gives the rules.

use super::current_contest::{self, CurrentContest};
use super::edits::{edited_last, is_template};
use super::entry::is_letter;
use super::{Entry, Layout};
use crate::text::shown;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, is_separator};

/// What the problem is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To run it here. A wrong guess shows at once, and costs a second.
    Run,
    /// To submit it. A wrong guess may go unnoticed and cost a penalty, so none is made.
    Submit,
}

pub struct Choice<'a> {
    pub entry: &'a Entry,
    /// The current contest, if a newer edit has led to another one.
    pub left_contest: Option<String>,
}

/// A name that was typed in a folder of a layout.
pub struct Lookup<'a, 'h> {
    pub layout: &'a dyn Layout,
    pub here: &'h Path,
    pub purpose: Purpose,
}

impl<'a> Lookup<'a, '_> {
    pub fn resolve(&self, typed: &str) -> Result<Choice<'a>> {
        self.check_faults_here()?;
        if let Some(entry) = self.certain(typed)? {
            return Ok(Choice { entry, left_contest: None });
        }
        let choice = if typed == "." {
            self.edited_last()?
        } else if is_letter(typed) || self.entries().any(|entry| entry.has_letter(typed)) {
            self.by_letter(typed)?
        } else {
            Choice { entry: self.by_beginning(typed)?, left_contest: None }
        };
        let Entry { name, source, .. } = choice.entry;
        ensure!(
            self.purpose == Purpose::Run
                || !is_template(source, &self.layout.templates(choice.entry)),
            "{typed:?} means {name}, but {} is still the template; its full name bundles it all the same",
            shown(source)
        );
        Ok(choice)
    }

    fn entries(&self) -> impl Iterator<Item = &'a Entry> + Clone {
        self.layout.entries().iter()
    }

    /// In a package that cannot be read, a letter would otherwise lead to another contest.
    fn check_faults_here(&self) -> Result<()> {
        for (manifest, fault) in self.layout.faults() {
            let folder = manifest.with_file_name("");
            ensure!(!self.here.starts_with(&folder) || folder == self.layout.root(), "{fault}");
        }
        Ok(())
    }

    /// The problem that is named in full, or by its folder.
    fn certain(&self, typed: &str) -> Result<Option<&'a Entry>> {
        if typed == "." || typed.contains(is_separator) {
            let folder: std::path::PathBuf = self.here.join(typed).components().collect();
            let owners = self.entries().filter(|entry| entry.holds(&folder));
            // Loose solutions may share a folder. A problem whose source is missing has no time.
            return Ok(edited_last(owners.clone()).map(|(entry, _)| entry).or(owners.last()));
        }
        let is_near = |entry: &&Entry| entry.contest_holds(self.here);
        let named: Vec<_> = self.entries().filter(|entry| entry.name == typed).collect();
        if let Some(entry) = named.iter().copied().find(is_near) {
            return Ok(Some(entry));
        }
        // Inside a contest's folder, its own letters come before the names of other problems.
        if self.entries().filter(is_near).any(|entry| entry.has_letter(typed)) {
            return Ok(None);
        }
        only_one(typed, &named)
    }

    /// The contest whose folder, or whose problem's folder, the user is in.
    fn contest_here(&self) -> Option<&'a str> {
        let of_problem = self.entries().filter(|entry| entry.holds(self.here));
        let of_contest = self.entries().filter(|entry| entry.contest_holds(self.here));
        // A package may lie in the folder of another.
        let innermost = of_contest.max_by_key(|entry| entry.contest.as_ref().map(|it| &it.folder));
        of_problem.chain(innermost).find_map(Entry::contest_name)
    }

    fn in_contest(&self, contest: &str) -> impl Iterator<Item = &'a Entry> {
        self.entries().filter(move |entry| entry.contest_name() == Some(contest))
    }

    fn edited_last(&self) -> Result<Choice<'a>> {
        let last_of = |contest: &str| Some(edited_last(self.in_contest(contest))?.0);
        let none = "there is no problem yet: `judge import` adds one";
        if self.contest_here().is_none() {
            let (entry, _) = edited_last(self.entries()).context(none)?;
            if entry.contest.is_none() {
                return Ok(Choice { entry, left_contest: None });
            }
        }
        let (contest, left_contest) = self.contest(".", &last_of)?;
        Ok(Choice { entry: last_of(&contest).context(none)?, left_contest })
    }

    fn by_letter(&self, letter: &str) -> Result<Choice<'a>> {
        let problem_of = |contest: &str| self.in_contest(contest).find(|it| it.has_letter(letter));
        let (contest, left_contest) = self.contest(letter, &problem_of)?;
        let found: Vec<_> = self.in_contest(&contest).filter(|it| it.has_letter(letter)).collect();
        let entry = only_one(letter, &found)?.with_context(|| {
            format!(
                "there is no problem {}, in the contest {contest}",
                self.name_in(&contest, letter)
            )
        })?;
        Ok(Choice { entry, left_contest })
    }

    /// What the problem with this letter would be called, going by another of the contest.
    fn name_in(&self, contest: &str, letter: &str) -> String {
        let start = self
            .in_contest(contest)
            .find_map(|entry| entry.name.strip_suffix(&entry.contest.as_ref()?.letter));
        format!("{}{}", start.unwrap_or_default(), letter.to_lowercase())
    }

    /// The contest that `typed` is meant in, and the current contest if that is another.
    /// `problem_of` gives the problem that `typed` would be in a contest.
    fn contest(
        &self,
        typed: &str,
        problem_of: &dyn Fn(&str) -> Option<&'a Entry>,
    ) -> Result<(String, Option<String>)> {
        if let Some(contest) = self.contest_here() {
            return Ok((contest.to_owned(), None));
        }
        let in_contests = self.entries().filter(|entry| entry.contest.is_some());
        let (last, time) = edited_last(in_contests.clone())
            .with_context(|| format!("{typed:?} is a letter, and there is no contest"))?;
        let edited = last.contest_name().unwrap_or_default();
        let describe = |contest: &str| match problem_of(contest) {
            Some(entry) => entry.name.clone(),
            None => format!("a problem of {contest}"),
        };

        let Some(CurrentContest { name: current, since }) = current_contest::recall(self.layout)
        else {
            let others = in_contests.filter(|entry| entry.contest_name() != Some(edited));
            let rivals = others.filter(|entry| typed == "." || entry.has_letter(typed));
            if self.purpose == Purpose::Submit
                && let Some((rival, _)) = edited_last(rivals)
            {
                bail!(
                    "{typed:?} may mean {} or {}, since no contest has been imported or tested here yet: give the full name",
                    describe(edited),
                    rival.name
                );
            }
            return Ok((edited.to_owned(), None));
        };
        if edited == current || time <= since {
            return Ok((current, None));
        }
        ensure!(
            self.purpose == Purpose::Run,
            "{typed:?} may mean {}, of the current contest, or {}, since {} was edited later: give the full name",
            describe(&current),
            describe(edited),
            last.name
        );
        Ok((edited.to_owned(), Some(current)))
    }

    fn by_beginning(&self, typed: &str) -> Result<&'a Entry> {
        let begun: Vec<_> = self.entries().filter(|entry| begins(&entry.name, typed)).collect();
        match begun[..] {
            [entry] if !self.layout.is_unlisted(typed) => Ok(entry),
            [_, _, ..] => {
                let names: Vec<_> = begun.iter().take(5).map(|entry| entry.name.as_str()).collect();
                let more = if begun.len() > names.len() { ", ..." } else { "" };
                bail!("{typed:?} begins {} names: {}{more}", begun.len(), names.join(", "))
            }
            _ => {
                let mut message = self.layout.no_such_problem(typed).to_string();
                // The problem may be in a package that could not be read.
                for (_, fault) in self.layout.faults() {
                    message += &format!("\n{fault}");
                }
                bail!(message)
            }
        }
    }
}

/// Whether `typed` is a beginning of `name` that cuts no number in two: `cses106` is another
/// problem than `cses1068`.
pub fn begins(name: &str, typed: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let Some(rest) = name.strip_prefix(typed).filter(|_| !typed.is_empty()) else { return false };
    !(typed.ends_with(is_digit) && rest.starts_with(is_digit))
}

fn only_one<'a>(typed: &str, found: &[&'a Entry]) -> Result<Option<&'a Entry>> {
    if let [first, second, ..] = found {
        let [first, second] = [first, second].map(|entry| shown(&entry.source));
        bail!("{typed:?} may mean {first} or {second}: give the file");
    }
    Ok(found.first().copied())
}
