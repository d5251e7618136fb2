//! Splits a script into commands and words, and expands its variables.

use std::collections::HashMap;

/// Takes the first command off `script`. A variable's value is never split into several words.
pub fn next_command(
    script: &mut &str,
    arguments: &[String],
    variables: &HashMap<String, String>,
) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    while let Some(character) = script.chars().next() {
        *script = &script[character.len_utf8()..];
        match character {
            ';' => break,
            ' ' | '\n' => words.extend(word.take()),
            '\'' => {
                let (quoted, rest) = script.split_once('\'').expect("a quote is closed");
                word.get_or_insert_default().push_str(quoted);
                *script = rest;
            }
            '$' => match take_name(script) {
                "@" => words.extend_from_slice(arguments),
                name => word.get_or_insert_default().push_str(&value(name, arguments, variables)),
            },
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

/// A name is letters, or else one character, so `$3score.txt` starts with the third argument.
fn take_name<'a>(script: &mut &'a str) -> &'a str {
    let letters = script.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, rest) = script.split_at(letters.max(1));
    *script = rest;
    name
}

fn value(name: &str, arguments: &[String], variables: &HashMap<String, String>) -> String {
    if let Ok(number) = name.parse::<usize>() {
        return arguments.get(number - 1).cloned().unwrap_or_default();
    }
    match name {
        "#" => arguments.len().to_string(),
        "*" => arguments.join(" "),
        "parent" => crate::system::parent_id().to_string(),
        _ => variables.get(name).cloned().unwrap_or_else(|| std::env::var(name).expect(name)),
    }
}
