//! Parses the text of a literal: a number such as `2e5`, or a set of characters such as `a-z`.

/// Returns a number's digits, and how many of them follow the point: `2e5` is `(200000, 0)`, and
/// `9.90` is `(990, 2)`. Returns `None` for any other kind of literal, and beyond 128 bits.
pub fn number(literal: &str) -> Option<(i128, u32)> {
    let literal = literal.replace('_', "");
    let (digits, exponent) = literal.split_once(['e', 'E']).unwrap_or((&literal, "0"));
    let exponent: u32 = exponent.parse().ok()?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let units: i128 = format!("{whole}{fraction}").parse().ok()?;
    let places = u32::try_from(fraction.len()).ok()?;
    let scale = 10_i128.checked_pow(exponent.abs_diff(places))?;
    if exponent >= places {
        Some((units.checked_mul(scale)?, 0))
    } else {
        Some((units, places - exponent))
    }
}

/// The characters of a set such as `a-z0-9`, each once.
pub fn character_set(set: &str) -> Result<Vec<u8>, String> {
    let mut characters = Vec::new();
    let mut rest = visible_ascii(set)?;
    loop {
        match rest {
            [first, b'-', last, ..] if first > last => {
                return Err(format!(
                    "`{}-{}` runs backwards; a `-` that means itself stands first or last",
                    *first as char, *last as char
                ));
            }
            [first, b'-', last, after @ ..] => {
                characters.extend(*first..=*last);
                rest = after;
            }
            [character, after @ ..] => {
                characters.push(*character);
                rest = after;
            }
            [] => return Ok(without_repeats(&characters)),
        }
    }
}

/// Fails unless `text` is one or more characters that can stand in a word of an input.
pub fn visible_ascii(text: &str) -> Result<&[u8], String> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("expected one or more ASCII characters in the quotes, and no space".into());
    }
    Ok(text.as_bytes())
}

/// Keeps the first occurrence of each character, in order.
pub fn without_repeats(characters: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    for character in characters {
        if !kept.contains(character) {
            kept.push(*character);
        }
    }
    kept
}
