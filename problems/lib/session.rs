//! Runs one mode from standard input to standard output, and says what went wrong.

use crate::error::{describe, Cause};
use crate::{Input, Output, Result};
use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

/// The function of a mode, which reads the input and writes the answer.
pub(crate) type ModeFn = fn(&mut Input, &mut Output) -> Result;

/// Runs one mode, with no command line. In a bundle, `main` is just a call of this.
pub fn run_mode(program: &str, answer: ModeFn) -> ExitCode {
    match answer_input(program, answer, io::stdin()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => refuse(program, error),
    }
}

/// Runs a mode on `stdin`, and warns of input that is left over. An error of bad input names its line.
///
/// It is no error if the reader of the output has gone away, as `head` does.
pub(crate) fn answer_input(program: &str, answer: ModeFn, stdin: impl Read + 'static) -> Result {
    let mut input = Input::new(stdin);
    input.is_typed = io::stdin().is_terminal();
    let mut out = Output::new(input.is_typed);

    let answered = answer(&mut input, &mut out);
    let mut outcome = answered.and(out.flush());
    // The look for leftovers must not wait, because an interactor may keep the input open until
    // this program has ended.
    input.stop_reading();
    if outcome.is_ok() {
        if let Some(rest) = input.next_line() {
            let rest = describe(Some(rest));
            let line = input.line;
            report(
                program,
                format!("line {line}: warning: ignored the input left over, from {rest}"),
            );
        }
    }
    // If reading failed, the mode saw only an early end of input. The failure is the real cause.
    if let Some(failure) = input.failure.take() {
        outcome = Err(failure);
    }
    outcome.or_else(|error| match &*error.0 {
        Cause::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error.on_line(input.line)),
    })
}

/// Writes a line to standard error, after the program's name.
pub(crate) fn report(program: &str, message: impl Display) {
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "{program}: {message}");
}

/// Reports why the program stops, and gives the exit status for that.
pub(crate) fn refuse(program: &str, reason: impl Display) -> ExitCode {
    report(program, reason);
    ExitCode::from(2)
}
