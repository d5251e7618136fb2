//! The property that every kit tests: no input makes a reader panic.
//!
//! Kits include this file with `#[path]`. It is no part of the library.

use frontier::Input;
use frontier_judge::kit::Rng;
use std::panic::{catch_unwind, AssertUnwindSafe};

/// The bytes that `damage` puts into an input: separators, digits and cells, control characters,
/// broken and whole UTF-8, and huge numbers.
const FRAGMENTS: &[&[u8]] = &[
    b"\n",
    b"\r",
    b" ",
    b",",
    b",000",
    b"-",
    b"0",
    b"1",
    b"9",
    b"x",
    b"*",
    b"A",
    b"B",
    b"\0",
    b"\x1a",
    b"\xff",
    b"\xef\xbb\xbf",
    b"\xe3\x80",
    b"\xe5\xa2\x99",
    b"99999999",
    b"18446744073709551616",
];

/// Feeds `read` the generator's inputs, first as they are and then with more and more random damage.
///
/// The reader must accept each undamaged input. It may refuse a damaged one, with a message that has
/// no control characters, but it must not panic.
pub fn assert_survives_mangling<T>(
    generate: impl Fn(&mut Rng, usize) -> String,
    read: impl Fn(&mut Input) -> frontier::Result<T>,
) {
    let mut refused = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let clean = generate(rng, 1 + seed as usize % 20);
        assert!(read(&mut clean.as_str().into()).is_ok(), "refused {clean:?}");
        let mut bytes = clean.into_bytes();
        for _ in 0..10 {
            damage(rng, &mut bytes);
            let mut input = Input::new(std::io::Cursor::new(bytes.clone()));
            match catch_unwind(AssertUnwindSafe(|| read(&mut input))) {
                Ok(Ok(_)) => {}
                Ok(Err(error)) => {
                    assert!(!error.to_string().contains(char::is_control), "{error:?}");
                    refused += 1;
                }
                Err(_) => panic!("the reader panicked on \"{}\"", bytes.escape_ascii()),
            }
        }
    }
    assert!(refused > 0, "the reader took every damaged input");
}

/// Cuts the input off at a random place, or deletes, replaces or doubles up to three bytes there.
fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let start = rng.usize(..=bytes.len());
    let end = rng.usize(start..=bytes.len().min(start + 3));
    let replacement = match rng.u8(..8) {
        0 => return bytes.truncate(start),
        1 => Vec::new(),
        2 => vec![rng.u8(..)],
        3 => bytes[start..end].repeat(2),
        _ => FRAGMENTS[rng.usize(..FRAGMENTS.len())].to_vec(),
    };
    bytes.splice(start..end, replacement);
}
