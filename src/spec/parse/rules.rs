//! Parses the rules that may follow a field, such as `distinct` and `total(2e5)`, and refuses those
//! that do not suit their field or one another.

use super::cursor::Cursor;
use super::{Parser, literals};
use crate::spec::SpecError;
use crate::spec::expression::{Expression, Operator};
use crate::spec::syntax::{Array, CharacterRules, Field, FieldKind, Graph, Total};
use crate::text::unknown_name;

/// The rules that take characters, as in `once("SG")`.
const CHARACTER_RULES: [&str; 4] = ["once", "has", "first", "last"];
const OTHER_RULES: [&str; 7] =
    ["distinct", "sorted", "lines", "simple", "connected", "tree", "total"];

/// The count of vertices is built from the ranges of both ends, and can be far larger than either.
const MAX_VERTEX_COUNT_NODES: usize = 256;

pub fn is_rule(word: &str) -> bool {
    CHARACTER_RULES.contains(&word) || OTHER_RULES.contains(&word)
}

impl Parser {
    /// Parses any number of rules, and records them in `kind`, the field that they follow.
    pub(super) fn rules(
        &mut self,
        cursor: &mut Cursor,
        kind: &mut FieldKind,
    ) -> Result<(), SpecError> {
        loop {
            let line = cursor.line();
            let added = if let Some(mut inside) = cursor.take_call("total") {
                let start = inside.start_byte();
                let limit = self.expression(&mut inside)?;
                inside.expect_end("a closing bracket")?;
                self.add_total(kind, Total { limit, span: start..inside.end_byte() })
            } else if let Some((rule, mut inside)) = take_character_rule(cursor) {
                let wanted = "characters in double quotes";
                let characters = inside.take_string().ok_or_else(|| inside.expected(wanted))?;
                inside.expect_end("a closing bracket")?;
                add_character_rule(kind, rule, &characters)
            } else if let Some(rule) = cursor.take_name() {
                self.add_rule(kind, &rule)
            } else {
                return Ok(());
            };
            added.map_err(|message| SpecError::new(line, message))?;
        }
    }

    fn add_total(&self, kind: &mut FieldKind, total: Total) -> Result<(), String> {
        let is_in_array = self.scope.iter().any(|(name, _)| name == "i");
        let bounds = match kind {
            FieldKind::Number(number) if is_in_array && number.decimal_places == 0 => {
                &mut number.bounds
            }
            FieldKind::Word(word) if is_in_array => &mut word.length,
            _ => {
                let message = "`total` follows a whole number or a word that is inside an array, \
                               as in `[{ n: 1..=9 total(20) }; t]`";
                return Err(message.into());
            }
        };
        bounds.total = Some(total);
        Ok(())
    }

    /// Adds a rule that was written without an argument.
    fn add_rule(&self, kind: &mut FieldKind, rule: &str) -> Result<(), String> {
        if CHARACTER_RULES.contains(&rule) {
            return Err(format!("expected a character, as in `{rule}(\"S\")`"));
        }
        if !OTHER_RULES.contains(&rule) {
            let unknown =
                unknown_name("rule", rule, OTHER_RULES.into_iter().chain(CHARACTER_RULES));
            return Err(format!("expected a comma or a rule, and {unknown}"));
        }
        match (rule, kind) {
            ("total", _) => return Err("expected a limit, as in `total(2e5)`".into()),
            ("distinct", FieldKind::Array(array)) => array.is_distinct = true,
            ("distinct", FieldKind::Word(word)) => word.is_distinct = true,
            ("distinct", FieldKind::Number(number)) => number.is_distinct = true,
            // Sorting would move an element away from the `i` that it was drawn for.
            ("sorted", FieldKind::Array(array)) if array.element.mentions(array.index_slot) => {
                return Err("an array whose elements use `i` cannot be `sorted`".into());
            }
            ("sorted", FieldKind::Array(array)) => array.is_sorted = true,
            ("lines", FieldKind::Array(_)) if self.is_in_tuple => {
                return Err("a tuple is one line, so it cannot hold `lines`".into());
            }
            ("lines", FieldKind::Array(array)) => array.has_line_per_element = true,
            ("simple" | "connected" | "tree", FieldKind::Array(array)) => {
                add_graph_rule(array, rule)?
            }
            _ => return Err(format!("`{rule}` follows an array")),
        }
        Ok(())
    }
}

/// Takes a call such as `once("SG")`. Returns the rule's name, and a cursor inside its brackets.
fn take_character_rule(cursor: &mut Cursor) -> Option<(&'static str, Cursor)> {
    for rule in CHARACTER_RULES {
        if let Some(inside) = cursor.take_call(rule) {
            return Some((rule, inside));
        }
    }
    None
}

/// Adds `once`, `has`, `first` or `last` to a word, or to an array of words.
fn add_character_rule(kind: &mut FieldKind, rule: &str, characters: &str) -> Result<(), String> {
    // `first` and `last` take a set such as `1-9`. For `once` and `has`, a `-` is just a character.
    let characters = match rule {
        "first" | "last" => literals::character_set(characters)?,
        _ => literals::visible_ascii(characters)?.to_vec(),
    };
    let follows_array = matches!(kind, FieldKind::Array(_));
    let word_kind = match kind {
        FieldKind::Array(array) => &mut array.element.kind,
        other => other,
    };
    let FieldKind::Word(word) = word_kind else {
        return Err(format!("`{rule}` follows a word, or an array of words"));
    };
    if follows_array && !word.own_rules.is_empty() {
        return Err(format!(
            "`{rule}` cannot follow an array whose words have such a rule themselves"
        ));
    }

    let rules = if follows_array { &mut word.array_rules } else { &mut word.own_rules };
    let list = match rule {
        "once" => &mut rules.once,
        "has" => &mut rules.has,
        "first" => &mut rules.first,
        _ => &mut rules.last,
    };
    list.extend(characters);
    *list = literals::without_repeats(list);

    // A character of `once` is placed exactly once, so it must never be drawn from the alphabet.
    word.alphabet.retain(|character| !rules.once.contains(character));
    if word.alphabet.is_empty() {
        return Err("the word needs a character besides those of `once`".into());
    }
    let mut required = rules.first.iter().chain(&rules.last).chain(&rules.has);
    if !required.all(|character| word.alphabet.contains(character)) {
        let message = "the characters of `has`, `first` and `last` must be in the word's set, \
                       and not in `once`";
        return Err(message.into());
    }
    Ok(())
}

/// Adds `simple`, `connected` or `tree` to an array of edges.
fn add_graph_rule(array: &mut Array, rule: &str) -> Result<(), String> {
    let Some([from, to]) = array.edge_ends() else {
        return Err(format!(
            "`{rule}` follows an array of tuples that start with two whole numbers, as in \
             `[(1..=n, 1..=n); m]`"
        ));
    };
    // The vertices are all the values that either end can have. For `(u: 1..n, u + 1..=n)`, they are
    // 1 to n. The lowest is found with u and `i` at their lowest, and the highest likewise.
    let extreme = |min_or_max, of_from: &Expression, of_to: &Expression, i: &Expression| {
        let of_to = of_to.substitute(from.slot, of_from);
        Expression::binary(min_or_max, of_from.clone(), of_to).substitute(array.index_slot, i)
    };
    let first_vertex = extreme(Operator::Min, &from.low, &to.low, &1.into());
    let last_vertex = extreme(Operator::Max, &from.high, &to.high, &array.length);
    let vertex_count = last_vertex - first_vertex.clone() + 1;
    if vertex_count.node_count() > MAX_VERTEX_COUNT_NODES {
        return Err("the ranges of the two ends are too complicated".into());
    }

    let graph = array.graph.get_or_insert(Graph {
        first_vertex,
        vertex_count,
        is_simple: false,
        is_connected: false,
        is_tree: false,
    });
    match rule {
        "simple" => graph.is_simple = true,
        "connected" => graph.is_connected = true,
        _ => {
            graph.is_tree = true;
            graph.is_simple = true;
            graph.is_connected = true;
        }
    }
    Ok(())
}

/// Refuses the rules that are in a wrong place, or that cannot be kept together. These checks need
/// the whole tree, because a later rule or an enclosing array can decide them.
pub fn check_combinations(root: &Field) -> Result<(), SpecError> {
    // The numbers that may be `distinct`. An array is visited before its members.
    let mut distinct_members: Vec<&Field> = Vec::new();
    for field in root.descendants() {
        let is_distinct_member =
            |field: &Field| distinct_members.iter().any(|member| std::ptr::eq(*member, field));
        let refuse = |message| Err(SpecError::new(field.line, message));
        match &field.kind {
            FieldKind::Array(array) => {
                distinct_members.extend(array.distinct_members().map(|(_, member)| member));
                if (array.is_distinct || array.is_sorted)
                    && array.character_rules().is_some_and(CharacterRules::uses_alphabet)
                {
                    return refuse(
                        "an array with `has`, `first` or `last` cannot be `distinct` or `sorted`",
                    );
                }
            }
            FieldKind::Word(word)
                if word.is_distinct
                    && (word.own_rules.uses_alphabet() || word.array_rules.uses_alphabet()) =>
            {
                return refuse("a `distinct` word cannot have `has`, `first` or `last`");
            }
            FieldKind::Number(number) if number.is_distinct && !is_distinct_member(field) => {
                return refuse(
                    "`distinct` follows an array, a word, or a number in an array's tuple that has \
                     only numbers and words before it",
                );
            }
            _ => {}
        }
    }
    Ok(())
}
