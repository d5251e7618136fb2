//! The library that the solutions share. A bundle copies from it only what its solution reaches.
//!
//! - **Searching:** the [`search`] module, with [`Grid`], [`Move`] and [`neighbors4`] for maps. The
//!   [prelude] imports the common names. [`tiles`] holds a map at one bit a cell.
//! - **Reading:** [`Input`] takes files as people really save them, and counts their lines.
//!   [`Whole`] and [`Size`] are *readers*: they take values from an `Input`, and return an [`Error`]
//!   for a bad one.
//! - **Running:** a *mode* is one format of input and output, with the function that answers it.
//!   [`modes!`] writes a `main` that picks a mode, and hands it an `Input` and an [`Output`].
//!
//! ```no_run
//! use frontier::{try_input, Input, Output, Result, Whole};
//!
//! frontier::modes! {
//!     /// Two numbers, `A B`.
//!     "sum" => sum,
//! }
//!
//! fn sum(input: &mut Input, out: &mut Output) -> Result {
//!     try_input! { from input, a: with Whole("A", 0..=100), b: with Whole("B", 0..=100) }
//!     writeln!(out, "{}", a + b)
//! }
//! ```
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod error;
mod grid;
mod input;
mod modes;
mod moves;
mod neighbors;
mod output;
pub mod prelude;
pub mod search;
mod session;
mod size;
pub mod tiles;
mod whole;

pub use error::{Error, Result};
pub use grid::Grid;
pub use input::Input;
pub use moves::Move;
pub use neighbors::{neighbors4, neighbors8};
pub use output::Output;
pub use size::Size;
pub use whole::Whole;

#[doc(hidden)]
pub use {modes::run_chosen_mode, modes::Advice, session::run_mode};
