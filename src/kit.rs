//! The library that kits are written with.
//!
//! A *kit* is a problem's `kit.rs`: a program beside the solution that is never submitted. It holds
//! plain functions, such as a generator, a brute force and a checker. [`Kit`] collects them, and
//! gives them the command line through which `judge` calls them. An interactor talks through a
//! [`Dialogue`], and `judge show` gets its drawings from [`picture`] and its pages from [`steps`].
//!
//! ```no_run
//! use frontier_judge::kit::{Kit, Result, Rng};
//!
//! fn main() -> std::process::ExitCode {
//!     Kit::new().generator(generate).brute(brute).run()
//! }
//!
//! fn generate(rng: &mut Rng, size: usize) -> String {
//!     format!("{}\n", rng.usize(1..=size))
//! }
//!
//! fn brute(input: &str) -> Result<String> {
//!     let n: u64 = input.trim().parse()?;
//!     Ok(format!("{}\n", (1..=n).sum::<u64>()))
//! }
//! ```

mod command;
mod dialogue;
pub mod picture;
pub mod steps;

use picture::Picture;
use std::fmt;
use std::process::ExitCode;
use steps::Recorder;

pub use anyhow::Result;
pub use dialogue::Dialogue;
pub use fastrand::Rng;

/// The status of a kit that lacks the function it was asked for.
pub(crate) const EXIT_MISSING: u8 = 4;
/// The status of a kit whose `steps` function refuses a valid input as too large.
pub(crate) const EXIT_TOO_LARGE: u8 = 5;

/// The error with which a checker or an interactor rejects a solution's output. Any other error
/// means that the case is broken, and not that the solution is wrong.
#[derive(Debug)]
pub struct Wrong(pub String);

impl fmt::Display for Wrong {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Wrong {}

/// A problem's functions. A function that is given before the first [`mode`](Self::mode) is shared:
/// it serves every mode that has no such function of its own.
#[derive(Default)]
#[must_use]
pub struct Kit {
    shared: Functions,
    modes: Vec<(&'static str, Functions)>,
}

type Generator = fn(&mut Rng, usize) -> String;
type Brute = fn(&str) -> Result<String>;
type Checker = fn(&str, &str, &str) -> Result<()>;
type Interactor = fn(&str, &str, &mut Dialogue) -> Result<()>;
type Draw = fn(&str) -> Result<Picture>;
type Steps = fn(&str, &mut Recorder) -> Result<()>;

/// The functions of one mode, or those that the modes share.
#[derive(Clone, Copy, Default)]
struct Functions {
    generator: Option<Generator>,
    brute: Option<Brute>,
    checker: Option<Checker>,
    interactor: Option<Interactor>,
    draw: Option<Draw>,
    steps: Option<Steps>,
}

impl Kit {
    /// A kit with no functions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins a mode. The functions that follow belong to it, up to the next call of `mode`.
    pub fn mode(mut self, name: &'static str) -> Self {
        self.modes.push((name, Functions::default()));
        self
    }

    /// Sets the generator, which makes a valid input from `(rng, size)`. The size runs from 1, the
    /// smallest, to 100, which the brute force should still answer within a second or so.
    pub fn generator(mut self, generator: fn(&mut Rng, usize) -> String) -> Self {
        self.latest().generator = Some(generator);
        self
    }

    /// Sets the brute force, which answers an input in a way that is plainly right. It refuses an
    /// input that is invalid or too large, by an error or a panic.
    pub fn brute(mut self, brute: fn(&str) -> Result<String>) -> Self {
        self.latest().brute = Some(brute);
        self
    }

    /// Sets the checker, for a problem where several outputs are right. It is given `(input, output,
    /// answer)`: the case's input, the solution's output and the expected answer. It rejects the
    /// output with the error [`Wrong`].
    pub fn checker(mut self, checker: fn(&str, &str, &str) -> Result<()>) -> Self {
        self.latest().checker = Some(checker);
        self
    }

    /// Sets the interactor, which talks with the solution and rejects it with the error [`Wrong`].
    /// It is given `(input, answer, dialogue)`, where the answer is empty if the case has none.
    /// [`Dialogue`] has an example.
    pub fn interactor(mut self, interactor: fn(&str, &str, &mut Dialogue) -> Result<()>) -> Self {
        self.latest().interactor = Some(interactor);
        self
    }

    /// Sets the function that draws the answer to an input, for `judge show`. The solution has
    /// accepted that input already. The function may call the solver.
    pub fn draw(mut self, draw: fn(&str) -> Result<Picture>) -> Self {
        self.latest().draw = Some(draw);
        self
    }

    /// Sets the function that records a search on an input, for `judge show --steps`. It refuses an
    /// invalid input by an error or a panic. The module [`steps`] has an example.
    pub fn steps(mut self, steps: fn(&str, &mut Recorder) -> Result<()>) -> Self {
        self.latest().steps = Some(steps);
        self
    }

    /// Does what the command line asks. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        command::run(&self)
    }

    /// The functions of the mode that was begun last, or the shared ones if none has been.
    fn latest(&mut self) -> &mut Functions {
        match self.modes.last_mut() {
            Some((_, functions)) => functions,
            None => &mut self.shared,
        }
    }

    /// The functions that serve `mode`: its own, and the shared ones for those that it lacks. `None`
    /// stands for the kit's first mode. A mode that the kit does not name has only the shared ones.
    fn functions_for(&self, mode: Option<&str>) -> Functions {
        let chosen = match mode {
            Some(mode) => self.modes.iter().find(|(name, _)| *name == mode),
            None => self.modes.first(),
        };
        let Some((_, own)) = chosen else { return self.shared };
        Functions {
            generator: own.generator.or(self.shared.generator),
            brute: own.brute.or(self.shared.brute),
            checker: own.checker.or(self.shared.checker),
            interactor: own.interactor.or(self.shared.interactor),
            draw: own.draw.or(self.shared.draw),
            steps: own.steps.or(self.shared.steps),
        }
    }
}
