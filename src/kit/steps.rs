//! Steps for `judge show --steps`: a kit records a search, and a page plays it back.
//!
//! A [`Recorder`] stands for the page, and holds a [`Search`] for each search on it. A search has a
//! [`Scene`], which is a picture with numbered *places*, and the [`Code`] that is shown beside it.
//!
//! For each *step*, a kit first says what changes: it marks or labels places, and pushes or pops
//! states. Then it closes the step with a line of the code and a sentence.
//!
//! ```
//! use frontier_judge::kit::Result;
//! use frontier_judge::kit::picture::Ink;
//! use frontier_judge::kit::steps::{Code, Container, Mark, Recorder, Scene};
//!
//! const TEXTBOOK: &str = "let mut stack = vec![0];\nstack.push(next);\nprintln!(\"{n}\");";
//!
//! fn steps(input: &str, recorder: &mut Recorder) -> Result<()> {
//!     let length: usize = input.trim().parse()?;
//!     let code = Code::between(TEXTBOOK, "let mut stack", "println!")?;
//!     let scene = Scene::grid((1, length), |_row, _column| Ink::Plain);
//!     let search = recorder.search("Depth-first", Container::Stack, code, scene);
//!     for place in 0..length {
//!         search.mark(place, Mark::Waiting);
//!         search.push(place);
//!         search.step("stack.push(next)", format_args!("Go on to cell {place}."));
//!     }
//!     search.finish(format_args!("The corridor has {length} cells."));
//!     Ok(())
//! }
//! ```

mod code;
mod page;
mod scene;
mod search;
#[cfg(test)]
mod tests;

use std::fmt;

pub use code::Code;
pub use scene::Scene;
pub use search::{Container, Mark, Search};

/// What a kit's [`steps`](super::Kit::steps) function records into. It becomes one page.
#[derive(Default)]
pub struct Recorder {
    title: String,
    notes: Vec<String>,
    searches: Vec<Search>,
}

impl Recorder {
    /// Sets the heading of the page.
    pub fn title(&mut self, title: impl Into<String>) {
        self.title = title.into();
    }

    /// Adds a sentence below the heading.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// The first case of an input. If there are more, a note says that the page leaves them out.
    pub fn first_case<'a, T>(&mut self, cases: &'a [T]) -> super::Result<&'a T> {
        if cases.len() > 1 {
            self.note(format!("This is the first of the input's {} cases.", cases.len()));
        }
        cases.first().ok_or_else(|| anyhow::anyhow!("the input has no cases"))
    }

    /// Begins a search. The searches of a page stand side by side, and share one slider.
    pub fn search(
        &mut self,
        title: impl Into<String>,
        container: Container,
        code: Code,
        scene: Scene,
    ) -> &mut Search {
        let index = self.searches.len();
        self.searches.push(Search::new(title.into(), container, code, scene));
        &mut self.searches[index]
    }
}

/// A number with its noun for a sentence, as in "1 move" and "5 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The error for a valid input that is too large to draw. Its text names the largest size that
/// works, such as "a maze of up to 100×100 cells".
///
/// `judge show` then refuses the input at once, and does not wait for the solution to answer it.
#[derive(Debug)]
pub struct TooLarge(pub String);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the input is too large to play: a page can show {}", self.0)
    }
}

impl std::error::Error for TooLarge {}
