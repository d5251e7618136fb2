//! Reads just enough of LLVM's intermediate code to tell whether two programs are the same.
//!
//! The code is text that looks like this:
//!
//! ```text
//! @alloc_5f55 = private unnamed_addr constant [9 x i8] c"bundle.rs", align 1
//!
//! ; bundle::main
//! ; Function Attrs: uwtable
//! define internal void @_ZN6bundle4main17h8f1cE() unnamed_addr #1 {
//! start:
//! ; call bundle::solve
//!   call void @_ZN6bundle5solve17h03d2E(), !dbg !12
//!   ret void
//! }
//! ```
//!
//! `@` starts the name of a function or a global, and `%` that of a local value or a type. `#1`
//! refers to a list of attributes, `!12` to metadata, and `;` starts a comment.

use crate::bundle::rustc::BUNDLE_FILE;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A whole program in LLVM's intermediate code.
pub struct LlvmCode(pub String);

/// A function with a body, or a global with a value.
struct Definition<'a> {
    /// With its `@`.
    name: &'a str,
    /// The whole definition, which includes the name.
    text: &'a str,
}

impl Definition<'_> {
    fn is_global(&self) -> bool {
        self.text.starts_with('@')
    }

    /// Whether code outside the program can refer to it, as the C runtime does to `main`.
    fn is_entry_point(&self) -> bool {
        let mut first_words = self.text.split(' ').take(4);
        !first_words.any(|word| ["internal", "private", "hidden"].contains(&word))
    }
}

impl LlvmCode {
    /// Whether the entry points of both programs lead to the same instructions and data.
    pub fn is_same_program(&self, other: &Self) -> bool {
        self.normalized() == other.normalized()
    }

    /// The definitions that the entry points lead to, in breadth-first order, and without the
    /// details that change when dead code is dropped.
    ///
    /// Names are such a detail: they hold hashes, and the number of `impl`s that come earlier in
    /// the module. So each name is replaced with its position in that order: `@0`, `@1` and so on.
    fn normalized(&self) -> Vec<String> {
        let definitions = self.definitions();
        let text_by_name: HashMap<&str, &str> =
            definitions.iter().map(|definition| (definition.name, definition.text)).collect();
        let panic_locations = panic_locations(&definitions);

        let entry_points = definitions.iter().filter(|definition| definition.is_entry_point());
        let mut queue: Vec<&str> = entry_points.map(|definition| definition.name).collect();
        queue.sort();
        let mut position_in_queue: HashMap<&str, usize> = queue.iter().copied().zip(0..).collect();

        let mut normalized = Vec::new();
        // Nothing leaves the queue. The number of finished definitions is the position of the next.
        while let Some(name) = queue.get(normalized.len()) {
            let mut text = String::new();
            for token in tokenize(text_by_name[name]) {
                match token.as_bytes() {
                    [b'@', ..] if panic_locations.contains(token) => text += "@location",
                    [b'@', ..] if text_by_name.contains_key(token) => {
                        let position = *position_in_queue.entry(token).or_insert_with(|| {
                            queue.push(token);
                            queue.len() - 1
                        });
                        text += &format!("@{position}");
                    }
                    // Comments are left out, and so are the numbers of attributes and metadata.
                    [b';' | b'#' | b'!', ..] => {}
                    // A type's name can hold the number of an `impl` too. Leaving the name out is
                    // safe, because the type's layout shows in the instructions.
                    [b'%', b'"', ..] => {}
                    _ => text += token,
                }
            }
            normalized.push(text);
        }
        normalized
    }

    fn definitions(&self) -> Vec<Definition<'_>> {
        let mut definitions = Vec::new();
        let mut rest = self.0.as_str();
        while !rest.is_empty() {
            // A function ends with a brace on a line of its own. Everything else takes one line.
            let is_function = rest.starts_with("define ");
            let terminator = if is_function { "\n}\n" } else { "\n" };
            let (text, after) = rest.split_once(terminator).unwrap_or((rest, ""));
            let is_global_with_value = text.starts_with('@') && !text.contains(" = external ");
            if (is_function || is_global_with_value)
                && let Some(name) = tokenize(text).find(|token| token.starts_with('@'))
            {
                definitions.push(Definition { name, text });
            }
            rest = after;
        }
        definitions
    }

    /// For each function, the functions that it calls, in the order of the code. The names are the
    /// readable ones that the compiler writes in comments, such as `bundle::main`.
    pub fn calls_by_function(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut calls: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        let mut current_function = "";
        for comment in self.0.lines().filter_map(|line| line.strip_prefix("; ")) {
            if let Some(callee) = comment.strip_prefix("call ") {
                calls.entry(current_function).or_default().push(callee);
            } else if !comment.starts_with("Function Attrs") {
                current_function = comment;
                calls.entry(current_function).or_default();
            }
        }
        calls
    }

    /// The lines of the bundle on which its functions start. The code must have been compiled with
    /// debugging information, whose records look like this:
    ///
    /// ```text
    /// !7 = !DIFile(filename: "bundle.rs", directory: "")
    /// !9 = distinct !DISubprogram(name: "main", scope: !8, file: !7, line: 3, type: !10)
    /// ```
    pub fn function_lines(&self) -> Vec<usize> {
        let records = || self.0.lines().filter(|line| line.starts_with('!'));
        let bundle_record = format!("!DIFile(filename: \"{BUNDLE_FILE}\"");
        let bundle_ids: Vec<&str> = records()
            .filter(|record| record.contains(&bundle_record))
            .filter_map(|record| record.split(' ').next())
            .collect();
        let line_in_bundle = |record: &str| {
            let (_, rest) = record.rsplit_once(", file: ")?;
            let (file_id, rest) = rest.split_once(", line: ")?;
            let line = rest.split(',').next()?.parse().ok()?;
            bundle_ids.contains(&file_id).then_some(line)
        };
        let functions = records().filter(|record| record.contains("!DISubprogram("));
        functions.filter_map(line_in_bundle).collect()
    }
}

/// The names of the globals that hold the file, line and column for a panic's message. Pruning
/// changes their values. They are recognised by their pointer to the name of the bundle's file.
fn panic_locations<'a>(definitions: &[Definition<'a>]) -> HashSet<&'a str> {
    let globals = || definitions.iter().filter(|definition| definition.is_global());
    // Some compilers end the string with a zero byte.
    let literals = [format!("c\"{BUNDLE_FILE}\""), format!("c\"{BUNDLE_FILE}\\00\"")];
    let file_name_globals: Vec<&str> = globals()
        .filter(|global| literals.iter().any(|literal| global.text.contains(literal)))
        .map(|global| global.name)
        .collect();
    // The first token is the global's own name.
    let points_at_file_name = |global: &&Definition| {
        tokenize(global.text).skip(1).any(|token| file_name_globals.contains(&token))
    };
    globals().filter(points_at_file_name).map(|global| global.name).collect()
}

/// Cuts `text` into comments, strings, names that start with `@`, `%`, `#` or `!`, and the
/// stretches of other text between those. Nothing is left out.
fn tokenize(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end_of_string = |from: usize| text[from..].find('"').map(|quote| from + quote + 1);
        let ends_name = |c: char| !c.is_alphanumeric() && !"_.$-".contains(c);
        let length = match text.as_bytes() {
            [] => return None,
            [b';', ..] => text.find('\n'),
            [b'"', ..] => end_of_string(1),
            [b'@' | b'%', b'"', ..] => end_of_string(2),
            [b'@' | b'%' | b'#' | b'!', ..] => text[1..].find(ends_name).map(|end| end + 1),
            _ => text.find([';', '"', '@', '%', '#', '!']),
        };
        let (token, rest) = text.split_at(length.unwrap_or(text.len()));
        text = rest;
        Some(token)
    })
}
