//! `judge bundle` on anybody's package, with tiny crates that the tests write.

mod compilers;
mod dependencies;
mod editions;
mod files;
mod forms;
mod judges;
mod refusals;
