//! A kit's command line, through which `judge` calls the kit's functions.

use super::steps::{Recorder, TooLarge};
use super::{Brute, Dialogue, Functions, Generator, Kit, Result, Rng, Wrong};
use super::{EXIT_MISSING, EXIT_TOO_LARGE};
use anyhow::Context;
use clap::{Parser, Subcommand};
use std::fmt;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// testlib's status for an output that is rejected.
const EXIT_WRONG: u8 = 1;
/// testlib's status for a broken case or checker.
const EXIT_BROKEN: u8 = 3;

/// A batch starts no further input after this long. `judge stress` tries the inputs only once the
/// batch has ended, so a long batch would delay the report of a failure.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// A problem's generator, brute force, checker, interactor, picture and steps.
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo run --example catch_cow_kit -- gen 1 10 --mode route")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The mode [default: the first]
    #[arg(long, global = true)]
    mode: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Print a random input, of a size from 1 to 100
    Gen { seed: u64, size: std::num::NonZeroUsize },
    /// Answer standard input by brute force
    Brute,
    /// For `stress`: write N.in and N.out for each seed and size, as far as that is quick
    #[command(hide = true)]
    Batch { folder: PathBuf, seeds_and_sizes: Vec<u64> },
    /// Judge an output: exit 0 if it is right, 1 if it is wrong, 3 if the case is broken
    Check { input: PathBuf, output: PathBuf, answer: PathBuf },
    /// Talk with a solution on standard input and output, and exit as `check` does
    Interact { input: PathBuf, output: PathBuf, answer: PathBuf },
    /// Draw the answer to standard input
    Draw {
        /// Print an SVG
        #[arg(long)]
        svg: bool,
        /// The terminal's columns
        #[arg(long, default_value_t = 80)]
        width: usize,
    },
    /// Print a page that plays the search on standard input
    Steps,
}

/// Does what the command line asks of `kit`, and reports any error on standard error.
pub(super) fn run(kit: &Kit) -> ExitCode {
    let Arguments { command, mode } = Arguments::parse();
    let Err(error) = perform(command, kit.functions_for(mode.as_deref())) else {
        return ExitCode::SUCCESS;
    };
    // The reader of the output has gone away, which is no fault of the kit's.
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("{error:#}");
    ExitCode::from(exit_status(&error))
}

fn exit_status(error: &anyhow::Error) -> u8 {
    if error.is::<Wrong>() {
        EXIT_WRONG
    } else if error.is::<MissingFunction>() {
        EXIT_MISSING
    } else if error.is::<TooLarge>() {
        EXIT_TOO_LARGE
    } else {
        EXIT_BROKEN
    }
}

fn perform(command: Command, functions: Functions) -> Result<()> {
    match command {
        Command::Gen { seed, size } => {
            let generator = functions.generator.context(MissingFunction("generator"))?;
            print(&generator(&mut Rng::with_seed(seed), size.get()))
        }
        Command::Brute => {
            let brute = functions.brute.context(MissingFunction("brute force"))?;
            print(&brute(&read_text(io::stdin())?)?)
        }
        Command::Batch { folder, seeds_and_sizes } => {
            let generator = functions.generator.context(MissingFunction("generator"))?;
            let brute = functions.brute.context(MissingFunction("brute force"))?;
            write_batch(&folder, seeds_and_sizes.as_chunks().0, generator, brute)
        }
        Command::Check { input, output, answer } => {
            let checker = functions.checker.context(MissingFunction("checker"))?;
            checker(&read_file(&input)?, &read_file(&output)?, &read_file_without_bom(&answer)?)
        }
        Command::Interact { input, answer, .. } => {
            let interactor = functions.interactor.context(MissingFunction("interactor"))?;
            let input = read_file_without_bom(&input)?;
            let answer = read_file_without_bom(&answer)?;
            interactor(&input, &answer, &mut Dialogue::new())
        }
        Command::Draw { svg, width } => {
            let draw = functions.draw.context(MissingFunction("`draw` function"))?;
            let picture = draw(&read_text(io::stdin())?)?;
            if svg {
                print(&picture.to_svg())
            } else {
                // `anstream` drops the colour codes where the output cannot show them.
                Ok(anstream::stdout().write_all(picture.to_text(width).as_bytes())?)
            }
        }
        Command::Steps => {
            let steps = functions.steps.context(MissingFunction("`steps` function"))?;
            let mut recorder = Recorder::default();
            steps(&read_text(io::stdin())?, &mut recorder)?;
            print(&recorder.to_html()?)
        }
    }
}

/// Writes the cases `0.in` and `0.out`, `1.in` and so on, for as many of the seeds as `BATCH_TIME`
/// allows. A batch saves `judge stress` from starting two processes for each input.
fn write_batch(
    folder: &Path,
    seeds_and_sizes: &[[u64; 2]],
    generator: Generator,
    brute: Brute,
) -> Result<()> {
    let start = Instant::now();
    for (number, &[seed, size]) in seeds_and_sizes.iter().enumerate() {
        if start.elapsed() >= BATCH_TIME {
            break;
        }
        let input = generator(&mut Rng::with_seed(seed), size as usize);
        std::fs::write(folder.join(format!("{number}.in")), &input)?;
        // The answer gets its name only once it is whole, since this process may be ended at any time.
        let unfinished = folder.join("answer");
        std::fs::write(&unfinished, brute(&input)?)?;
        std::fs::rename(&unfinished, folder.join(format!("{number}.out")))?;
    }
    Ok(())
}

/// Unlike `print!`, this returns an error when the output is closed, and does not panic.
fn print(text: &str) -> Result<()> {
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn read_file(path: &Path) -> Result<String> {
    let text = std::fs::File::open(path).and_then(read_text);
    text.with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file without the byte-order mark that an editor may have put at its start.
fn read_file_without_bom(path: &Path) -> Result<String> {
    Ok(read_file(path)?.trim_start_matches('\u{feff}').to_owned())
}

/// Reads all of `source`. Bytes that are not UTF-8 become U+FFFD, and are no error.
fn read_text(mut source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The error for a command whose function the kit lacks. It holds what the message calls that function.
#[derive(Debug)]
struct MissingFunction(&'static str);

impl fmt::Display for MissingFunction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the kit has no {} for this mode", self.0)
    }
}
