//! The library behind the `judge` command. Users need only [`kit`].
#![warn(missing_docs)]

pub mod kit;
