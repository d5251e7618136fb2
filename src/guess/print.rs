//! Writes a format and its rules as a spec, with the line breaks of the samples.

use super::format::{Array, Format, Item, QueryKind, Value, without_line_ends};
use super::names;
use super::rules::{NumberRule, Range, Rules, ValueRule, WordRule};
use super::samples::Observations;
use crate::spec::{Expression, Operator, Slot, format_decimal};
use std::collections::HashMap;

/// The lines of the spec. The format's queries must have been resolved.
pub fn print(format: &Format, observations: &Observations, rules: &Rules) -> String {
    let names = names::assign(format, observations, &rules.is_count);
    let printer = Printer { observations, rules, names };
    printer.lines(&format.items).iter().map(|line| format!("{line}\n")).collect()
}

/// Where a field stands, which decides what the spec's language does with an array's elements.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    /// Numbers stand on one line, and any other elements take a line each.
    Standalone,
    /// Everything stands on one line.
    InTuple,
}

struct Printer<'a> {
    observations: &'a Observations<'a>,
    rules: &'a Rules,
    names: HashMap<Slot, String>,
}

impl Printer<'_> {
    fn lines(&self, items: &[Item]) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for item in without_line_ends(items) {
            let field = self.field(item, Placement::Standalone);
            match lines.last_mut() {
                Some(line) if !self.observations.always_starts_line(item) => {
                    *line += &format!(", {field}")
                }
                _ => lines.push(field),
            }
        }
        lines
    }

    /// Whether a line starts somewhere after the first token of these items.
    fn has_line_break(&self, items: &[Item]) -> bool {
        let breaks_within = |array: &Array| {
            self.has_line_per_element(array) == Some(true) || self.has_line_break(&array.body)
        };
        let mut later_items = without_line_ends(items).skip(1);
        later_items.any(|item| self.observations.always_starts_line(item))
            || items.iter().filter_map(Item::as_array).any(breaks_within)
    }

    /// Whether each element after the first starts a line, or `None` if no sample has two elements.
    fn has_line_per_element(&self, array: &Array) -> Option<bool> {
        let occurrences = &self.observations.occurrences[array.index];
        let later_elements =
            occurrences.iter().flat_map(|occurrence| occurrence.starts_line.iter().skip(1));
        later_elements.copied().reduce(|a, b| a && b)
    }

    /// An item with its name, such as `n: 1..=8`.
    fn field(&self, item: &Item, placement: Placement) -> String {
        let (slot, text) = match item {
            Item::Value(value) => (value.slot, self.value(value)),
            Item::Array(array) => (array.index, self.array(array, placement)),
            Item::Query(_, kinds) => {
                let options: Vec<_> = kinds.iter().map(|kind| self.query_kind(kind)).collect();
                return options.join(" | ");
            }
            Item::UnresolvedQuery(..) | Item::LineEnd => unreachable!("neither is printed"),
        };
        match self.names.get(&slot) {
            Some(name) => format!("{name}: {text}"),
            None => text,
        }
    }

    /// A tuple such as `(1, p: 1..=n)` or `("ADD", x: 0..=9)`.
    fn query_kind(&self, kind: &QueryKind) -> String {
        let token = &kind.first_token;
        let is_number = token.parse::<i64>().is_ok_and(|number| number.to_string() == *token);
        let mut members = vec![if is_number { token.clone() } else { format!("{token:?}") }];
        members.extend(kind.arguments.iter().map(|item| self.field(item, Placement::InTuple)));
        format!("({})", members.join(", "))
    }

    /// An array with its rules, such as `[1..=n; n] distinct`.
    fn array(&self, array: &Array, placement: Placement) -> String {
        let is_of_numbers = matches!(
            array.members().as_deref(),
            Some([element]) if self.observations.is_number[element.slot]
        );
        // Where the samples do not show the line breaks, the language's default is taken.
        let is_standalone = placement == Placement::Standalone;
        let has_line_per_element =
            is_standalone && self.has_line_per_element(array).unwrap_or(!is_of_numbers);

        let element_placement =
            if has_line_per_element { Placement::Standalone } else { Placement::InTuple };
        let element = self.element(array, element_placement);
        let mut parts = vec![format!("[{element}; {}]", self.expression(&array.length))];
        if let Some(rules) = self.rules.arrays.get(&array.index) {
            parts.extend_from_slice(rules);
        }
        if is_of_numbers && has_line_per_element {
            parts.push("lines".into());
        }

        let text = parts.join(" ");
        // The only way to put words or tuples on one line is to wrap their array in a tuple.
        let needs_tuple = is_standalone && !is_of_numbers && !has_line_per_element;
        if needs_tuple { format!("({text})") } else { text }
    }

    /// An array's element: a single field, a block in braces, or a tuple.
    fn element(&self, array: &Array, placement: Placement) -> String {
        let items: Vec<_> = without_line_ends(&array.body).collect();
        if let [only] = items[..] {
            self.field(only, placement)
        } else if self.has_line_break(&array.body) {
            let indented = self.lines(&array.body).join("\n").replace('\n', "\n    ");
            format!("{{\n    {indented}\n}}")
        } else {
            let members: Vec<_> =
                items.iter().map(|item| self.field(item, Placement::InTuple)).collect();
            format!("({})", members.join(", "))
        }
    }

    fn value(&self, value: &Value) -> String {
        match &self.rules.values[&value.slot] {
            ValueRule::Number(rule) => self.number(rule),
            ValueRule::Word(rule) => self.word(rule),
            ValueRule::Keywords(keywords) => {
                let options: Vec<_> = keywords.iter().map(|word| format!("{word:?}")).collect();
                options.join(" | ")
            }
        }
    }

    fn number(&self, rule: &NumberRule) -> String {
        let mut text = match rule.differs_from {
            None => self.range(&rule.range, rule.decimal_places),
            // The language has no "is not u", so the range is split there: `1..u | u + 1..=n`.
            Some(slot) => {
                let other = Expression::Name(slot);
                let below = Range { lows: rule.range.lows.clone(), highs: vec![other.clone() - 1] };
                let above = Range { lows: vec![other + 1], highs: rule.range.highs.clone() };
                [below, above].map(|range| self.range(&range, rule.decimal_places)).join(" | ")
            }
        };
        if let Some(total) = &rule.total {
            text += &format!(" total({})", self.expression(total));
        }
        if rule.is_distinct {
            text += " distinct";
        }
        text
    }

    fn word(&self, rule: &WordRule) -> String {
        let length = match &rule.length.lows[..] {
            [exact] if rule.length.lows == rule.length.highs => self.expression(exact),
            _ => self.range(&rule.length, 0),
        };
        let mut parts = vec![format!("word({:?}, {length})", rule.characters.alphabet)];
        parts.extend_from_slice(&rule.characters.rules);
        parts.join(" ")
    }

    fn range(&self, range: &Range, decimal_places: u32) -> String {
        let combine = |ends: &[Expression], operator| {
            let end = ends.iter().cloned().reduce(|a, b| Expression::binary(operator, a, b));
            end.expect("a range has both its ends")
        };
        let low = combine(&range.lows, Operator::Max);
        let high = combine(&range.highs, Operator::Min);
        if decimal_places > 0
            && let Some(low) = low.as_number()
            && let Some(high) = high.as_number()
        {
            return [low, high].map(|end| format_decimal(end, decimal_places)).join("..=");
        }
        // `1..=n - 1` is written as `1..n`.
        if let Expression::Binary(Operator::Subtract, name, one) = &high
            && matches!(**name, Expression::Name(_))
            && one.as_number() == Some(1)
        {
            return format!("{}..{}", self.expression(&low), self.expression(name));
        }
        format!("{}..={}", self.expression(&low), self.expression(&high))
    }

    fn expression(&self, expression: &Expression) -> String {
        self.operand(expression, 0)
    }

    /// The expression, in brackets if its operator's precedence is below `min_precedence`.
    fn operand(&self, expression: &Expression, min_precedence: u8) -> String {
        let (operator, left, right) = match expression {
            Expression::Number(number) => return short_number(*number),
            Expression::Name(slot) => return self.variable(*slot),
            Expression::Binary(operator, left, right) => (operator, left, right),
        };
        let call = |name| format!("{name}({}, {})", self.expression(left), self.expression(right));
        let (symbol, precedence) = match operator {
            Operator::Min => return call("min"),
            Operator::Max => return call("max"),
            Operator::Add => (" + ", 1),
            Operator::Subtract => (" - ", 1),
            Operator::Multiply => (" * ", 2),
            Operator::Divide => (" / ", 2),
            Operator::Remainder => (" % ", 2),
            Operator::Power => ("^", 3),
        };
        // `a - b - c` needs no brackets on its left, but `(a^b)^c` does.
        let left_precedence =
            if *operator == Operator::Power { precedence + 1 } else { precedence };
        let left = self.operand(left, left_precedence);
        let right = self.operand(right, precedence + 1);
        let text = format!("{left}{symbol}{right}");
        if precedence < min_precedence { format!("({text})") } else { text }
    }

    /// How an expression refers to a slot: `n` for a number, `len(s)` for a word, and `i` for an
    /// array's index.
    fn variable(&self, slot: Slot) -> String {
        match (self.rules.values.get(&slot), self.names.get(&slot)) {
            (Some(ValueRule::Word(_)), Some(name)) => format!("len({name})"),
            (Some(_), Some(name)) => name.clone(),
            _ => "i".into(),
        }
    }
}

/// `2e5` for 200000, as a statement would have it.
fn short_number(number: i128) -> String {
    let digits = number.to_string();
    let leading = digits.trim_end_matches('0');
    let zeros = digits.len() - leading.len();
    if zeros >= 4 && leading.trim_start_matches('-').len() == 1 {
        format!("{leading}e{zeros}")
    } else {
        digits
    }
}
