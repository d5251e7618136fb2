//! The `judge` command line: a module for each subcommand.

mod archive;
mod bundle;
mod choice;
mod clipboard;
mod completions;
mod exec;
mod generate;
mod import;
mod init;
mod largest;
mod list;
mod new;
mod output;
mod remove;
mod run;
mod show;
mod spec_notes;
mod stress;
mod test;
mod watch;

use crate::harness::report::{BAD, DOUBTFUL};
use crate::process::launcher;
use anyhow::{Error, Result};
use clap::{Parser, Subcommand};
use std::io::{self, Write};
use std::process::ExitCode;

/// A local judge for competitive programming.
///
/// Exit status: 0 if all is well, 1 if a case did not pass, 2 if the command could not do its job.
#[derive(Parser)]
#[command(name = "judge", version, after_help = "Example:\n  judge test catch_cow")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Test(test::Test),
    Run(run::Run),
    Exec(exec::Exec),
    Bundle(bundle::Bundle),
    Stress(stress::Stress),
    Largest(largest::Largest),
    Gen(generate::Generate),
    Init(init::Init),
    New(new::New),
    Import(import::Import),
    List(list::List),
    Remove(remove::Remove),
    Archive(archive::Archive),
    Show(show::Show),
    Completions(completions::Completions),
}

/// How a command ended, from best to worst. The values are exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Unable = 2,
}

impl Status {
    fn passed_if(all_passed: bool) -> Self {
        if all_passed { Self::Passed } else { Self::Failed }
    }
}

/// The whole of the `judge` binary.
pub fn main() -> ExitCode {
    ExitCode::from(perform().unwrap_or_else(|error| complain(&error)) as u8)
}

fn perform() -> Result<Status> {
    // Before clap, because whatever a launcher allocates shows in its programs' memory figures.
    if std::env::args_os().nth(1).is_some_and(|word| word == launcher::ARGUMENT) {
        return launcher::serve().map(|()| Status::Passed);
    }
    match Arguments::parse().command {
        Command::Test(command) => command.perform(),
        Command::Bundle(command) => command.perform(),
        Command::Run(command) => command.perform(),
        Command::Exec(command) => command.perform(),
        Command::Stress(command) => command.perform(),
        Command::Largest(command) => command.perform(),
        Command::Gen(command) => command.perform(),
        Command::Init(command) => command.perform(),
        Command::Remove(command) => command.perform(),
        Command::Archive(command) => command.perform(),
        Command::New(command) => command.perform(),
        Command::Import(command) => command.perform(),
        Command::Show(command) => command.perform(),
        Command::Completions(command) => command.perform(),
        Command::List(command) => command.perform(),
    }
}

/// Says something beside the result, on standard error.
fn note(message: String) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

fn warn(message: String) {
    note(format!("{DOUBTFUL}warning:{DOUBTFUL:#} {message}"));
}

fn complain(error: &Error) -> Status {
    let cause = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if cause != Some(io::ErrorKind::BrokenPipe) {
        note(format!("{BAD}error:{BAD:#} {error:#}"));
    }
    Status::Unable
}
