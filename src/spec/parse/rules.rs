//! Parses the words that may follow a field, such as `distinct` and `total(2e5)`.

use super::cursor::Cursor;
use super::{Parser, literals};
use crate::spec::SpecError;
use crate::spec::expression::{Expression, Operator};
use crate::spec::syntax::{Array, Graph, Kind, Number, Total, Word};
use crate::text::unknown_among_many;

const RULES: [&str; 8] =
    ["distinct", "sorted", "lines", "simple", "connected", "tree", "once", "total"];

impl Parser {
    pub(super) fn rules(&mut self, cursor: &mut Cursor, kind: &mut Kind) -> Result<(), SpecError> {
        loop {
            let line = cursor.line();
            let applied = if let Some(mut inside) = cursor.take_call("total") {
                let start = inside.start_byte();
                let limit = self.expression(&mut inside)?;
                inside.expect_end("a closing bracket")?;
                self.add_total(kind, Total { limit, place: start..inside.end_byte() })
            } else if let Some(mut inside) = cursor.take_call("once") {
                let wanted = "characters in double quotes";
                let characters = inside.take_string().ok_or_else(|| inside.expected(wanted))?;
                inside.expect_end("a closing bracket")?;
                add_once(kind, &characters)
            } else if let Some(word) = cursor.take_word() {
                self.add_rule(kind, &word)
            } else {
                return Ok(());
            };
            applied.map_err(|message| SpecError::new(line, message))?;
        }
    }

    fn add_total(&self, kind: &mut Kind, total: Total) -> Result<(), String> {
        let is_repeated = self.scope.iter().any(|(name, _)| name == "i");
        match kind {
            Kind::Number(Number { bounds, places: 0 })
            | Kind::Word(Word { length: bounds, .. })
                if is_repeated =>
            {
                bounds.total = Some(total);
                Ok(())
            }
            _ => Err("`total` follows a whole number or a word that is inside an array, as in \
                      `[{ n: 1..=9 total(20) }; t]`"
                .into()),
        }
    }

    fn add_rule(&self, kind: &mut Kind, rule: &str) -> Result<(), String> {
        if !RULES.contains(&rule) {
            let unknown = unknown_among_many("rule", rule, RULES);
            return Err(format!("expected a comma or a rule, and {unknown}"));
        }
        match (rule, kind) {
            ("once", _) => return Err("expected characters, as in `once(\"SG\")`".into()),
            ("total", _) => return Err("expected a limit, as in `total(2e5)`".into()),
            ("distinct", Kind::Array(array)) => array.is_distinct = true,
            ("sorted", Kind::Array(array)) if array.element.mentions(array.index) => {
                return Err("an array whose elements use `i` cannot be `sorted`".into());
            }
            ("sorted", Kind::Array(array)) => array.is_sorted = true,
            ("lines", Kind::Array(_)) if self.is_in_tuple => {
                return Err("a tuple is one line, so it cannot hold `lines`".into());
            }
            ("lines", Kind::Array(array)) => array.has_line_each = true,
            (_, Kind::Array(array)) => add_graph_rule(array, rule)?,
            _ => return Err(format!("`{rule}` follows an array")),
        }
        Ok(())
    }
}

fn add_once(kind: &mut Kind, characters: &str) -> Result<(), String> {
    let characters = literals::without_repeats(literals::visible_ascii(characters)?);
    let (word, is_of_array) = match kind {
        Kind::Array(array) => (&mut array.element.kind, true),
        other => (other, false),
    };
    let Kind::Word(word) = word else {
        return Err("`once` follows a word, or an array of words".into());
    };
    if !word.once.is_empty() || !word.once_in_array.is_empty() {
        return Err("a word may have only one `once`".into());
    }
    word.alphabet.retain(|character| !characters.contains(character));
    if word.alphabet.is_empty() {
        return Err("the word needs a character besides those of `once`".into());
    }
    if is_of_array {
        word.once_in_array = characters;
    } else {
        word.once = characters;
    }
    Ok(())
}

fn add_graph_rule(array: &mut Array, rule: &str) -> Result<(), String> {
    let Some([from, to]) = array.edge_ends() else {
        return Err(format!(
            "`{rule}` follows an array of tuples that start with two whole numbers, as in \
             `[(1..=n, 1..=n); m]`"
        ));
    };
    // The vertices are all that either end can be. In `(u: 1..n, u + 1..=n)`, that is 1 to n.
    let extreme = |operator, of_from: &Expression, of_to: &Expression, index: &Expression| {
        let of_to = of_to.substitute(from.slot, of_from);
        Expression::binary(operator, of_from.clone(), of_to).substitute(array.index, index)
    };
    let first_vertex = extreme(Operator::Min, &from.low, &to.low, &1.into());
    let last_vertex = extreme(Operator::Max, &from.high, &to.high, &array.length);
    let vertex_count = last_vertex - first_vertex.clone() + 1;
    if vertex_count.node_count() > 256 {
        return Err("the ranges of the two ends are too complicated".into());
    }
    let graph = array.graph.get_or_insert(Graph {
        first_vertex,
        vertex_count,
        is_simple: false,
        is_connected: false,
        is_tree: false,
    });
    graph.is_tree |= rule == "tree";
    graph.is_simple |= rule != "connected";
    graph.is_connected |= rule != "simple";
    Ok(())
}
