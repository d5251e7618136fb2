//! Chooses how much code the bundle keeps, and has the compiler check that choice.
//!
//! To *prune* is to drop the items that `main` does not reach. The bundler knows no types, so it
//! can drop too much. Each attempt, called a *draft*, is therefore compiled and compared with the
//! unpruned program by the [`Oracle`]. The first draft nearly always passes. If it differs or does
//! not compile, the next [`Strategy`] keeps more.
//!
//! If the draft that passes is too large for the judge, library functions that can never run are
//! *emptied*: their bodies become `{panic!()}`. [`dead_code`] finds them, and [`std_calls`] spares
//! those that another compiler version might call.

mod dead_code;
mod std_calls;

use super::editions::drops::DropOrderCheck;
use super::editions::earlier;
use super::items::*;
use super::link::{Links, link};
use super::mark::{self, Pruning, UnreachedBodies};
use super::oracle::{Compilation, LlvmCode, Oracle};
use super::print::Printer;
use super::reach::CrateReader;
use super::resolve::Resolver;
use super::rustc::{errors, in_parallel};
use super::settle::depends_on_system;
use super::target::Target;
use super::text::Text;
use anyhow::{Result, bail};

/// A bundle's text, and how it came about.
pub struct PrunedProgram {
    pub text: Text,
    pub comparison: Comparison,
    /// The libraries that are printed in the compact form.
    pub compacted: Vec<CrateId>,
    /// How many functions were emptied.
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

/// Makes the text of one bundle, for one edition.
pub struct Pruner<'a> {
    pub reader: CrateReader<'a>,
    pub oracle: Oracle<'a>,
    pub target: &'a Target,
    /// What the bundle's first line calls it.
    pub title: &'a str,
    /// Whether to compact every library, even if the file would fit without that.
    pub is_compact: bool,
    /// Called with each draft that fits the size limit, before the draft is checked, so that the
    /// caller can start to compile it.
    pub on_draft: &'a dyn Fn(&Text),
}

/// How much a draft keeps, in the order in which these are tried.
#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    /// What [`Pruning::Normal`] reaches.
    Normal,
    /// What [`Pruning::Conservative`] reaches.
    Conservative,
    /// The unpruned program itself.
    WholeCrates,
}

/// One choice of what to keep, which compiles.
struct Draft {
    kept: ItemSet,
    links: Links,
    /// What the compiler made of `pruned.text`.
    code: LlvmCode,
    pruned: PrunedProgram,
}

impl Draft {
    fn is_acceptable(&self) -> bool {
        self.pruned.comparison != Comparison::Different
    }
}

/// The program that a draft is compared with.
struct Unpruned {
    items: ItemSet,
    /// `None` if the draft already has all these items, so that there is nothing to compare.
    compiled: Option<Compilation>,
}

impl Unpruned {
    fn compare_with(&self, pruned: &LlvmCode) -> Comparison {
        let Some(compiled) = &self.compiled else { return Comparison::Same };
        match &compiled.code {
            Some(code) if code.is_same_program(pruned) => Comparison::Same,
            Some(_) => Comparison::Different,
            None => Comparison::Impossible(compiled.describe_errors()),
        }
    }
}

impl Pruner<'_> {
    pub fn prune(mut self) -> Result<PrunedProgram> {
        let draft = self.first_acceptable_draft()?;
        let drops = DropOrderCheck {
            sources: &self.reader.sources,
            kept: &draft.kept,
            container: &draft.links.container,
            edition: self.target.edition,
        };
        drops.check(&draft.pruned.text, &self.oracle)?;
        if draft.pruned.text.len() > self.target.size_limit
            && draft.pruned.comparison == Comparison::Same
            && let Some(smaller) = self.without_dead_code(&draft)?
        {
            return Ok(smaller);
        }
        Ok(draft.pruned)
    }

    fn first_acceptable_draft(&mut self) -> Result<Draft> {
        // A refusal here is final, because keeping more code cannot avoid it.
        let reached = self.reader.read_until_complete(Pruning::Normal)?;
        let first_error = match self.draft(Strategy::Normal, Some(reached)) {
            Ok(draft) if draft.is_acceptable() => return Ok(draft),
            outcome => outcome.err(),
        };
        if let Ok(draft) = self.draft(Strategy::Conservative, None)
            && draft.is_acceptable()
        {
            return Ok(draft);
        }
        // The first draft is the smallest, so its errors are the most helpful.
        self.draft(Strategy::WholeCrates, None).map_err(|error| first_error.unwrap_or(error))
    }

    /// Makes a draft and compares it with the unpruned program. If the caller has just marked for
    /// this strategy, it passes the result as `reached` to save doing that again.
    ///
    /// Compiling the draft may reveal code that means something else in the judge's edition. That
    /// code is then rewritten, and the draft is made again. The loop ends because rewritten code is
    /// not reported a second time.
    fn draft(&mut self, strategy: Strategy, mut reached: Option<ItemSet>) -> Result<Draft> {
        let edition = self.target.edition;
        let pruning = match strategy {
            Strategy::Conservative => Pruning::Conservative,
            Strategy::Normal | Strategy::WholeCrates => Pruning::Normal,
        };
        loop {
            let mut kept = match reached.take() {
                Some(reached) => reached,
                None => self.reader.read_until_complete(pruning)?,
            };
            let sources = &self.reader.sources;
            let resolver = Resolver::new(sources);
            let mut links = link(&resolver, &kept)?;
            if strategy == Strategy::WholeCrates {
                let printer = self.printer(&links, &kept);
                kept = self.unpruned(&resolver, printer, &[], UnreachedBodies::Kept)?.items;
                links = link(&resolver, &kept)?;
            }
            let printer = self.printer(&links, &kept);
            let limit = if self.is_compact { 0 } else { self.target.readable_limit };
            let (text, compacted) = printer.print_within(limit)?;
            if text.len() <= self.target.size_limit {
                (self.on_draft)(&text);
            }

            let oracle = &self.oracle;
            let lints = earlier::lint_arguments(sources, edition);
            let (compiled, unpruned) = in_parallel(
                || oracle.compile(&text, &lints),
                || match strategy {
                    Strategy::WholeCrates => Ok(Unpruned { items: kept.clone(), compiled: None }),
                    _ => self.unpruned(&resolver, printer, &compacted, UnreachedBodies::Emptied),
                },
            );
            let mut compiled = compiled?;
            let Some(code) = compiled.code.take() else {
                let errors = compiled.describe_errors();
                bail!("the bundle does not compile in edition {edition}:\n\n{errors}");
            };
            let edition_fixes = earlier::into_iter_fixes(sources, &compiled, edition)?;
            if edition_fixes.is_empty() {
                let comparison = unpruned?.compare_with(&code);
                let pruned = PrunedProgram { text, comparison, compacted, emptied: 0 };
                return Ok(Draft { kept, links, code, pruned });
            }
            self.reader.apply_edits(edition_fixes);
        }
    }

    /// Makes and compiles the unpruned program for the draft that `draft_printer` prints.
    ///
    /// An item that needs a crate which the solution never reaches is left out. That can break
    /// items which do not name it, as `impl CryptoRng for OsRng` needs `impl Rng for OsRng`. The
    /// compiler's errors show which, and those are left out in the next round. The loop ends
    /// because each round but the last leaves out at least one more item.
    fn unpruned(
        &self,
        resolver: &Resolver,
        draft_printer: Printer,
        compacted: &[CrateId],
        bodies: UnreachedBodies,
    ) -> Result<Unpruned> {
        let sources = resolver.sources;
        let reached = draft_printer.kept;
        let mut broken = ItemSet::new();
        loop {
            let items = mark::unpruned_items(resolver, reached, bodies, &broken);
            if items == *reached {
                return Ok(Unpruned { items, compiled: None });
            }
            let text = Printer { kept: &items, ..draft_printer }.print(compacted)?;
            let compiled = self.oracle.compile(&text, &[])?;
            let broken_count = broken.len();
            for error in errors(&compiled.diagnostics) {
                if let Some(origin) = compiled.origin_of(error)
                    && let Some((krate, offset)) = sources.locate(&origin)
                    && let Some(item) = sources.item_at(krate, offset)
                    && !reached.contains(&item)
                {
                    broken.insert(item);
                }
            }
            if broken.len() == broken_count {
                return Ok(Unpruned { items, compiled: Some(compiled) });
            }
        }
    }

    /// Empties the library functions that no compiler can generate code for, and drops what only
    /// they need. The result is `None` if it cannot be shown to be the same program as `draft`.
    fn without_dead_code(&self, draft: &Draft) -> Result<Option<PrunedProgram>> {
        let sources = &self.reader.sources;
        let printer = self.printer(&draft.links, &draft.kept);
        // Functions are told apart by their lines, so this needs the readable form.
        let readable = printer.print(&[])?;
        let Some(lines) = self.oracle.lines_with_code(&readable)? else { return Ok(None) };
        let resolver = Resolver::new(sources);
        let bodies = dead_code::bodies(sources, &draft.kept, &readable, &lines);
        let bodies_and_impls = &bodies | &dead_code::impls(&resolver, &draft.kept, &bodies);
        // An `impl` can be needed for a trait bound even if none of its functions runs. So if
        // dropping `impl`s fails, the second attempt only empties bodies.
        let mut attempts = vec![bodies_and_impls, bodies];
        attempts.dedup();
        for dead in attempts {
            let kept = std_calls::mark_for_every_compiler(&resolver, dead);
            let printer = Printer { kept: &kept, ..printer };
            let text = printer.print(&draft.pruned.compacted)?;
            // On another system, other code would be compiled, and might call what is emptied.
            if !depends_on_system(&text)
                && let Some(code) = self.oracle.compile(&text, &[])?.code
                && code.is_same_program(&draft.code)
            {
                let dropped = draft.kept.difference(&kept).map(|&id| &sources[id]);
                let emptied =
                    dropped.filter(|item| item.is_body() && kept.contains(&item.parent)).count();
                let compacted = printer.libraries().collect();
                return Ok(Some(PrunedProgram {
                    text,
                    comparison: Comparison::Same,
                    compacted,
                    emptied,
                }));
            }
        }
        Ok(None)
    }

    fn printer<'a>(&'a self, links: &'a Links, kept: &'a ItemSet) -> Printer<'a> {
        Printer { sources: &self.reader.sources, links, kept, title: self.title }
    }
}
