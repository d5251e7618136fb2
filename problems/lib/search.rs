//! The classic searches, over any states.
//!
//! A *state* is whatever a search moves between, such as a cell or a board. A *move* leads from one
//! state to another, and its *weight* is what it costs. A *route* is the states along a series of
//! moves, and its *cost* is the sum of their weights.
//!
//! # You write the loop
//!
//! | every move costs | use |
//! |---|---|
//! | 1 | [`Bfs`] |
//! | 0 or 1 | [`ZeroOne`] |
//! | any integer that is not negative | [`Dijkstra`] |
//!
//! All three are a [`Frontier`], which has an example. The [prelude](crate::prelude) imports them.
//! On a map of open cells and walls, a [`Maze`] is shorter still.
//!
//! # The library runs the loop
//!
//! These functions take a closure for the moves.
//!
//! | you want | call |
//! |---|---|
//! | the fewest moves to every state | [`distances`] |
//! | a shortest route to a goal | [`bfs()`], or [`bfs_from_both_ends`] if there is just one goal |
//! | what can be reached | [`flood`], [`components()`], [`component_sizes`] |
//! | the least cost of every state | [`dijkstra()`], or [`zero_one()`] if moves cost 0 or 1 |
//! | a cheapest route to a goal | [`astar()`], or [`ida_star()`] if the states do not fit in memory |
//!
//! The first argument of all but `ida_star` is a [`Space`], which says how the search is to remember
//! the states that it has reached.
//!
//! ```
//! use frontier::search::{bfs, Hashed};
//!
//! // From 5 to 17, by steps of one and by doubling.
//! let route = bfs(Hashed, [5], |&at| [at - 1, at + 1, 2 * at], |&at| at == 17);
//! assert_eq!(route, Some(vec![5, 4, 8, 16, 17]));
//! ```
//!
//! # What holds for all
//!
//! Which of several best routes is given is not promised, but it is the same in every run.
//! In these pages, V counts the states reached and E their moves. V must stay under 2³² − 1.

// How the parts fit together:
//
// - A `Frontier` is a `Numbering` and a `Queue`. The numbering (`bounds`, `hashed` or `interner`)
//   gives each state a number. The queue (`levels` or `heap`) knows the states by those numbers, and
//   keeps what it has learnt of them in arrays (`marks`, `step_counts`). `parents` keeps the routes.
// - The functions that take closures keep what they learn in the `Table` of a `Space`. Only
//   `dijkstra` and `zero_one` run on a `Frontier`.
// - `maze` has searches of its own, on one bit a cell.
mod astar;
mod bfs;
mod bfs_functions;
mod both_ends;
mod bounds;
mod components;
mod dijkstra;
mod frontier;
mod hashed;
mod hasher;
mod heap;
mod ida_star;
mod interner;
mod levels;
mod marks;
mod maze;
mod numbering;
mod parents;
mod routes;
mod space;
mod step_counts;
mod sum;
mod weight;
mod zero_one;

// `Cell` is exported here and not at the crate's root. There, a kit's `use frontier::*` would make
// it clash with the kit library's `picture::Cell`.
pub use crate::grid::{Cell, GridBounds};
pub use astar::astar;
pub use bfs::Bfs;
pub use bfs_functions::{bfs, distances, Distances};
pub use both_ends::bfs_from_both_ends;
pub use bounds::{Bounds, Within};
pub use components::{component_sizes, components, flood, Components, Flooded};
pub use dijkstra::{dijkstra, Dijkstra};
pub use frontier::Frontier;
pub use hashed::HashedStates;
pub use ida_star::ida_star;
pub use maze::{Areas, Maze, Steps};
pub use routes::Routes;
pub use space::{Hashed, Numbered, Space};
pub use weight::Weight;
pub use zero_one::{zero_one, ZeroOne};
