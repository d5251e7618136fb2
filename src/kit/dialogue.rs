//! How an interactor talks with the solution. The judge joins the interactor's standard output to
//! the solution's input, and the solution's output to the interactor's standard input.

use super::{Result, Wrong};
use std::fmt::Display;
use std::io::{self, StdinLock, Write};
use std::str::FromStr;

/// A word is cut off at this length, so that a faulty solution cannot fill the interactor's memory.
const MAX_WORD_BYTES: usize = 1 << 24;

/// What an [interactor](super::Kit::interactor) talks to the solution through.
///
/// ```
/// use frontier_judge::kit::{Dialogue, Result, Wrong};
///
/// fn interact(input: &str, _answer: &str, solution: &mut Dialogue) -> Result<()> {
///     let secret: u32 = input.trim().parse()?;
///     for _ in 0..10 {
///         let guess: u32 = solution.read()?;
///         solution.say(secret.cmp(&guess) as i8)?;
///         if guess == secret {
///             return Ok(());
///         }
///     }
///     Err(Wrong("more than 10 guesses".into()).into())
/// }
/// ```
pub struct Dialogue(StdinLock<'static>);

impl Dialogue {
    pub(super) fn new() -> Self {
        Self(io::stdin().lock())
    }

    /// Sends the solution a line, and flushes it.
    pub fn say(&mut self, line: impl Display) -> Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(format!("{line}\n").as_bytes())?;
        Ok(out.flush()?)
    }

    /// Reads the solution's next word as a `T`. If its output has ended, or the word is not a `T`,
    /// the error is a [`Wrong`].
    pub fn read<T: FromStr>(&mut self) -> Result<T> {
        let word = self.next_word()?;
        let found = if word.is_empty() {
            "the end of its output".to_owned()
        } else if let Ok(value) = word.parse() {
            return Ok(value);
        } else {
            format!("{:.40}", format!("{word:?}"))
        };
        // Without its path, `alloc::string::String` is `String`.
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        Err(Wrong(format!("expected a {kind} from the solution, and found {found}")).into())
    }

    /// Skips white space and reads one word, which is empty at the end of the solution's output.
    fn next_word(&mut self) -> io::Result<String> {
        let mut word = Vec::new();
        for byte in io::Read::bytes(&mut self.0) {
            let byte = byte?;
            if !byte.is_ascii_whitespace() && word.len() < MAX_WORD_BYTES {
                word.push(byte);
            } else if !word.is_empty() {
                break;
            }
        }
        let word = String::from_utf8(word);
        Ok(word.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }
}
