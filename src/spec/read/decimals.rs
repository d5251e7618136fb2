//! Spells an array's element with all its decimal places, so that the rules can compare it.
//!
//! `sorted` and `distinct` compare the digits of elements. An input may write `0.50` as `0.5`, which
//! would then count as less than `0.45`, and as different from `0.50`.

use super::Node;
use crate::spec::output::Output;
use crate::spec::syntax::{Field, FieldKind};

pub fn has_decimals(field: &Field) -> bool {
    let is_decimal = |field: &Field| matches!(&field.kind, FieldKind::Number(number) if number.decimal_places > 0);
    field.descendants().into_iter().any(is_decimal)
}

/// The words that `field` has read as `node`, on one line and spelled as drawing would spell them.
pub fn text_with_all_places(field: &Field, node: &Node) -> Vec<u8> {
    let mut output = Output::default();
    write_words(field, node, &mut output);
    output.bytes
}

fn write_words(field: &Field, node: &Node, output: &mut Output) {
    match (&field.kind, node) {
        (FieldKind::Number(number), Node::Token(token)) => {
            output.write_number(token.number, number.decimal_places);
        }
        (_, Node::Token(word)) => output.write_word(word.letters.as_deref().unwrap_or_default()),
        (FieldKind::Literal(text), _) => output.write_word(text.as_bytes()),
        (_, Node::Choice(index, node)) => write_words(field.children()[*index], node, output),
        // An array has one child, which the cycle repeats for each element.
        (_, Node::List(nodes)) => {
            for (child, node) in field.children().into_iter().cycle().zip(nodes) {
                write_words(child, node, output);
            }
        }
    }
}
