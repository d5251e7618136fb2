//! Turns the comparison of an output with its answer into an outcome. A wrong answer gets a diff,
//! and a hint if other settings would have accepted it.

use super::compare::Comparison;
use super::{Outcome, Verdict, diff};
use crate::cases::encoding::strip_marks;
use crate::settings::{Compare, Tolerance, ToolComparison};
use crate::text::excerpt;

/// The tolerances that a hint may suggest, from the strictest.
const SUGGESTED_TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, LOOSEST_SUGGESTED_TOLERANCE];
const LOOSEST_SUGGESTED_TOLERANCE: f64 = 1e-2;

/// The outcome under the judge's own settings.
pub fn outcome(comparison: Comparison, answer: &[u8], output: &[u8]) -> Outcome {
    let answer = strip_marks(answer);
    let Some(at) = comparison.first_difference(answer, output) else {
        return Outcome::accepted();
    };
    let mut details = match comparison.compare_by {
        Compare::Lines => diff::of_lines(answer, output, at, comparison),
        Compare::Tokens => diff::of_tokens(answer, output, at),
        Compare::Any => {
            let mut details = titled_excerpt("the sample has:", answer);
            details.extend(titled_excerpt("it printed, which may be right too:", output));
            return Outcome::new(Verdict::Ran, details);
        }
    };
    if let Some(settings) = settings_that_accept(comparison, answer, output) {
        details.push(format!("hint: it passes with {settings} in problem.toml"));
    }
    Outcome::new(Verdict::WrongAnswer, details)
}

/// The outcome under the rule of another tool, such as cargo-compete.
pub fn outcome_by_tool_comparison(rule: ToolComparison, answer: &[u8], output: &[u8]) -> Outcome {
    if rule.accepts(strip_marks(answer), output) {
        return Outcome::accepted();
    }
    let similar_tolerance = match rule {
        ToolComparison::Float { absolute, relative } => Some(Tolerance(absolute.max(relative))),
        _ => None,
    };
    // A rule says only that the output is wrong, so the diff comes from our own comparison. Our
    // tolerance may be looser than the rule's and find no difference, so the second try has none.
    for tolerance in [similar_tolerance, None] {
        let ours = outcome(Comparison { tolerance, ..Comparison::default() }, answer, output);
        if ours.verdict == Verdict::WrongAnswer {
            return ours;
        }
    }
    let details = vec![
        format!(
            "it differs only in white space at the end of a line or of the output, which {} counts",
            rule.name()
        ),
        "hint: it passes with `--compare lines`, or `compare = \"lines\"` in problem.toml".into(),
    ];
    Outcome::new(Verdict::WrongAnswer, details)
}

/// A title, and the first lines of `text` indented below it.
pub fn titled_excerpt(title: &str, text: &[u8]) -> Vec<String> {
    let mut lines = vec![title.to_owned()];
    for line in excerpt(text, 8) {
        lines.push(format!("  {line}"));
    }
    lines
}

/// The fewest changes of settings under which the output would be accepted, as text for a hint.
///
/// The search starts with every setting at its loosest. Then each setting in turn goes back to its
/// `current` value, unless the output would fail without it.
fn settings_that_accept(current: Comparison, answer: &[u8], output: &[u8]) -> Option<String> {
    let accepts = |comparison: Comparison| comparison.first_difference(answer, output).is_none();
    let loosest_tolerance = match current.tolerance {
        Some(tolerance) if tolerance.0 > LOOSEST_SUGGESTED_TOLERANCE => tolerance,
        _ => Tolerance(LOOSEST_SUGGESTED_TOLERANCE),
    };
    let mut loose = Comparison {
        compare_by: Compare::Tokens,
        ignores_case: true,
        tolerance: Some(loosest_tolerance),
    };
    if !accepts(loose) {
        return None;
    }

    let mut changes = Vec::new();
    if accepts(Comparison { compare_by: current.compare_by, ..loose }) {
        loose.compare_by = current.compare_by;
    } else {
        changes.push("`compare = \"tokens\"`".to_owned());
    }
    if accepts(Comparison { ignores_case: current.ignores_case, ..loose }) {
        loose.ignores_case = current.ignores_case;
    } else {
        changes.push("`ignore_case = true`".to_owned());
    }
    if !accepts(Comparison { tolerance: current.tolerance, ..loose }) {
        let strictest = SUGGESTED_TOLERANCES
            .into_iter()
            .find(|&value| accepts(Comparison { tolerance: Some(Tolerance(value)), ..loose }))?;
        changes.push(format!("`float_tolerance = {strictest:e}`"));
    }
    Some(changes.join(" and "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_names_just_the_settings_that_would_accept() {
        for (answer, output, hint) in [
            ("1\n2", "1 2", Some("`compare = \"tokens\"`")),
            ("YES", "Yes", Some("`ignore_case = true`")),
            ("0.3333333", "0.33333333333", Some("`float_tolerance = 1e-6`")),
            ("0.333", "0.3333333", Some("`float_tolerance = 1e-3`")),
            ("YES\n1", "yes 1", Some("`compare = \"tokens\"` and `ignore_case = true`")),
            ("0.5", "0.6", None),
            ("1000", "1001", None),
            ("1 2", "12", None),
        ] {
            let found =
                settings_that_accept(Comparison::default(), answer.as_bytes(), output.as_bytes());
            assert_eq!(found.as_deref(), hint, "{answer:?} {output:?}");
        }
    }
}
