//! The ways in which two other tools, cargo-compete and the VS Code extension cph, compare an
//! output with its answer. A case that comes from such a tool's files is judged by that tool's
//! rule, so that the tool and the judge give the same verdict.

use anyhow::{Result, bail};

/// Another tool's way to compare an output with its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToolComparison {
    /// cargo-compete's `Exact`: every byte counts.
    Exact,
    /// cargo-compete's `Lines`: spaces at the end of a line count, and so do empty last lines.
    Lines,
    /// cargo-compete's `Float`: line by line and word by word, where a number passes if it is
    /// within either error. The relative error is measured against the output, not against the
    /// answer.
    Float { absolute: f64, relative: f64 },
    /// cargo-compete's `Checker`, a command for bash, which we do not run.
    Checker,
    /// cph's comparison: white space at the start or the end of a line or of the text is ignored.
    TrimmedLines,
    /// A script that cph calls in a way of its own, which we do not run.
    CphChecker,
}

impl ToolComparison {
    /// What messages call the rule, in its own tool's words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "`match: Exact`",
            Self::Lines => "`match: Lines`",
            Self::Float { .. } => "`match: Float`",
            Self::Checker => "`match: Checker`",
            Self::TrimmedLines => "cph's comparison",
            Self::CphChecker => "cph's `customCheckerPath`",
        }
    }

    /// Whether the tool uses this rule unless it is told otherwise. Such a rule says nothing about
    /// what a particular problem needs.
    pub fn is_tools_default(self) -> bool {
        matches!(self, Self::Lines | Self::TrimmedLines)
    }

    /// Fails for a rule that the judge cannot apply.
    pub fn check_support(self) -> Result<()> {
        if matches!(self, Self::Checker | Self::CphChecker) {
            bail!(
                "{} is not supported: give `--checker FILE` or `--compare HOW`, or set either in problem.toml",
                self.name()
            );
        }
        Ok(())
    }

    pub fn accepts(self, answer: &[u8], output: &[u8]) -> bool {
        let answer_text = String::from_utf8_lossy(answer);
        let output_text = String::from_utf8_lossy(output);
        match self {
            Self::Exact => answer == output,
            Self::Lines => answer_text.lines().eq(output_text.lines()),
            Self::TrimmedLines => {
                let answer_lines = answer_text.trim().lines().map(str::trim);
                answer_lines.eq(output_text.trim().lines().map(str::trim))
            }
            Self::Float { absolute, relative } => {
                let same_word = |expected: &str, actual: &str| {
                    let numbers = (expected.parse::<f64>(), actual.parse::<f64>());
                    let (Ok(expected_number), Ok(actual_number)) = numbers else {
                        return expected == actual;
                    };
                    let error = expected_number - actual_number;
                    error.abs() <= absolute || (error / actual_number).abs() <= relative
                };
                all_match(answer_text.lines(), output_text.lines(), |expected, actual| {
                    all_match(expected.split_whitespace(), actual.split_whitespace(), same_word)
                })
            }
            Self::Checker | Self::CphChecker => false,
        }
    }
}

/// Whether the two sequences are equally long, and `same` holds at each position.
fn all_match<'a>(
    mut expected: impl Iterator<Item = &'a str>,
    mut actual: impl Iterator<Item = &'a str>,
    same: impl Fn(&'a str, &'a str) -> bool,
) -> bool {
    expected.all(|part| actual.next().is_some_and(|other| same(part, other)))
        && actual.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_forgives_only_what_its_tool_does() {
        let absolute = ToolComparison::Float { absolute: 0.1, relative: 0.0 };
        let relative = ToolComparison::Float { absolute: 0.0, relative: 0.1 };
        for (rule, answer, output, is_accepted) in [
            (ToolComparison::Exact, "1\n", "1\n", true),
            (ToolComparison::Exact, "1\n", "1", false),
            (ToolComparison::Lines, "1\n2\n", "1\r\n2", true),
            (ToolComparison::Lines, "1\n", "1 \n", false),
            (ToolComparison::Lines, "1\n", "1\n\n", false),
            (ToolComparison::TrimmedLines, "1\n2\n", "\n 1 \r\n 2\n\n", true),
            (ToolComparison::TrimmedLines, "1 2\n", "1\n2\n", false),
            (absolute, "x 0.5\n", "x  0.55 ", true),
            (absolute, "100.0", "101.0", false),
            (absolute, "0.5 0.5", "0.5\n0.5", false),
            (absolute, "0.5", "0.5 0.5", false),
            (absolute, "0.5", "NaN", false),
            (relative, "100", "101", true),
            (relative, "0.01", "0.02", false),
        ] {
            let found = rule.accepts(answer.as_bytes(), output.as_bytes());
            assert_eq!(found, is_accepted, "{rule:?} {answer:?} {output:?}");
        }
    }
}
