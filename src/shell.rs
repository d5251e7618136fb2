//! Quotes and splits command lines. The judge prints commands for the user to paste, and reads them
//! from variables such as `CXX`. On Unix they follow `sh`, and on Windows a spelling that PowerShell
//! and cmd read alike.

use crate::text::printable;
use std::ffi::OsStr;

/// Quotes a word if the shell would otherwise split or change it.
pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = printable(word.as_ref().as_encoded_bytes(), usize::MAX);
    if cfg!(windows) {
        quote_for_windows(&word)
    } else {
        shlex::try_quote(&word).expect("a printable word has no NUL").into_owned()
    }
}

/// Quotes the first word of a command, for which PowerShell has rules of its own.
pub fn quote_program(path: impl AsRef<OsStr>) -> String {
    if cfg!(windows) {
        quote_program_for_windows(&printable(path.as_ref().as_encoded_bytes(), usize::MAX))
    } else {
        quote(path)
    }
}

/// The line that runs `command`, which is quoted already, with `file` as its input.
pub fn with_input(command: &str, file: &str) -> String {
    if cfg!(windows) {
        // PowerShell has no `<`. Both shells have `type`, but cmd's takes a slash for an option.
        format!("type {} | {command}", quote(file.replace('/', "\\")))
    } else {
        format!("{command} < {}", quote(file))
    }
}

/// Splits a command into its words. Returns `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(command) } else { shlex::split(command) }
}

fn is_plain_on_windows(character: char) -> bool {
    character.is_alphanumeric() || "_-+=.:/\\".contains(character)
}

/// The two shells have no common spelling for `$`, a backtick or a curly double quote. Those are
/// spelled for PowerShell, where they would otherwise run code.
fn quote_for_windows(word: &str) -> String {
    // PowerShell splits `-a.b` in two, though not `--a.b`.
    let would_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain_on_windows) && !would_split {
        return word.to_owned();
    }
    let mut quoted = String::from('"');
    for character in word.chars() {
        match character {
            '$' | '`' | '“' | '”' | '„' => quoted.push('`'),
            '"' => quoted.push('"'),
            _ => {}
        }
        quoted.push(character);
    }
    // A single backslash would hide the closing quote from the program.
    if word.ends_with('\\') {
        quoted.push('\\');
    }
    quoted + "\""
}

/// PowerShell takes a command that starts with a quote for a string. So the quotes open only after
/// the path's first folders, as in `C:\Users\"Ada Lovelace\solve.exe"`.
fn quote_program_for_windows(path: &str) -> String {
    let path = path.replace('/', "\\");
    let Some(first_special) = path.find(|character| !is_plain_on_windows(character)) else {
        return path;
    };
    match path[..first_special].rfind('\\') {
        Some(at) => format!("{}{}", &path[..=at], quote_for_windows(&path[at + 1..])),
        None => format!(".\\{}", quote_for_windows(&path)),
    }
}

/// Only double quotes are special, since backslashes and apostrophes are parts of paths.
fn split_for_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for character in command.chars() {
        if character == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if character.is_whitespace() && !is_quoted {
            if let Some(finished) = word.take() {
                words.push(finished);
            }
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    if is_quoted {
        return None;
    }
    if let Some(last) = word {
        words.push(last);
    }
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_word_is_quoted_only_if_a_shell_would_act_on_it() {
        for plain in [r"C:\牛\a.in", "testdata/p/1.in", "--float-tolerance=1e-6", "-O2"] {
            assert_eq!(quote_for_windows(plain), plain);
        }
        for (word, quoted) in [
            ("", r#""""#),
            ("very deep.in", r#""very deep.in""#),
            ("it's,a&b", r#""it's,a&b""#),
            ("-a.b", r#""-a.b""#),
            ("$(del x)`“", r#""`$(del x)```“""#),
            (r#"say "hi""#, r#""say ""hi""""#),
            (r"my cases\", r#""my cases\\""#),
        ] {
            assert_eq!(quote_for_windows(word), quoted);
        }
    }

    #[test]
    fn on_windows_a_command_never_starts_with_a_quote() {
        for (path, quoted) in [
            ("./solve.exe", r".\solve.exe"),
            (r"C:\Users\Ada Lovelace\solve.exe", r#"C:\Users\"Ada Lovelace\solve.exe""#),
            ("my build/solve.exe", r#".\"my build\solve.exe""#),
        ] {
            assert_eq!(quote_program_for_windows(path), quoted);
        }
    }

    #[test]
    fn on_windows_a_command_keeps_its_backslashes_and_apostrophes() {
        let words = split_for_windows(r#" C:\O'Neil\g++.exe  -I"C:\my headers\" -O2"#).unwrap();
        assert_eq!(words, [r"C:\O'Neil\g++.exe", r"-IC:\my headers\", "-O2"]);
        assert_eq!(split_for_windows("\"g++"), None);
    }
}
