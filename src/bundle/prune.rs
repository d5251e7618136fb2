//! Chooses how much to keep: as little as the oracle finds to be the same program.
//!
//! The careful draft nearly always is. If it is not, or does not compile, a lenient one is tried,
//! and then the crates whole. A draft that is too large for the judge is pruned harder.

mod idle;
mod std_calls;

use super::editions::drops::Drops;
use super::editions::earlier;
use super::items::*;
use super::link::{Links, link};
use super::mark::{self, Pruning};
use super::oracle::{Code, Compiled, Oracle};
use super::print::Printer;
use super::reach::Reader;
use super::resolve::Resolver;
use super::rustc::{errors, side_by_side};
use super::settle::depends_on_system;
use super::target::Target;
use super::text::Text;
use anyhow::{Result, bail};

/// A bundle's text, and how it came about.
pub struct Pruned {
    pub text: Text,
    pub comparison: Comparison,
    /// The libraries that are not printed as they were written.
    pub compacted: Vec<CrateId>,
    /// How many functions have lost their bodies.
    pub emptied: usize,
}

/// How a pruned program compares with the unpruned one.
#[derive(PartialEq)]
pub enum Comparison {
    Same,
    Different,
    /// The unpruned program does not compile as one file. These are the compiler's errors.
    Impossible(String),
}

pub struct Pruner<'a> {
    pub reader: Reader<'a>,
    pub oracle: Oracle<'a>,
    pub target: &'a Target,
    pub title: &'a str,
    /// Whether to compact every library, even if the file would fit without that.
    pub is_compact: bool,
    /// It is told each text that will be the bundle if the oracle agrees.
    pub on_draft: &'a dyn Fn(&Text),
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Careful,
    Lenient,
    WholeCrates,
}

/// One choice of what to keep, which compiles.
struct Draft {
    kept: ItemSet,
    links: Links,
    code: Code,
    pruned: Pruned,
}

impl Pruner<'_> {
    pub fn prune(mut self) -> Result<Pruned> {
        // What cannot be bundled stays so however much is kept.
        let reached = self.reader.read_until_complete(Pruning::Careful)?;
        let is_good = |draft: &Draft| draft.pruned.comparison != Comparison::Different;
        let draft = match self.mend_until_same_meaning(Keep::Careful, Some(reached)) {
            Ok(careful) if is_good(&careful) => careful,
            careful => match self.mend_until_same_meaning(Keep::Lenient, None) {
                Ok(lenient) if is_good(&lenient) => lenient,
                // The careful draft is the smallest, so its errors are the most telling.
                _ => self
                    .mend_until_same_meaning(Keep::WholeCrates, None)
                    .map_err(|error| careful.err().unwrap_or(error))?,
            },
        };
        let drops = Drops {
            sources: &self.reader.sources,
            kept: &draft.kept,
            container: &draft.links.container,
            edition: self.target.edition,
        };
        drops.check(&draft.pruned.text, &self.oracle)?;
        if draft.pruned.text.len() > self.target.size_limit
            && draft.pruned.comparison == Comparison::Same
            && let Some(smaller) = self.without_idle_code(&draft)?
        {
            return Ok(smaller);
        }
        Ok(draft.pruned)
    }

    /// Makes a draft, and starts again if the compiler finds code that the judge's edition reads
    /// differently. Each round but the last respells such code for good, so the rounds end.
    /// `reached` saves the first round a search that has just been made.
    fn mend_until_same_meaning(
        &mut self,
        keep: Keep,
        mut reached: Option<ItemSet>,
    ) -> Result<Draft> {
        let edition = self.target.edition;
        let pruning = if keep == Keep::Lenient { Pruning::Lenient } else { Pruning::Careful };
        loop {
            let mut kept = match reached.take() {
                Some(reached) => reached,
                None => self.reader.read_until_complete(pruning)?,
            };
            let sources = &self.reader.sources;
            let resolver = Resolver::new(sources);
            let mut links = link(&resolver, &kept)?;
            if keep == Keep::WholeCrates {
                kept =
                    self.grow_until_unpruned(&resolver, self.printer(&links, &kept), &[], true)?.0;
                links = link(&resolver, &kept)?;
            }
            let printer = self.printer(&links, &kept);
            let limit = if self.is_compact { 0 } else { self.target.readable_limit };
            let (text, compacted) = printer.print_within(limit)?;
            if text.len() <= self.target.size_limit {
                (self.on_draft)(&text);
            }

            let oracle = &self.oracle;
            let lints = earlier::lints(sources, edition);
            let (own, unpruned) = side_by_side(
                || oracle.compile(&text, &lints),
                || match keep {
                    Keep::WholeCrates => Ok(None),
                    _ => self
                        .grow_until_unpruned(&resolver, printer, &compacted, false)
                        .map(|it| it.1),
                },
            );
            let mut own = own?;
            let Some(code) = own.code.take() else {
                bail!("it does not compile in edition {edition}:\n\n{}", own.describe_errors());
            };
            let mends = earlier::mends(sources, &own, edition)?;
            if mends.is_empty() {
                let comparison = compare(&code, unpruned?);
                let pruned = Pruned { text, comparison, compacted, emptied: 0 };
                return Ok(Draft { kept, links, code, pruned });
            }
            self.reader.amend(mends);
        }
    }

    /// The items of the unpruned program, and that program compiled unless nothing was pruned.
    ///
    /// What needs a crate that the solution never reaches is left out, and that may break more:
    /// `impl CryptoRng for OsRng` needs `impl Rng for OsRng`. The compiler's errors tell what. Each
    /// round but the last leaves out at least one more item, so the rounds end.
    fn grow_until_unpruned(
        &self,
        resolver: &Resolver,
        pruned: Printer,
        compacted: &[CrateId],
        with_bodies: bool,
    ) -> Result<(ItemSet, Option<Compiled>)> {
        let sources = resolver.sources;
        let mut broken = ItemSet::new();
        loop {
            let all = mark::around(resolver, pruned.kept, with_bodies, &broken);
            if all == *pruned.kept {
                return Ok((all, None));
            }
            let text = Printer { kept: &all, ..pruned }.print(compacted)?;
            let compiled = self.oracle.compile(&text, &[])?;
            let mut has_changed = false;
            for origin in errors(&compiled.diagnostics).filter_map(|it| compiled.origin_of(it)) {
                if let Some((krate, offset)) = sources.locate(&origin)
                    && let Some(item) = sources.item_at(krate, offset)
                {
                    has_changed |= !pruned.kept.contains(&item) && broken.insert(item);
                }
            }
            if !has_changed {
                return Ok((all, Some(compiled)));
            }
        }
    }

    /// Empties the functions that no compiler can make code for, and drops what only they need.
    fn without_idle_code(&self, draft: &Draft) -> Result<Option<Pruned>> {
        let sources = &self.reader.sources;
        let printer = self.printer(&draft.links, &draft.kept);
        // Functions are told apart by their lines, so this needs the readable form.
        let readable = printer.print(&[])?;
        let Some(lines) = self.oracle.lines_with_code(&readable)? else { return Ok(None) };
        let resolver = Resolver::new(sources);
        let bodies = idle::bodies(sources, &draft.kept, &readable, &lines);
        let with_impls = &bodies | &idle::impls(&resolver, &draft.kept, &bodies);
        let mut choices = vec![with_impls, bodies];
        choices.dedup();
        for idle in choices {
            let kept = std_calls::mark_for_every_compiler(&resolver, idle);
            let printer = Printer { kept: &kept, ..printer };
            let text = printer.print(&draft.pruned.compacted)?;
            // On another system, other code would be compiled, and might call what is emptied.
            if !depends_on_system(&text)
                && let Some(code) = self.oracle.compile(&text, &[])?.code
                && code.is_same_program(&draft.code)
            {
                let lost = draft.kept.difference(&kept).map(|&id| &sources[id]);
                let emptied = lost.filter(|it| it.is_body() && kept.contains(&it.parent)).count();
                let compacted = printer.libraries().collect();
                return Ok(Some(Pruned { text, comparison: Comparison::Same, compacted, emptied }));
            }
        }
        Ok(None)
    }

    fn printer<'a>(&'a self, links: &'a Links, kept: &'a ItemSet) -> Printer<'a> {
        Printer { sources: &self.reader.sources, links, kept, title: self.title }
    }
}

/// `unpruned` is `None` if nothing was pruned.
fn compare(code: &Code, unpruned: Option<Compiled>) -> Comparison {
    match unpruned {
        Some(Compiled { code: Some(whole), .. }) if !whole.is_same_program(code) => {
            Comparison::Different
        }
        Some(failed @ Compiled { code: None, .. }) => {
            Comparison::Impossible(failed.describe_errors())
        }
        _ => Comparison::Same,
    }
}
