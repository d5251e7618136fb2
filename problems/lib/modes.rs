//! The command line of a solution: `--mode NAME` and `--help`.

mod advice;

pub use advice::Advice;

use crate::input::blocks::{too_large, MAX_BYTES};
use crate::session::{answer_input, refuse, report, ModeFn};
use advice::RecordedStdin;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

/// Writes a `main` that runs one of the listed functions, chosen by `--mode NAME`.
///
/// The first mode is the default. A mode's doc comment says what to type: `--help` shows it, and
/// so does a run at a terminal. The [crate's page](crate) has an example.
///
/// The list may start with `recognize = FUNCTION;`, with `hint = FUNCTION;` or with both, in that
/// order. Each function is given a mode's name and the start of the input, up to 64 KiB.
/// - When a mode refuses its input, the message names the first mode for which `recognize` is true.
/// - When a mode has answered, the line that `hint` returns goes to standard error, if that is a
///   terminal.
///
/// A bundle has one mode only, and so leaves both functions out.
///
/// ```no_run
/// # fn numbers(_: &mut frontier::Input, _: &mut frontier::Output) -> frontier::Result { Ok(()) }
/// # use numbers as map;
/// frontier::modes! {
///     recognize = reads;
///     hint = hint;
///     "numbers" => numbers,
///     "map" => map,
/// }
///
/// fn reads(mode: &str, input: &mut frontier::Input) -> bool {
///     mode == "map" && input.peek_line().starts_with(['.', '#'])
/// }
///
/// fn hint(mode: &str, input: &mut frontier::Input) -> Option<&'static str> {
///     (mode == "map" && input.peek_line().contains('*')).then_some("a * counts as a wall")
/// }
/// ```
#[macro_export]
macro_rules! modes {
    (
        $(recognize = $recognize:expr;)?
        $(hint = $hint:expr;)?
        $($(#[doc = $input:literal])* $name:literal => $answer:expr),+ $(,)?
    ) => {
        fn main() -> std::process::ExitCode {
            $crate::run_chosen_mode(
                module_path!(),
                &[$(($name, concat!($($input),*), $answer)),+],
                $crate::Advice::default()$(.with_recognize($recognize))?$(.with_hint($hint))?,
            )
        }
    };
}

/// A mode's name, its doc comment, which says what it reads, and its function.
type Mode = (&'static str, &'static str, ModeFn);

/// Runs the mode that the command line names. The `main` that [`modes!`] writes calls this.
pub fn run_chosen_mode(program: &str, modes: &[Mode], advice: Advice) -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let (chosen, what_to_type, answer) = match choose(modes, arguments) {
        Ok(Some(mode)) => mode,
        Ok(None) => {
            let _ = writeln!(io::stdout(), "{}", usage(program, modes));
            return ExitCode::SUCCESS;
        }
        Err(fault) => return refuse(program, format!("{fault}\n\n{}", usage(program, modes))),
    };
    if io::stdin().is_terminal() {
        let end_key = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
        report(program, format!("type the input ({end_key} ends it).{what_to_type}"));
    } else if std::fs::metadata("/dev/stdin").is_ok_and(|file| file.len() > MAX_BYTES) {
        // This refuses a file unread. A pipe has no length, so `Input` refuses it at the limit.
        return refuse(program, too_large().on_line(1));
    }

    let input = RecordedStdin::default();
    if let Err(error) = answer_input(program, answer, input.clone()) {
        let names = modes.iter().map(|&(name, ..)| name);
        return match advice.other_mode(&input, chosen, names) {
            Some(other) => {
                refuse(program, format!("{error}. `--mode {other}` reads this kind of input."))
            }
            None => refuse(program, error),
        };
    }
    if io::stderr().is_terminal() {
        if let Some(hint) = advice.hint(&input, chosen) {
            report(program, hint);
        }
    }
    ExitCode::SUCCESS
}

/// The mode that the arguments ask for, or `None` if they ask for help.
fn choose(
    modes: &[Mode],
    mut arguments: impl Iterator<Item = String>,
) -> Result<Option<Mode>, String> {
    let mut chosen = modes[0];
    while let Some(argument) = arguments.next() {
        let name = match argument.strip_prefix("--mode=") {
            Some(name) => name.to_owned(),
            None if argument == "--mode" => arguments.next().ok_or("--mode needs a name")?,
            None if argument == "--help" || argument == "-h" => return Ok(None),
            None => return Err(format!("unknown argument {argument:?}")),
        };
        let mode = modes.iter().find(|(known, ..)| *known == name);
        chosen = *mode.ok_or_else(|| format!("unknown mode {name:?}"))?;
    }
    Ok(Some(chosen))
}

fn usage(program: &str, modes: &[Mode]) -> String {
    let mut text = format!("Usage: {program} [--mode NAME] < input.txt\n\n");
    text += "Modes and what they read (the first is the default):";
    let width = modes.iter().map(|(name, ..)| name.len()).max().unwrap_or(0);
    for (name, input, _) in modes {
        text += format!("\n  {name:width$} {input}").trim_end();
    }
    text
}
