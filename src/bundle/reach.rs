//! Reads the crates that `main` leads into, and finds the items that it reaches.
//!
//! A library is read only once the solution reaches for it, so that one which is imported and never
//! used costs nothing.

use super::expand::{self, Unsettled};
use super::findings::Findings;
use super::index;
use super::items::*;
use super::mark::{self, Pruning};
use super::resolve::Resolver;
use super::settle::{Conditions, Settled, Settler};
use super::text::{Edit, Text};
use crate::cargo::graph::Source;
use crate::text::shown;
use anyhow::{Result, bail};

/// Only a macro that declares a module which calls it again could need more rounds than this.
const MAX_SETTLING_ROUNDS: usize = 64;

/// Answers the questions that only a compiler can.
pub trait Inspect {
    fn findings(&self, krate: CrateId) -> Result<Findings>;
    /// The `cfg` flags that the compiler sets for this machine.
    fn own_flags(&self) -> Result<Vec<String>>;
}

pub struct Reader<'a> {
    pub sources: Sources,
    /// Its crate is the solution.
    settler: Settler<'a>,
    compiler: &'a dyn Inspect,
    /// In the order in which they were read.
    crates: Vec<(CrateId, State)>,
    settling_rounds: usize,
    /// The compiler's own flags, once an expansion has needed them.
    own_flags: Option<Vec<String>>,
}

enum State {
    Settled(Settled),
    /// A crate of procedural macros, of which only the names are read.
    Procedural,
    /// A library that cannot be read is a fault only if it turns out to be needed.
    Unreadable(String),
}

impl<'a> Reader<'a> {
    /// Reads the solution, which is the crate of `settler`.
    pub fn new(settler: Settler<'a>, compiler: &'a dyn Inspect) -> Result<Self> {
        let solution = settler.settle(compiler.findings(settler.krate)?)?;
        let mut sources = index::unread(settler.graph, settler.target);
        index::add_crate(&mut sources, settler.krate, &solution)?;
        let crates = vec![(settler.krate, State::Settled(solution))];
        Ok(Self { sources, settler, compiler, crates, settling_rounds: 0, own_flags: None })
    }

    /// Reads and expands until all that `main` reaches is known, and gives that.
    ///
    /// Each round but the last reads another library or settles more expansions. There are only so
    /// many libraries, and the rounds of settling are limited, so the rounds end.
    pub fn read_until_complete(&mut self, pruning: Pruning) -> Result<ItemSet> {
        loop {
            let unsettled = expand::all(&mut self.sources);
            if !unsettled.is_empty() {
                self.settle_expansions(unsettled)?;
                continue;
            }
            let marks = mark::from_main(&Resolver::new(&self.sources), pruning);
            if let Some(refusal) = marks.refusal(&self.sources) {
                bail!(refusal);
            }
            let unread = marks.items().filter(|&id| matches!(self.sources[id].kind, Kind::Unread));
            let unread: Vec<_> = unread.map(|id| self.sources[id].krate).collect();
            if unread.is_empty() {
                let reached = marks.items().collect();
                self.check_for_missed_files(&reached)?;
                return Ok(reached);
            }
            for krate in unread {
                let state =
                    self.read(krate).unwrap_or_else(|it| State::Unreadable(format!("{it:#}")));
                add_to_index(&mut self.sources, krate, &state);
                self.crates.push((krate, state));
            }
        }
    }

    /// Changes the crates' texts, and lists their items anew. All earlier ids of items are void.
    pub fn amend(&mut self, mut edits: Vec<(CrateId, Edit)>) {
        self.sources = index::unread(self.settler.graph, self.settler.target);
        for (krate, state) in &mut self.crates {
            if let State::Settled(settled) = state {
                let own = edits.extract_if(.., |(id, _)| id == krate).map(|(_, edit)| edit);
                settled.text = settled.text.edited(own.collect());
            }
            add_to_index(&mut self.sources, *krate, state);
        }
    }

    fn read(&self, krate: CrateId) -> Result<State> {
        if self.settler.graph[krate].is_procedural {
            return Ok(State::Procedural);
        }
        let settler = Settler { krate, ..self.settler };
        Ok(State::Settled(settler.settle(self.compiler.findings(krate)?)?))
    }

    fn settle_expansions(&mut self, unsettled: Vec<Unsettled>) -> Result<()> {
        self.settling_rounds += 1;
        let mut edits = Vec::new();
        for Unsettled { call, made } in unsettled {
            let Item { krate, range: Some(range), .. } = self.sources[call].clone() else {
                continue;
            };
            let Some((_, State::Settled(settled))) =
                self.crates.iter_mut().find(|it| it.0 == krate)
            else {
                continue;
            };
            let origin = settled.text.origin(range.start);
            if self.settling_rounds > MAX_SETTLING_ROUNDS {
                bail!("{}: this macro's modules are nested too deeply to bundle", origin.place());
            }
            let mut made = Text::generated(made.to_string(), Some(origin.clone()));
            // Published crates choose among modules for dozens of systems this way.
            let package = &self.settler.graph[krate];
            if package.origin != Source::Path {
                let own_flags = match &self.own_flags {
                    Some(known) => known,
                    None => self.own_flags.insert(self.compiler.own_flags()?),
                };
                let flags = [&own_flags[..], &package.cfg].concat();
                made = Conditions::complete(flags).remove_dead_code(&made)?;
            }
            let settler = Settler { krate, ..self.settler };
            let text = settler.settle_expansion(origin, &made, &mut settled.notes)?;
            edits.push((krate, Edit::splice(range, text)));
        }
        self.amend(edits);
        Ok(())
    }

    /// The compiler cannot tell that both the pruned and the unpruned program lack a file. So the
    /// files that we have read are held against those that it read for the crate.
    fn check_for_missed_files(&self, reached: &ItemSet) -> Result<()> {
        for (krate, state) in &self.crates {
            let State::Settled(Settled { notes, .. }) = state else { continue };
            let Some(file) = notes.missed_file() else { continue };
            // Code that is refused or not expanded may name any file, and is not in the bundle.
            let is_explained = self.sources.items.values().any(|item| {
                item.krate == *krate
                    && (item.refusal.is_some() || matches!(item.kind, Kind::Call(_)))
            });
            if !is_explained && reached.contains(&self.sources.crates[*krate].root) {
                let file = shown(file);
                bail!(
                    "the compiler reads {file}, which the bundler cannot place: name it in a plain `mod`"
                );
            }
        }
        Ok(())
    }
}

fn add_to_index(sources: &mut Sources, krate: CrateId, state: &State) {
    let outcome = match state {
        State::Settled(settled) => index::add_crate(sources, krate, settled),
        State::Procedural => index::add_procedural_crate(sources, krate),
        State::Unreadable(reason) => Err(anyhow::anyhow!("{reason}")),
    };
    if let Err(error) = outcome {
        let root = sources.crates[krate].root;
        sources[root].refusal = Some(Refusal { at: None, reason: format!("{error:#}") });
    }
}
