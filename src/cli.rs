//! The `judge` command line.
//!
//! Each subcommand has a module with a struct of its arguments, whose `execute` method does the
//! work. Clap turns the doc comments of that struct and of its fields into `--help`, so they are
//! written for users. [`help`] defines the terms that they use, such as *case*, *mode* and *spec*.
//!
//! A command's result goes to standard output. Everything else goes to standard error, through
//! [`note`], [`warn`] and [`report_error`], so that the result can be piped to another program.

// The subcommands.
mod archive;
mod bundle;
mod completions;
mod exec;
mod generate;
mod import;
mod init;
mod largest;
mod list;
mod new;
mod remove;
mod run;
mod show;
mod stress;
mod test;

// What several subcommands share.
mod find_problem;
mod help;
mod output;
mod spec_notes;
mod watch;

use crate::harness::report::{FAILURE_STYLE, WARNING_STYLE};
use crate::process::launcher;
use anyhow::{Error, Result};
use clap::{Parser, Subcommand};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// A local judge for competitive programming
///
/// It builds your solutions, tests them, and makes the file that you submit to an online judge.
/// It works in a workspace made by `judge init`, in a cargo-compete folder, in any cargo package,
/// and on loose source files.
///
/// Exit status: 0 if all is well, 1 if a case did not pass, 2 if the command could not do its job.
#[derive(Parser)]
#[command(name = "judge", version, verbatim_doc_comment)]
#[command(after_help = help::footer(
    &[
        "judge init contests && cd contests",
        "judge new two_sum",
        "judge test two_sum",
        "judge bundle two_sum --for codeforces -o submit.rs",
    ],
    &[help::CASE, help::WORKSPACE],
))]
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

/// How a command ended. The values are exit statuses.
#[derive(Clone, Copy)]
enum Status {
    Passed = 0,
    /// The command did its job, and found a fault in the solution.
    Failed = 1,
    /// The command could not do its job.
    Error = 2,
}

impl Status {
    fn passed_if(all_passed: bool) -> Self {
        if all_passed { Self::Passed } else { Self::Failed }
    }
}

/// The whole of the `judge` binary.
pub fn main() -> ExitCode {
    let status = match execute() {
        Ok(status) => status,
        Err(error) => {
            report_error(&error);
            Status::Error
        }
    };
    ExitCode::from(status as u8)
}

fn execute() -> Result<Status> {
    // The judge runs a second copy of itself, the launcher, to start the programs that it measures.
    // That copy must not run clap, because whatever it allocates shows in their memory figures.
    if std::env::args_os().nth(1).is_some_and(|word| word == launcher::ARGUMENT) {
        launcher::serve()?;
        return Ok(Status::Passed);
    }
    match Arguments::parse().command {
        Command::Test(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Exec(command) => command.execute(),
        Command::Bundle(command) => command.execute(),
        Command::Stress(command) => command.execute(),
        Command::Largest(command) => command.execute(),
        Command::Gen(command) => command.execute(),
        Command::Init(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Import(command) => command.execute(),
        Command::List(command) => command.execute(),
        Command::Remove(command) => command.execute(),
        Command::Archive(command) => command.execute(),
        Command::Show(command) => command.execute(),
        Command::Completions(command) => command.execute(),
    }
}

/// Prints a line that is not part of the result, on standard error.
fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

fn warn(message: impl Display) {
    note(format!("{WARNING_STYLE}warning:{WARNING_STYLE:#} {message}"));
}

/// Prints an error with its causes. A closed pipe is not reported, since it only means that the
/// reader has seen enough, as in `judge list | head`.
fn report_error(error: &Error) {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind != Some(io::ErrorKind::BrokenPipe) {
        note(format!("{FAILURE_STYLE}error:{FAILURE_STYLE:#} {error:#}"));
    }
}
