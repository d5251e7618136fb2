//! Recording one search, as the changes from each step to the next.

use super::{Code, Scene};
use std::fmt::Display;

/// The most steps that are kept of one search, counting the last one, which `finish` closes.
pub(super) const MAX_STEPS: usize = 20_000;

/// Where a search keeps the states that wait for their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Container {
    /// [`Search::pop`] takes the oldest state.
    Queue,
    /// [`Search::pop`] takes the newest state.
    Stack,
}

/// What a place is to the search. Each mark has a shape and a colour of its own.
// `player.js` knows the marks by their position in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The search has not been here. Every place starts so.
    Blank,
    /// The search has been here.
    Visited,
    /// The place is in the queue or on the stack.
    Waiting,
    /// The search goes on from here.
    Current,
    /// The place is a part of the answer.
    Answer,
}

/// What one call of a `Search` method has changed. `Answer` comes from `found_answer`.
pub(super) enum Change {
    Mark { place: usize, mark: Mark },
    Label { place: usize, text: String },
    Outline { place: usize },
    Push { state: String },
    Pop,
    Answer,
}

/// What the page shows for one position of its slider.
pub(super) struct Step {
    pub changes: Vec<Change>,
    /// A piece of text from the line of code to highlight. It is empty in a search's last step.
    pub line_text: &'static str,
    pub sentence: String,
}

/// One search on a page. Its changes belong to the next call of [`step`](Self::step) or
/// [`finish`](Self::finish).
///
/// Only the first 20,000 steps are kept. Run the search to its end all the same, because the page
/// shows the last marks and labels, and the final counts.
///
/// # Panics
///
/// A method panics if it is given a place that the scene does not have.
pub struct Search {
    pub(super) title: String,
    pub(super) container: Container,
    pub(super) code: Code,
    pub(super) scene: Scene,

    /// The steps that are kept, without the last.
    pub(super) steps: Vec<Step>,
    /// The last step, once `finish` has been called.
    pub(super) end: Option<Step>,
    /// The changes since the last step.
    changes: Vec<Change>,

    // These fields stay up to date after the last step that is kept.
    marks: Vec<Mark>,
    labels: Vec<String>,
    /// How often `step` has been called.
    pub(super) step_count: usize,
    /// How many states have been pushed.
    pub(super) visited: usize,
    /// How many states the queue or the stack holds, and the most that it has held.
    pub(super) waiting: usize,
    pub(super) most_waiting: usize,
}

impl Search {
    pub(super) fn new(title: String, container: Container, code: Code, scene: Scene) -> Self {
        Self {
            marks: vec![Mark::Blank; scene.places.len()],
            labels: vec![String::new(); scene.places.len()],
            title,
            container,
            code,
            scene,
            steps: Vec::new(),
            end: None,
            changes: Vec::new(),
            step_count: 0,
            visited: 0,
            waiting: 0,
            most_waiting: 0,
        }
    }

    /// Whether no more steps are kept. A long search can then save time by setting its marks and
    /// labels only once, before it finishes.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.steps.len() + 1 >= MAX_STEPS
    }

    /// Gives a place this mark, until it gets another.
    pub fn mark(&mut self, place: usize, mark: Mark) {
        if self.marks[place] != mark {
            self.marks[place] = mark;
            self.record(|| Change::Mark { place, mark });
        }
    }

    /// Writes a few characters on a place. An empty text clears it.
    pub fn label(&mut self, place: usize, text: impl Display) {
        let text = text.to_string();
        if self.labels[place] != text {
            self.record(|| Change::Label { place, text: text.clone() });
            self.labels[place] = text;
        }
    }

    /// Draws an outline around a place in this step only, to show what is being looked at.
    pub fn outline(&mut self, place: usize) {
        assert!(place < self.marks.len(), "the scene has no place {place}");
        self.record(|| Change::Outline { place });
    }

    /// Adds a state to the queue or the stack, by a short name. It counts as one state visited.
    pub fn push(&mut self, state: impl Display) {
        self.visited += 1;
        self.waiting += 1;
        self.most_waiting = self.most_waiting.max(self.waiting);
        self.record(|| Change::Push { state: state.to_string() });
    }

    /// Takes a state from the queue or the stack. It panics if that is empty.
    pub fn pop(&mut self) {
        self.waiting = self.waiting.checked_sub(1).expect("`pop` needs an earlier `push`");
        self.record(|| Change::Pop);
    }

    /// Makes this step one that the button "Next answer" jumps to.
    pub fn found_answer(&mut self) {
        self.record(|| Change::Answer);
    }

    /// Closes a step. The page marks the line that holds `code`, of which there must be just one.
    pub fn step(&mut self, code: &'static str, sentence: impl Display) {
        self.step_count += 1;
        if !self.is_full() {
            let changes = std::mem::take(&mut self.changes);
            self.steps.push(Step { changes, line_text: code, sentence: sentence.to_string() });
        }
    }

    /// Closes the last step, with a sentence that gives the answer. Every search needs one.
    pub fn finish(&mut self, sentence: impl Display) {
        let changes = std::mem::take(&mut self.changes);
        self.end = Some(Step { changes, line_text: "", sentence: sentence.to_string() });
    }

    /// The changes that lead from an empty scene to the last marks and labels.
    pub(super) fn final_state(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (place, (&mark, text)) in self.marks.iter().zip(&self.labels).enumerate() {
            if mark != Mark::Blank {
                changes.push(Change::Mark { place, mark });
            }
            if !text.is_empty() {
                changes.push(Change::Label { place, text: text.clone() });
            }
        }
        changes
    }

    /// Adds a change to the current step. `change` is a closure so that nothing is built once no
    /// more steps are kept, since a search may go on for millions of steps.
    fn record(&mut self, change: impl FnOnce() -> Change) {
        if self.step_count < MAX_STEPS {
            self.changes.push(change());
        }
    }
}
