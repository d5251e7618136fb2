//! Helpers for messages: they show users' text and paths safely, and word common phrases.

use anyhow::{Error, anyhow};
use std::path::{Path, is_separator};

/// Shows any bytes as one line of at most `width` characters. Whatever a terminal would act on or
/// hide is escaped, so a line break becomes `\n` and a byte that is not UTF-8 becomes `\xff`.
pub fn printable(bytes: &[u8], width: usize) -> String {
    let mut characters = bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|c| match c {
            '"' | '\'' | '\\' => c.to_string(),
            _ => c.escape_debug().to_string(),
        });
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    });
    let shown: String = characters.by_ref().take(width).collect();
    if characters.next().is_some() { shown + "..." } else { shown }
}

/// A path as the user would type it from the current folder. It has `/` between its parts on
/// Windows too, where that works as well, so that messages and the manual agree on every system.
pub fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    // On Windows a canonical path starts with `\\?\`, which no user types.
    let path = dunce::simplified(path);
    let shortest = match path.strip_prefix(here) {
        Ok(relative) if !relative.as_os_str().is_empty() => relative,
        _ => path,
    };
    let mut bytes = shortest.as_os_str().as_encoded_bytes().to_vec();
    for byte in &mut bytes {
        if is_separator(char::from(*byte)) {
            *byte = b'/';
        }
    }
    printable(&bytes, usize::MAX)
}

/// The first `count` lines of a text, made printable, and then a line that counts the rest.
pub fn excerpt(text: &[u8], count: usize) -> Vec<String> {
    if text.trim_ascii_end().is_empty() {
        return vec!["(nothing)".into()];
    }
    let mut lines = text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut shown: Vec<_> = lines.by_ref().take(count).map(|line| printable(line, 200)).collect();
    let rest = lines.count();
    if rest > 0 {
        shown.push(format!("... and {}", counted(rest, "line")));
    }
    shown
}

/// `text` without the byte-order mark that some editors put at the start of a file.
pub fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// A number with its noun, such as "1 case" or "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The error for a name that is not among a few `known` ones. It suggests the most similar names,
/// and then lists them all. `kind` says what the name is of, such as "mode".
pub fn unknown_name<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<_> = known.into_iter().collect();
    let error = unknown_name_among_many(kind, name, known.iter().copied());
    if known.is_empty() { error } else { anyhow!("{error}\nThe choices: {}", known.join(", ")) }
}

/// Like [`unknown_name`], for names that are too many to list. It only suggests similar ones.
pub fn unknown_name_among_many<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    let suggestions = similar_names(name, known);
    if suggestions.is_empty() {
        return anyhow!("there is no {kind} {name:?}");
    }
    let quoted: Vec<_> = suggestions.iter().map(|other| format!("{other:?}")).collect();
    anyhow!("there is no {kind} {name:?}; did you mean {}?", quoted.join(" or "))
}

/// Up to five of the `known` names that `name` may be a misspelling or a part of, the nearest first.
fn similar_names<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    // The shell's tab completion gives a path such as `problems/catch_cow/`, whose last part counts.
    let last_part = name.trim_end_matches(is_separator).rsplit(is_separator).next().unwrap_or(name);
    let typed = last_part.to_lowercase();
    let typos = |other: &str| strsim::damerau_levenshtein(&typed, other);
    let allowed_typos = (typed.len() / 4).max(1);
    let is_similar =
        |other: &&str| typos(other) <= allowed_typos || (typed.len() > 2 && other.contains(&typed));

    let mut similar: Vec<_> = known.into_iter().filter(is_similar).collect();
    similar.sort_by_cached_key(|other| typos(other));
    similar.truncate(5);
    // Beside a name that is one typo away, those that are two away would only distract.
    let fewest_typos = similar.first().map(|nearest| typos(nearest));
    similar.retain(|other| Some(typos(other)) == fewest_typos || other.contains(&typed));
    similar
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printable_text_hides_nothing_and_moves_no_cursor() {
        let bytes = ["\"牛\"\u{feff}\x1b[2J\u{9b}\r".as_bytes(), b"\xff"].concat();
        assert_eq!(printable(&bytes, 99), r#""牛"\u{feff}\u{1b}[2J\u{9b}\r\xff"#);
        assert_eq!(printable(b"abcd", 3), "abc...");
    }

    #[test]
    fn a_typo_or_a_part_of_a_name_finds_it() {
        for (typed, meant) in [
            ("catch-cwo", "catch_cow"),
            ("queens", "eight_queens"),
            ("problems/catch_cow/", "catch_cow"),
        ] {
            let error =
                unknown_name("problem", typed, ["catch_cow", "eight_puzzle", "eight_queens"]);
            assert!(error.to_string().contains(&format!("did you mean {meant:?}?")), "{error}");
        }
    }
}
