//! Reads the crates that `main` needs, and finds the items that it reaches.
//!
//! To *read* a crate is to settle it (turn its files into one text) and index it (list the items in
//! that text). A library is read only when marking, which follows the names from `main`, arrives at
//! it. So a library that is imported and never used costs nothing.

use super::expand::{self, UnsettledExpansion};
use super::findings::Findings;
use super::index;
use super::items::*;
use super::mark::{self, Pruning};
use super::resolve::Resolver;
use super::settle::{Conditions, SettledCrate, Settler};
use super::text::{Edit, Text};
use crate::cargo::graph::CrateOrigin;
use crate::text::display_path;
use anyhow::{Result, bail};

/// How often macro expansions may be settled. Only endless recursion should need more rounds: a
/// macro that declares a module, whose file calls the macro again.
const MAX_SETTLING_ROUNDS: usize = 64;

/// Answers the questions that only a compiler can. Tests implement it without one.
pub trait CompilerQueries {
    /// The files of a crate, and what the compiler's lints say about them.
    fn findings(&self, krate: CrateId) -> Result<Findings>;
    /// The `cfg` flags that the compiler sets for this machine.
    fn host_flags(&self) -> Result<Vec<String>>;
}

/// Reads crates on demand, and keeps `sources` up to date with their texts.
pub struct CrateReader<'a> {
    pub sources: Sources,
    /// The settler of the solution. Those of the libraries differ from it only in `krate`.
    settler: Settler<'a>,
    compiler: &'a dyn CompilerQueries,
    /// The crates that have been read, in that order.
    crates: Vec<(CrateId, CrateContents)>,
    settling_rounds: usize,
    /// The `cfg` flags of this machine, once an expansion has needed them.
    host_flags: Option<Vec<String>>,
}

/// The result of reading a crate.
enum CrateContents {
    Settled(SettledCrate),
    /// A crate of procedural macros, of which only the names are read.
    Procedural,
    /// Reading failed with this message, which is reported only if the crate turns out to be needed.
    Unreadable(String),
}

impl<'a> CrateReader<'a> {
    /// Reads the solution, which is the crate of `settler`.
    pub fn new(settler: Settler<'a>, compiler: &'a dyn CompilerQueries) -> Result<Self> {
        let solution = settler.settle(compiler.findings(settler.krate)?)?;
        let mut sources = index::unread_sources(settler.graph, settler.target);
        index::add_crate(&mut sources, settler.krate, &solution)?;
        let crates = vec![(settler.krate, CrateContents::Settled(solution))];
        Ok(Self { sources, settler, compiler, crates, settling_rounds: 0, host_flags: None })
    }

    /// Reads libraries and expands macro calls until all that `main` reaches is known, and returns
    /// those items. It is an error if one of them cannot be bundled.
    ///
    /// The loop ends because each round but the last reads another library or settles more
    /// expansions, and there is a limit to both.
    pub fn read_until_complete(&mut self, pruning: Pruning) -> Result<ItemSet> {
        loop {
            let unsettled = expand::expand_calls(&mut self.sources);
            if !unsettled.is_empty() {
                self.settle_expansions(unsettled)?;
                continue;
            }
            let marks = mark::from_main(&Resolver::new(&self.sources), pruning);
            if let Some(message) = marks.refusal_message(&self.sources) {
                bail!(message);
            }
            let unread_roots = marks.items().filter(|&id| self.sources[id].is_unread());
            let unread: Vec<_> = unread_roots.map(|id| self.sources[id].krate).collect();
            if unread.is_empty() {
                let reached = marks.items().collect();
                self.check_for_missed_files(&reached)?;
                return Ok(reached);
            }
            for krate in unread {
                let contents = self
                    .read_library(krate)
                    .unwrap_or_else(|error| CrateContents::Unreadable(format!("{error:#}")));
                add_to_index(&mut self.sources, krate, &contents);
                self.crates.push((krate, contents));
            }
        }
    }

    /// Edits the crates' texts and indexes them again, which invalidates every earlier [`ItemId`].
    pub fn apply_edits(&mut self, mut edits: Vec<(CrateId, Edit)>) {
        self.sources = index::unread_sources(self.settler.graph, self.settler.target);
        for (krate, contents) in &mut self.crates {
            if let CrateContents::Settled(settled) = contents {
                let in_crate = edits.extract_if(.., |(id, _)| id == krate).map(|(_, edit)| edit);
                settled.text = settled.text.edited(in_crate.collect());
            }
            add_to_index(&mut self.sources, *krate, contents);
        }
    }

    fn read_library(&self, krate: CrateId) -> Result<CrateContents> {
        if self.settler.graph[krate].is_proc_macro {
            return Ok(CrateContents::Procedural);
        }
        let settler = Settler { krate, ..self.settler };
        Ok(CrateContents::Settled(settler.settle(self.compiler.findings(krate)?)?))
    }

    /// Replaces each of these macro calls in the text with its settled expansion.
    fn settle_expansions(&mut self, unsettled: Vec<UnsettledExpansion>) -> Result<()> {
        self.settling_rounds += 1;
        let mut edits = Vec::new();
        for UnsettledExpansion { call, items: made } in unsettled {
            let krate = self.sources[call].krate;
            let Some(range) = self.sources[call].range.clone() else { continue };
            let Some((_, CrateContents::Settled(settled))) =
                self.crates.iter_mut().find(|(id, _)| *id == krate)
            else {
                continue;
            };
            let origin = settled.text.origin(range.start);
            if self.settling_rounds > MAX_SETTLING_ROUNDS {
                bail!("{}: this macro's modules are nested too deeply to bundle", origin.place());
            }
            let mut expansion = Text::generated(made.to_string(), Some(origin.clone()));
            // Published crates use macros such as `cfg_if!` to choose among modules for dozens of
            // systems. Only the choice for this machine is kept.
            let package = &self.settler.graph[krate];
            if package.origin != CrateOrigin::Path {
                let host_flags = match &self.host_flags {
                    Some(cached) => cached,
                    None => self.host_flags.insert(self.compiler.host_flags()?),
                };
                let flags = [&host_flags[..], &package.cfg].concat();
                expansion = Conditions::fully_known(flags).remove_dead_code(&expansion)?;
            }
            let settler = Settler { krate, ..self.settler };
            let text = settler.settle_expansion(origin, &expansion, &mut settled.notes)?;
            edits.push((krate, Edit::splice(range, text)));
        }
        self.apply_edits(edits);
        Ok(())
    }

    /// Fails if the compiler read a file of a reached crate that the bundler did not. Comparing the
    /// pruned program with the unpruned one would not show that, since both would lack the file.
    fn check_for_missed_files(&self, reached: &ItemSet) -> Result<()> {
        for (krate, contents) in &self.crates {
            let CrateContents::Settled(SettledCrate { notes, .. }) = contents else { continue };
            let Some(file) = notes.missed_file() else { continue };
            // The file may belong to code that is refused or not expanded, and so not in the bundle.
            let may_be_unneeded = self.sources.items.values().any(|item| {
                item.krate == *krate
                    && (item.refusal.is_some() || matches!(item.kind, Kind::Call(_)))
            });
            if !may_be_unneeded && reached.contains(&self.sources.crates[*krate].root) {
                let file = display_path(file);
                bail!(
                    "the compiler reads {file}, but the bundler cannot find the code that includes it: \
                     declare it with a plain `mod`"
                );
            }
        }
        Ok(())
    }
}

/// Indexes a crate. A failure becomes a refusal on its root, and so matters only if that is reached.
fn add_to_index(sources: &mut Sources, krate: CrateId, contents: &CrateContents) {
    let outcome = match contents {
        CrateContents::Settled(settled) => index::add_crate(sources, krate, settled),
        CrateContents::Procedural => index::add_procedural_crate(sources, krate),
        CrateContents::Unreadable(reason) => Err(anyhow::anyhow!("{reason}")),
    };
    if let Err(error) = outcome {
        let root = sources.crates[krate].root;
        sources[root].refusal = Some(Refusal { at: None, reason: format!("{error:#}") });
    }
}
