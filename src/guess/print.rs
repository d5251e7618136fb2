//! Writes a format and its rules as a spec, with the line breaks of the samples.

use super::format::{Format, Item, Repeat, Value, without_line_ends};
use super::names;
use super::rules::{Range, Rules, ValueRule};
use super::samples::Observations;
use crate::spec::{Expression, Operator, Slot, number_text};
use std::collections::HashMap;

pub fn print(format: &Format, observations: &Observations, rules: &Rules) -> String {
    let printer = Printer {
        observations,
        rules,
        names: names::assign(format, observations, &rules.is_count),
    };
    printer.lines(&format.items).iter().map(|line| format!("{line}\n")).collect()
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
            let field = self.field(item, false);
            match lines.last_mut() {
                Some(line) if !self.observations.starts_line(item) => {
                    *line += &format!(", {field}")
                }
                _ => lines.push(field),
            }
        }
        lines
    }

    /// Whether a line starts somewhere after the first word of these items.
    fn has_line_break(&self, items: &[Item]) -> bool {
        let mut items = without_line_ends(items).enumerate();
        items.any(|(place, item)| {
            let has_inner_break = matches!(item, Item::Repeat(it) if self.has_line_each(it) == Some(true) || self.has_line_break(&it.body));
            has_inner_break || place > 0 && self.observations.starts_line(item)
        })
    }

    /// `None` if no sample has two elements.
    fn has_line_each(&self, repeat: &Repeat) -> Option<bool> {
        let occurrences = &self.observations.occurrences[repeat.index];
        let later = occurrences.iter().flat_map(|it| it.starts_line.iter().skip(1));
        later.copied().reduce(|a, b| a && b)
    }

    fn field(&self, item: &Item, is_in_tuple: bool) -> String {
        let (slot, text) = match item {
            Item::Value(value) => (value.slot, self.value(value)),
            Item::Repeat(repeat) => (repeat.index, self.array(repeat, is_in_tuple)),
            Item::Kinds(_, kinds) => {
                let kind = |(first, rest): &(String, Vec<Item>)| {
                    let is_number =
                        first.parse::<i64>().is_ok_and(|number| number.to_string() == *first);
                    let mut members =
                        vec![if is_number { first.clone() } else { format!("{first:?}") }];
                    members.extend(rest.iter().map(|item| self.field(item, true)));
                    format!("({})", members.join(", "))
                };
                return Vec::from_iter(kinds.iter().map(kind)).join(" | ");
            }
            Item::Query(..) | Item::LineEnd => unreachable!("neither is printed"),
        };
        self.names.get(&slot).map_or(text.clone(), |name| format!("{name}: {text}"))
    }

    fn array(&self, repeat: &Repeat, is_in_tuple: bool) -> String {
        let items: Vec<_> = without_line_ends(&repeat.body).collect();
        let is_of_numbers =
            matches!(items[..], [Item::Value(it)] if self.observations.is_number[it.slot]);
        let has_line_each = self.has_line_each(repeat).unwrap_or(!is_of_numbers && !is_in_tuple);
        let is_inline = is_in_tuple || !has_line_each;
        let element = if items.len() > 1 && self.has_line_break(&repeat.body) {
            let lines = self.lines(&repeat.body).join("\n").replace('\n', "\n    ");
            format!("{{\n    {lines}\n}}")
        } else if let [only] = items[..] {
            self.field(only, is_inline)
        } else {
            format!(
                "({})",
                Vec::from_iter(items.iter().map(|item| self.field(item, true))).join(", ")
            )
        };

        let mut words = vec![format!("[{element}; {}]", self.expression(&repeat.count))];
        words.extend(self.rules.arrays.get(&repeat.index).into_iter().flatten().cloned());
        if is_of_numbers && !is_inline {
            words.push("lines".into());
        }
        let text = words.join(" ");
        // Only a tuple puts words or tuples on one line.
        if !is_of_numbers && !has_line_each && !is_in_tuple { format!("({text})") } else { text }
    }

    fn value(&self, value: &Value) -> String {
        match &self.rules.values[&value.slot] {
            ValueRule::Number(rule) => {
                let mut options = vec![rule.range.clone()];
                if let Some(other) = rule.differs_from.map(Expression::Name) {
                    options = vec![
                        Range { lows: rule.range.lows.clone(), highs: vec![other.clone() - 1] },
                        Range { lows: vec![other + 1], highs: rule.range.highs.clone() },
                    ];
                }
                let ranges =
                    Vec::from_iter(options.iter().map(|range| self.range(range, rule.places)));
                let mut words = vec![ranges.join(" | ")];
                words.extend(rule.total.iter().map(|it| format!("total({})", self.expression(it))));
                words.extend(rule.is_distinct.then(|| "distinct".into()));
                words.join(" ")
            }
            ValueRule::Word { alphabet, length, suffixes } => {
                let length = match &length.lows[..] {
                    [only] if length.lows == length.highs => self.expression(only),
                    _ => self.range(length, 0),
                };
                [vec![format!("word({alphabet:?}, {length})")], suffixes.clone()].concat().join(" ")
            }
            ValueRule::Texts(texts) => {
                Vec::from_iter(texts.iter().map(|it| format!("{it:?}"))).join(" | ")
            }
        }
    }

    fn range(&self, range: &Range, places: u32) -> String {
        let end = |ends: &[Expression], operator| {
            let end = ends.iter().cloned().reduce(|a, b| Expression::binary(operator, a, b));
            end.expect("a range has both its ends")
        };
        let low = end(&range.lows, Operator::Max);
        let high = end(&range.highs, Operator::Min);
        if let (1.., Some(low), Some(high)) = (places, low.as_number(), high.as_number()) {
            return format!("{}..={}", number_text(low, places), number_text(high, places));
        }
        match &high {
            Expression::Binary(Operator::Subtract, beyond, one)
                if one.as_number() == Some(1) && matches!(**beyond, Expression::Name(_)) =>
            {
                format!("{}..{}", self.expression(&low), self.expression(beyond))
            }
            _ => format!("{}..={}", self.expression(&low), self.expression(&high)),
        }
    }

    fn expression(&self, expression: &Expression) -> String {
        self.operand(expression, 0)
    }

    /// It gets brackets if its operator binds less than `strength`.
    fn operand(&self, expression: &Expression, strength: u8) -> String {
        let (operator, left, right) = match expression {
            Expression::Number(number) => return short_number(*number),
            Expression::Name(slot) => {
                return match (self.rules.values.get(slot), self.names.get(slot)) {
                    (Some(ValueRule::Word { .. }), Some(name)) => format!("len({name})"),
                    (Some(_), Some(name)) => name.clone(),
                    _ => "i".into(),
                };
            }
            Expression::Binary(operator, left, right) => (operator, left, right),
        };
        let (sign, own) = match operator {
            Operator::Min => {
                return format!("min({}, {})", self.expression(left), self.expression(right));
            }
            Operator::Max => {
                return format!("max({}, {})", self.expression(left), self.expression(right));
            }
            Operator::Add => (" + ", 1),
            Operator::Subtract => (" - ", 1),
            Operator::Multiply => (" * ", 2),
            Operator::Divide => (" / ", 2),
            Operator::Remainder => (" % ", 2),
            Operator::Power => ("^", 3),
        };
        let left_strength = own + u8::from(*operator == Operator::Power);
        let text =
            format!("{}{sign}{}", self.operand(left, left_strength), self.operand(right, own + 1));
        if own < strength { format!("({text})") } else { text }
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
