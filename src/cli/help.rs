//! The end of each command's `--help`: examples, and the meanings of the terms that the help uses.
//!
//! A reader of `--help` may have read nothing else, so a command lists every term of ours that its
//! text or its flags mention.

/// A word of our own, and what it means.
pub struct Term {
    word: &'static str,
    /// Line by line, since clap does not wrap text.
    meaning: &'static [&'static str],
}

pub const PROBLEM: Term = Term {
    word: "PROBLEM",
    meaning: &[
        "A problem's name, the beginning of one, or the path of its source file. A letter such",
        "as `c` is that problem of the contest that you are working on. `.` is the problem",
        "whose folder you are in, or else the one that you edited last.",
    ],
};

pub const CASE: Term = Term {
    word: "case",
    meaning: &["An input with its expected answer, such as the files 1.in and 1.out (or 1.ans)."],
};

pub const MODE: Term = Term {
    word: "mode",
    meaning: &[
        "One of several input and output formats that a solution offers with `frontier::modes!`.",
        "A solution with a plain `fn main` has only one, and needs no --mode.",
    ],
};

pub const WORKSPACE: Term = Term {
    word: "workspace",
    meaning: &[
        "A folder such as `judge init` makes, with the solutions in problems/ and their cases",
        "in testdata/.",
    ],
};

pub const CONTEST: Term = Term {
    word: "contest",
    meaning: &[
        "The problems whose names differ only in a letter after `_`: abc300_c belongs to abc300.",
        "The current contest is the one that you last imported, tested or bundled a problem of.",
    ],
};

pub const LISTING: Term = Term {
    word: "listing",
    meaning: &[
        "A place where a problem can be submitted: an online judge, and the mode that it asks",
        "for. You add one as [listings.ID] in the problem's problem.toml.",
    ],
};

pub const SPEC: Term = Term {
    word: "spec",
    meaning: &[
        "A short text file, input.spec, that describes the format and the bounds of a problem's",
        "input. If it is missing, it is guessed from your solution and the samples.",
    ],
};

pub const KIT: Term = Term {
    word: "kit",
    meaning: &[
        "A problem's kit.rs, with code that tests or draws its solution. Kits are for a",
        "clone of Frontier's repository. A workspace made by `judge init` lacks their library.",
    ],
};

/// The text for clap's `after_help`.
pub fn footer(examples: &[&str], terms: &[Term]) -> String {
    let mut text = String::from("Example:");
    for example in examples {
        text += &format!("\n  {example}");
    }
    if !terms.is_empty() {
        text += "\n\nTerms:";
    }
    for term in terms {
        for (index, line) in term.meaning.iter().enumerate() {
            let word = if index == 0 { term.word } else { "" };
            text += &format!("\n  {word:10} {line}");
        }
    }
    text
}
