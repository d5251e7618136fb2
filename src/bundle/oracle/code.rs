//! Reads just enough of LLVM's text format to tell whether two programs are one.

use crate::bundle::rustc::FILE;
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct Code(pub String);

impl Code {
    pub fn is_same_program(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }

    /// The functions and constants that the program's entries lead to, in the order they are met.
    /// Each is named by its place in that order, since the compiler's own names hold hashes and the
    /// count of the `impl`s before them.
    fn canonical(&self) -> Vec<String> {
        let all = self.definitions();
        let definitions: HashMap<_, _> = all.iter().copied().collect();
        let is_entry = |text: &str| {
            !text.split(' ').take(4).any(|word| ["internal", "private", "hidden"].contains(&word))
        };
        let locations = locations(&all);
        let mut met: Vec<_> =
            all.iter().filter(|(_, text)| is_entry(text)).map(|&(name, _)| name).collect();
        met.sort();
        let mut numbers: HashMap<_, _> = met.iter().copied().zip(0..).collect();
        let mut canonical = Vec::new();
        while let Some(name) = met.get(canonical.len()) {
            let mut text = String::new();
            for word in words(definitions[name]) {
                match word.as_bytes() {
                    [b'@', ..] if locations.contains(word) => text += "@location",
                    [b'@', ..] if definitions.contains_key(word) => {
                        let number = *numbers.entry(word).or_insert_with(|| {
                            met.push(word);
                            met.len() - 1
                        });
                        text += &format!("@{number}");
                    }
                    // Comments, and the numbers of attributes and metadata. A type's name holds
                    // the same counts, and its layout shows in the instructions.
                    [b';' | b'#' | b'!', ..] | [b'%', b'"', ..] => {}
                    _ => text += word,
                }
            }
            canonical.push(text);
        }
        canonical
    }

    /// Each function with a body, and each global with a value.
    fn definitions(&self) -> Vec<(&str, &str)> {
        let (mut all, mut rest) = (Vec::new(), self.0.as_str());
        while !rest.is_empty() {
            let end = if rest.starts_with("define ") { "\n}\n" } else { "\n" };
            let (text, after) = rest.split_once(end).unwrap_or((rest, ""));
            if text.starts_with("define ")
                || (text.starts_with('@') && !text.contains(" = external "))
            {
                all.extend(words(text).find(|word| word.starts_with('@')).map(|name| (name, text)));
            }
            rest = after;
        }
        all
    }

    /// By function, what it calls, from the readable names that the compiler adds as comments.
    pub fn calls(&self) -> BTreeMap<&str, Vec<&str>> {
        let (mut all, mut function) = (BTreeMap::<_, Vec<_>>::new(), "");
        for comment in self.0.lines().filter_map(|line| line.strip_prefix("; ")) {
            match comment.strip_prefix("call ") {
                Some(callee) => all.entry(function).or_default().push(callee),
                None if comment.starts_with("Function Attrs") => {}
                None => {
                    function = comment;
                    all.entry(function).or_default();
                }
            }
        }
        all
    }

    /// Where the functions of the bundle start, as the debugging information has it.
    pub fn function_lines(&self) -> Vec<usize> {
        let records = || self.0.lines().filter(|line| line.starts_with('!'));
        let is_ours = |line: &&str| line.contains(&format!("!DIFile(filename: \"{FILE}\""));
        let files: Vec<_> =
            records().filter(is_ours).filter_map(|line| line.split(' ').next()).collect();
        let start = |record: &str| {
            let (file, rest) = record.rsplit_once(", file: ")?.1.split_once(", line: ")?;
            rest.split(',').next()?.parse().ok().filter(|_| files.contains(&file))
        };
        records().filter(|line| line.contains("!DISubprogram(")).filter_map(start).collect()
    }
}

/// The constants that tell where a panic happened, which differ with the layout of the text. Each
/// holds the address of the file's name.
fn locations<'a>(definitions: &[(&'a str, &str)]) -> HashSet<&'a str> {
    let constants = || definitions.iter().filter(|(_, text)| text.starts_with('@'));
    let spellings = [format!("c\"{FILE}\""), format!("c\"{FILE}\\00\"")];
    let files = constants().filter(|(_, text)| spellings.iter().any(|it| text.contains(it)));
    let files: Vec<_> = files.map(|&(name, _)| name).collect();
    let holds_file = |text| words(text).skip(1).any(|word| files.contains(&word));
    constants().filter(|(_, text)| holds_file(text)).map(|&(name, _)| name).collect()
}

/// Cuts `text` into names, strings, comments and single other characters.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let quoted = |from: usize| text[from..].find('"').map(|at| from + at + 1);
        let length = match text.as_bytes() {
            [] => return None,
            [b';', ..] => text.find('\n'),
            [b'"', ..] => quoted(1),
            [b'@' | b'%', b'"', ..] => quoted(2),
            [b'@' | b'%' | b'#' | b'!', ..] => text[1..]
                .find(|c: char| !c.is_alphanumeric() && !"_.$-".contains(c))
                .map(|at| at + 1),
            _ => text.find([';', '"', '@', '%', '#', '!']),
        };
        let word;
        (word, text) = text.split_at(length.unwrap_or(text.len()));
        Some(word)
    })
}
