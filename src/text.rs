//! Users' text, made fit for a terminal or a message.

use anyhow::{Error, anyhow};
use std::path::{Path, is_separator};

/// One line with nothing in it that a terminal would act on or hide, cut to `width` characters.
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
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    // On Windows a canonical path starts with `\\?\`, which no user types.
    let path = dunce::simplified(path);
    let short = path.strip_prefix(here).ok().filter(|rest| !rest.as_os_str().is_empty());
    let mut bytes = short.unwrap_or(path).as_os_str().as_encoded_bytes().to_vec();
    for byte in &mut bytes {
        if is_separator(char::from(*byte)) {
            *byte = b'/';
        }
    }
    printable(&bytes, usize::MAX)
}

/// The first lines of a text, and how many more it has.
pub fn excerpt(text: &[u8], count: usize) -> Vec<String> {
    if text.trim_ascii_end().is_empty() {
        return vec!["(nothing)".into()];
    }
    let mut lines = text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut shown: Vec<_> = lines.by_ref().take(count).map(|line| printable(line, 200)).collect();
    let rest = lines.count();
    shown.extend((rest > 0).then(|| format!("... and {}", counted(rest, "line"))));
    shown
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The error for a name that is none of the few `known`: it offers the nearest, and lists them all.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<_> = known.into_iter().collect();
    let error = unknown_among_many(kind, name, known.iter().copied());
    if known.is_empty() { error } else { anyhow!("{error}\nThe choices: {}", known.join(", ")) }
}

/// The same, where they are too many to list. It offers at most five, and none that is far off.
pub fn unknown_among_many<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    // Tab completion gives a problem's folder.
    let typed = name
        .trim_end_matches(is_separator)
        .rsplit(is_separator)
        .next()
        .unwrap_or(name)
        .to_lowercase();
    let slips = |other: &str| strsim::damerau_levenshtein(&typed, other);
    let is_near = |other: &&str| {
        slips(other) <= (typed.len() / 4).max(1) || (typed.len() > 2 && other.contains(&typed))
    };
    let mut near: Vec<_> = known.into_iter().filter(is_near).collect();
    near.sort_by_cached_key(|other| slips(other));
    // Beside a name that is one slip away, those that are two away only distract.
    let offered = near
        .iter()
        .take(5)
        .filter(|other| slips(other) == slips(near[0]) || other.contains(&typed));
    let offered: Vec<_> = offered.map(|other| format!("{other:?}")).collect();
    let question = if near.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", offered.join(" or "))
    };
    anyhow!("there is no {kind} {name:?}{question}")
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
    fn a_slip_or_a_part_of_a_name_finds_it() {
        for (typed, meant) in [
            ("catch-cwo", "catch_cow"),
            ("queens", "eight_queens"),
            ("problems/catch_cow/", "catch_cow"),
        ] {
            let error = unknown("problem", typed, ["catch_cow", "eight_puzzle", "eight_queens"]);
            assert!(error.to_string().contains(&format!("did you mean {meant:?}?")), "{error}");
        }
    }
}
