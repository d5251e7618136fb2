//! Parses the words that may follow a field, such as `distinct` and `total(2e5)`.

use super::cursor::Cursor;
use super::{Parser, literals};
use crate::spec::SpecError;
use crate::spec::expression::{Expression, Operator};
use crate::spec::syntax::{Array, Field, Graph, Kind, Marks, Number, Total};
use crate::text::unknown;

const MARK_RULES: [&str; 4] = ["once", "has", "first", "last"];
const OTHER_RULES: [&str; 7] =
    ["distinct", "sorted", "lines", "simple", "connected", "tree", "total"];

pub fn is_rule(word: &str) -> bool {
    MARK_RULES.contains(&word) || OTHER_RULES.contains(&word)
}

impl Parser {
    pub(super) fn rules(&mut self, cursor: &mut Cursor, kind: &mut Kind) -> Result<(), SpecError> {
        loop {
            let line = cursor.line();
            let applied = if let Some(mut inside) = cursor.take_call("total") {
                let start = inside.start_byte();
                let limit = self.expression(&mut inside)?;
                inside.expect_end("a closing bracket")?;
                self.add_total(kind, Total { limit, place: start..inside.end_byte() })
            } else if let Some((rule, mut inside)) =
                MARK_RULES.into_iter().find_map(|rule| Some((rule, cursor.take_call(rule)?)))
            {
                let wanted = "characters in double quotes";
                let characters = inside.take_string().ok_or_else(|| inside.expected(wanted))?;
                inside.expect_end("a closing bracket")?;
                add_marks(kind, rule, &characters)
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
            Kind::Number(Number { bounds, places: 0, .. }) if is_repeated => {
                bounds.total = Some(total)
            }
            Kind::Word(word) if is_repeated => word.length.total = Some(total),
            _ => {
                return Err(
                    "`total` follows a whole number or a word that is inside an array, as in \
                            `[{ n: 1..=9 total(20) }; t]`"
                        .into(),
                );
            }
        }
        Ok(())
    }

    fn add_rule(&self, kind: &mut Kind, rule: &str) -> Result<(), String> {
        if MARK_RULES.contains(&rule) {
            return Err(format!("expected a character, as in `{rule}(\"S\")`"));
        }
        if !OTHER_RULES.contains(&rule) {
            let unknown = unknown("rule", rule, OTHER_RULES.into_iter().chain(MARK_RULES));
            return Err(format!("expected a comma or a rule, and {unknown}"));
        }
        match (rule, kind) {
            ("total", _) => return Err("expected a limit, as in `total(2e5)`".into()),
            ("distinct", Kind::Array(array)) => array.is_distinct = true,
            ("distinct", Kind::Word(word)) => word.is_distinct = true,
            ("distinct", Kind::Number(number)) => number.is_distinct = true,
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

fn add_marks(kind: &mut Kind, rule: &str, characters: &str) -> Result<(), String> {
    // Those of `once` and `has` are each meant as itself, so there a `-` makes no range.
    let characters = match rule {
        "first" | "last" => literals::character_set(characters)?,
        _ => literals::visible_ascii(characters)?.to_vec(),
    };
    let (word, is_of_array) = match kind {
        Kind::Array(array) => (&mut array.element.kind, true),
        other => (other, false),
    };
    let Kind::Word(word) = word else {
        return Err(format!("`{rule}` follows a word, or an array of words"));
    };
    if is_of_array && !word.marks.is_empty() {
        return Err(format!(
            "`{rule}` cannot follow an array whose words have such a rule themselves"
        ));
    }
    let marks = if is_of_array { &mut word.marks_of_array } else { &mut word.marks };
    let set = match rule {
        "once" => &mut marks.once,
        "has" => &mut marks.has,
        "first" => &mut marks.first,
        _ => &mut marks.last,
    };
    *set = literals::without_repeats(&[&set[..], &characters].concat());
    word.alphabet.retain(|character| !marks.once.contains(character));
    if word.alphabet.is_empty() {
        return Err("the word needs a character besides those of `once`".into());
    }
    if marks.first.iter().chain(&marks.last).chain(&marks.has).any(|it| !word.alphabet.contains(it))
    {
        return Err(
            "the characters of `has`, `first` and `last` must be in the word's set, and not in `once`"
                .into(),
        );
    }
    Ok(())
}

/// Refuses the rules that are in a wrong place, or that cannot be kept together.
pub fn check_combinations(root: &Field) -> Result<(), SpecError> {
    let mut distinct_members = Vec::new();
    for field in root.descendants() {
        let message = match &field.kind {
            Kind::Array(array) => {
                distinct_members
                    .extend(array.distinct_members().map(|(_, it)| std::ptr::from_ref(it)));
                let changes_words = array.marks().is_some_and(Marks::has_ordinary_characters);
                if !changes_words || !array.is_distinct && !array.is_sorted {
                    continue;
                }
                "an array with `has`, `first` or `last` cannot be `distinct` or `sorted`"
            }
            Kind::Word(word)
                if word.is_distinct
                    && [&word.marks, &word.marks_of_array]
                        .into_iter()
                        .any(Marks::has_ordinary_characters) =>
            {
                "a `distinct` word cannot have `has`, `first` or `last`"
            }
            Kind::Number(number)
                if number.is_distinct && !distinct_members.contains(&std::ptr::from_ref(field)) =>
            {
                "`distinct` follows an array, a word, or a number in an array's tuple that has only numbers and words before it"
            }
            _ => continue,
        };
        return Err(SpecError::new(field.line, message));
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
