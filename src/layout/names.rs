//! Finds the problem that the user means by a name. `docs/reference/layouts.md` gives
//! the rules, which are tried in this order:
//!
//! 1. A full name, or the path of a problem's folder. `.` is the current folder.
//! 2. Outside any problem's folder, `.` is the problem that was edited last.
//! 3. A letter, such as `c`, is that problem of one contest.
//! 4. Anything else must be the beginning of exactly one name.
//!
//! Rules 2 and 3 need a contest, which [`NameLookup::choose_contest`] picks.

use super::current_contest;
use super::edits::{Edit, is_template, latest_edit};
use super::entry::is_letter;
use super::{Entry, Layout};
use crate::text::display_path;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use std::path::{Component, Path, PathBuf, is_separator};

/// How many names an error lists, when several have the same beginning.
const MAX_NAMES_SHOWN: usize = 5;

/// What the problem is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To run it here. A wrong guess shows at once, and costs a second.
    Run,
    /// To submit it. A wrong guess may go unnoticed and cost a penalty, so none is made.
    Submit,
}

/// The problem that a name means.
pub struct Choice<'a> {
    pub entry: &'a Entry,
    /// The contest that was current, if a later edit has led to another one.
    pub previous_contest: Option<String>,
}

/// The contest in which a letter or `.` is looked up.
struct ContestChoice {
    name: String,
    /// The same as in [`Choice`].
    previous_contest: Option<String>,
}

impl ContestChoice {
    fn named(name: &str) -> Self {
        Self { name: name.to_owned(), previous_contest: None }
    }
}

/// All that the meaning of a name depends on.
pub struct NameLookup<'a, 'h> {
    pub layout: &'a dyn Layout,
    /// The folder in which the user has typed the name.
    pub here: &'h Path,
    pub purpose: Purpose,
}

impl<'a> NameLookup<'a, '_> {
    /// The problem that `typed` means.
    pub fn resolve(&self, typed: &str) -> Result<Choice<'a>> {
        self.check_package_here()?;
        let is_path = typed == "." || typed.contains(is_separator);
        let exact = if is_path { self.by_folder(typed) } else { self.by_full_name(typed)? };
        if let Some(entry) = exact {
            return Ok(Choice { entry, previous_contest: None });
        }

        let choice = if typed == "." {
            self.by_latest_edit()?
        } else if is_letter(typed) || self.entries().any(|entry| entry.has_letter(typed)) {
            self.by_letter(typed)?
        } else {
            Choice { entry: self.by_beginning(typed)?, previous_contest: None }
        };
        // Nobody means to submit a template, so the short name has probably led to the wrong problem.
        let Entry { name, source, .. } = choice.entry;
        if self.purpose == Purpose::Submit
            && is_template(source, &self.layout.templates(choice.entry))
        {
            bail!(
                "{typed:?} means {name}, but {} is still the template; to bundle it anyway, give its full name",
                display_path(source)
            );
        }
        Ok(choice)
    }

    fn entries(&self) -> impl Iterator<Item = &'a Entry> + Clone {
        self.layout.entries().iter()
    }

    fn entries_of_contest(&self, contest: &str) -> impl Iterator<Item = &'a Entry> {
        self.entries().filter(move |entry| entry.contest_name() == Some(contest))
    }

    /// Fails inside a package whose manifest cannot be read. Its problems are not among the entries,
    /// so a letter would otherwise lead to a problem of another contest.
    fn check_package_here(&self) -> Result<()> {
        for (manifest, error) in self.layout.load_errors() {
            let folder = manifest.with_file_name("");
            // A broken manifest at the root must not stop the packages below it.
            if self.here.starts_with(&folder) && folder != self.layout.root() {
                bail!("{error}");
            }
        }
        Ok(())
    }

    /// The problem that the folder at the path `typed` belongs to.
    fn by_folder(&self, typed: &str) -> Option<&'a Entry> {
        let folder = without_parent_steps(&self.here.join(typed));
        let owners = self.entries().filter(|entry| entry.contains(&folder));
        // Several loose solutions may share a folder.
        match latest_edit(owners.clone()) {
            Some(edit) => Some(edit.entry),
            // A problem whose source is missing has no time of edit.
            None => owners.last(),
        }
    }

    fn by_full_name(&self, typed: &str) -> Result<Option<&'a Entry>> {
        let mut of_contest_here = self.entries().filter(|entry| entry.contest_contains(self.here));
        if let Some(entry) = of_contest_here.clone().find(|entry| entry.name == typed) {
            return Ok(Some(entry));
        }
        // Inside a contest's folder, its own letters come before the names of other problems.
        if of_contest_here.any(|entry| entry.has_letter(typed)) {
            return Ok(None);
        }
        at_most_one(typed, self.entries().filter(|entry| entry.name == typed))
    }

    /// What `.` means outside a problem's folder.
    fn by_latest_edit(&self) -> Result<Choice<'a>> {
        const NO_PROBLEM: &str = "there is no problem yet: `judge import` adds one";
        if self.contest_here().is_none() {
            let entry = latest_edit(self.entries()).context(NO_PROBLEM)?.entry;
            // A problem of no contest cannot be at odds with the current contest.
            if entry.contest.is_none() {
                return Ok(Choice { entry, previous_contest: None });
            }
        }
        let contest = self.choose_contest(".")?;
        let entry = self.meaning_in(&contest.name, ".").context(NO_PROBLEM)?;
        Ok(Choice { entry, previous_contest: contest.previous_contest })
    }

    fn by_letter(&self, letter: &str) -> Result<Choice<'a>> {
        let ContestChoice { name: contest, previous_contest } = self.choose_contest(letter)?;
        let matches = self.entries_of_contest(&contest).filter(|entry| entry.has_letter(letter));
        let Some(entry) = at_most_one(letter, matches)? else {
            let name = self.expected_name(&contest, letter);
            bail!("there is no problem {name}, in the contest {contest}");
        };
        Ok(Choice { entry, previous_contest })
    }

    /// What the problem with this letter would be called, going by the others of its contest.
    /// Beside `abc300_a`, the letter `c` gives `abc300_c`.
    fn expected_name(&self, contest: &str, letter: &str) -> String {
        let prefix = self
            .entries_of_contest(contest)
            .find_map(|entry| entry.name.strip_suffix(&entry.contest.as_ref()?.letter));
        format!("{}{}", prefix.unwrap_or_default(), letter.to_lowercase())
    }

    fn by_beginning(&self, typed: &str) -> Result<&'a Entry> {
        let matches: Vec<_> =
            self.entries().filter(|entry| begins_with(&entry.name, typed)).collect();
        if matches.len() > 1 {
            let names: Vec<_> =
                matches.iter().take(MAX_NAMES_SHOWN).map(|entry| entry.name.as_str()).collect();
            let more = if matches.len() > names.len() { ", ..." } else { "" };
            bail!("{typed:?} begins {} names: {}{more}", matches.len(), names.join(", "));
        }
        match matches.first() {
            Some(entry) if !self.layout.has_unlisted_solution(typed) => Ok(entry),
            _ => Err(self.no_such_problem(typed)),
        }
    }

    fn no_such_problem(&self, typed: &str) -> Error {
        let mut message = self.layout.no_such_problem(typed).to_string();
        // The problem may be in a package that could not be read.
        for (_, error) in self.layout.load_errors() {
            message += &format!("\n{error}");
        }
        anyhow!(message)
    }

    /// The contest in which `typed`, a letter or `.`, is meant.
    ///
    /// Inside a contest's folder, that is the one. Elsewhere it is the current contest, unless there
    /// is none or the user has edited another since. Then it is the contest that was edited last,
    /// but a submission is refused if that would be a guess.
    fn choose_contest(&self, typed: &str) -> Result<ContestChoice> {
        if let Some(contest) = self.contest_here() {
            return Ok(ContestChoice::named(contest));
        }
        let Some(edit) = latest_edit(self.entries().filter(|entry| entry.contest.is_some())) else {
            bail!(
                "{typed:?} is a letter, and there is no contest to look it up in: give the problem's name"
            );
        };
        let edited_contest = edit.entry.contest_name().unwrap_or_default();

        let Some(current) = current_contest::load(self.layout) else {
            if self.purpose == Purpose::Submit {
                self.check_no_other_contest_fits(typed, edited_contest)?;
            }
            return Ok(ContestChoice::named(edited_contest));
        };
        if edited_contest == current.name || edit.time <= current.since {
            return Ok(ContestChoice::named(&current.name));
        }
        ensure!(
            self.purpose == Purpose::Run,
            "{typed:?} may mean {}, of the current contest, or {}, since {} was edited later: give the full name",
            self.describe_meaning_in(&current.name, typed),
            self.describe_meaning_in(edited_contest, typed),
            edit.entry.name
        );
        Ok(ContestChoice { name: edited_contest.to_owned(), previous_contest: Some(current.name) })
    }

    /// The contest whose folder, or whose problem's folder, the user is in.
    fn contest_here(&self) -> Option<&'a str> {
        let mut problems_here = self.entries().filter(|entry| entry.contains(self.here));
        if let Some(contest) = problems_here.find_map(Entry::contest_name) {
            return Some(contest);
        }
        // One contest's folder may lie inside another's. The inner path is the greater.
        let of_contests_here = self.entries().filter(|entry| entry.contest_contains(self.here));
        of_contests_here.max_by_key(|entry| entry.contest_folder())?.contest_name()
    }

    /// Fails if `typed`, a letter or `.`, could also mean a problem outside `contest`.
    fn check_no_other_contest_fits(&self, typed: &str, contest: &str) -> Result<()> {
        let alternatives = self
            .entries()
            .filter(|entry| entry.contest_name().is_some_and(|other| other != contest))
            .filter(|entry| typed == "." || entry.has_letter(typed));
        if let Some(Edit { entry: alternative, .. }) = latest_edit(alternatives) {
            bail!(
                "{typed:?} may mean {} or {}, since no contest has been imported or tested here yet: give the full name",
                self.describe_meaning_in(contest, typed),
                alternative.name
            );
        }
        Ok(())
    }

    /// The problem that `typed`, a letter or `.`, would mean in `contest`.
    fn meaning_in(&self, contest: &str, typed: &str) -> Option<&'a Entry> {
        let mut entries = self.entries_of_contest(contest);
        if typed == "." {
            latest_edit(entries).map(|edit| edit.entry)
        } else {
            entries.find(|entry| entry.has_letter(typed))
        }
    }

    fn describe_meaning_in(&self, contest: &str, typed: &str) -> String {
        match self.meaning_in(contest, typed) {
            Some(entry) => entry.name.clone(),
            None => format!("a problem of {contest}"),
        }
    }
}

/// Whether `name` begins with `typed`, and `typed` does not end inside a number. For example,
/// `cses106` does not begin `cses1068`, because those are two problems.
pub fn begins_with(name: &str, typed: &str) -> bool {
    let Some(rest) = name.strip_prefix(typed) else { return false };
    let is_digit = |c: char| c.is_ascii_digit();
    let splits_number = typed.ends_with(is_digit) && rest.starts_with(is_digit);
    !typed.is_empty() && !splits_number
}

/// Takes each `..` out of `path`, along with the folder before it. Paths are compared by their
/// beginnings, so `a/../b` would otherwise seem to lie in `a`.
fn without_parent_steps(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            result.pop();
        } else {
            result.push(component);
        }
    }
    result
}

/// The only one of the problems that match `typed`, if there is any. Two of them are an error.
fn at_most_one<'a>(
    typed: &str,
    mut matches: impl Iterator<Item = &'a Entry>,
) -> Result<Option<&'a Entry>> {
    let Some(first) = matches.next() else { return Ok(None) };
    if let Some(second) = matches.next() {
        bail!(
            "{typed:?} may mean {} or {}: give the file",
            display_path(&first.source),
            display_path(&second.source)
        );
    }
    Ok(Some(first))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::loose::LooseLayout;
    use std::fs;

    #[test]
    fn a_path_can_lead_out_of_one_problem_and_into_another() {
        let root = tempfile::tempdir().unwrap();
        for name in ["a", "b"] {
            let folder = root.path().join(name);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("main.py"), "").unwrap();
            fs::write(folder.join("problem.toml"), "").unwrap();
        }
        let layout = LooseLayout::around(root.path()).unwrap();
        let here = root.path().join("a");
        let lookup = NameLookup { layout: &layout, here: &here, purpose: Purpose::Submit };
        let name_of = |typed| lookup.resolve(typed).ok().map(|choice| choice.entry.name.as_str());

        assert_eq!(name_of("../b"), Some("b"));
        assert_eq!(name_of("../b/../a/"), Some("a"));
        assert_eq!(name_of("../missing"), None);
    }
}
