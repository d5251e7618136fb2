//! The verdict on an output that is held against its answer, and the setting that would change it.

use super::compare::Comparison;
use super::{Outcome, Verdict, diff};
use crate::cases::encoding::unwrap_answer;
use crate::settings::{Compare, Rule, Tolerance};
use crate::text::excerpt;

pub fn outcome(comparison: Comparison, answer: &[u8], output: &[u8]) -> Outcome {
    let answer = unwrap_answer(answer);
    let Some(at) = comparison.first_difference(answer, output) else {
        return Outcome::new(Verdict::Accepted, Vec::new());
    };
    let mut details = match comparison.units {
        Compare::Lines => diff::of_lines(answer, output, at, comparison),
        Compare::Tokens => diff::of_tokens(answer, output, at),
        Compare::Any => {
            let titled = |title: &str, text| {
                [
                    vec![title.into()],
                    excerpt(text, 8).iter().map(|line| format!("  {line}")).collect(),
                ]
                .concat()
            };
            return Outcome::new(
                Verdict::Ran,
                [
                    titled("the sample has:", answer),
                    titled("it printed, which may be right too:", output),
                ]
                .concat(),
            );
        }
    };
    details.extend(
        cure(comparison, answer, output)
            .map(|keys| format!("hint: it passes with {keys} in problem.toml")),
    );
    Outcome::new(Verdict::WrongAnswer, details)
}

/// The same under another tool's rule.
pub fn outcome_by_rule(rule: Rule, answer: &[u8], output: &[u8]) -> Outcome {
    if rule.accepts(unwrap_answer(answer), output) {
        return Outcome::new(Verdict::Accepted, Vec::new());
    }
    let tolerance = match rule {
        Rule::Float { absolute, relative } => Some(Tolerance(absolute.max(relative))),
        _ => None,
    };
    // Our comparison shows the difference. Its tolerance may be the looser one, and hide that.
    for tolerance in [tolerance, None] {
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

/// The fewest settings under which the output is right.
fn cure(comparison: Comparison, answer: &[u8], output: &[u8]) -> Option<String> {
    let passes = |it: Comparison| it.first_difference(answer, output).is_none();
    let with_tolerance =
        |it, text: &str| Comparison { tolerance: text.parse::<Tolerance>().ok(), ..it };
    const TOLERANCES: [&str; 5] = ["1e-6", "1e-5", "1e-4", "1e-3", "1e-2"];
    let mut loosest = with_tolerance(
        Comparison { units: Compare::Tokens, ignores_case: true, ..comparison },
        TOLERANCES[4],
    );
    let mut keys = Vec::new();
    // Each is taken back in turn, unless the output needs it.
    let mut needs = |strict: Comparison, loosest: &mut Comparison, key: String| {
        if passes(strict) { *loosest = strict } else { keys.push(format!("`{key}`")) }
    };
    if comparison.tolerance.is_some_and(|it| it.0 > 1e-2) {
        loosest.tolerance = comparison.tolerance;
    }
    if !passes(loosest) {
        return None;
    }
    needs(
        Comparison { units: comparison.units, ..loosest },
        &mut loosest,
        "compare = \"tokens\"".into(),
    );
    needs(
        Comparison { ignores_case: comparison.ignores_case, ..loosest },
        &mut loosest,
        "ignore_case = true".into(),
    );
    let least = TOLERANCES
        .into_iter()
        .find(|text| passes(with_tolerance(loosest, text)))
        .unwrap_or_default();
    needs(
        Comparison { tolerance: comparison.tolerance, ..loosest },
        &mut loosest,
        format!("float_tolerance = {least}"),
    );
    Some(keys.join(" and "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_names_just_the_settings_that_would_cure() {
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
            let found = cure(Comparison::default(), answer.as_bytes(), output.as_bytes());
            assert_eq!(found.as_deref(), hint, "{answer:?} {output:?}");
        }
    }
}
