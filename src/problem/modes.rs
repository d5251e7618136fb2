//! Finds the `modes!` call in a solution's source, without compiling it.
//!
//! In `frontier::modes! { "steps" => steps, "route" => route }`, each *arm* gives a mode's name and
//! the function that solves it. The judge needs the names to find each mode's cases, and the
//! bundler replaces the whole call by a `main` for one mode.

use super::UNNAMED_MODE;
use crate::files::read_text;
use crate::text::display_path;
use crate::tokens::{byte_range_of, is_punct, start_of_path};
use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use std::path::Path;

/// An arm starts with three tokens: its name, `=` and `>`.
const ARM_HEAD_TOKENS: usize = 3;

pub struct ModesCall {
    /// The call's bytes in the source, from the macro's path to the last bracket or semicolon.
    pub span: Range<usize>,
    /// Never empty. The first arm is the default mode.
    pub arms: Vec<Arm>,
}

/// One `"name" => function` of the call.
pub struct Arm {
    pub name: String,
    /// The bytes of the source that name the function.
    pub function: Range<usize>,
}

/// The names of the modes of the solution in the file `source`, the default first.
pub fn names_in(source: &Path) -> Result<Vec<String>> {
    let text = read_text(source)?;
    // A solution without this word is not even split into tokens, so that any fault in it is left
    // to the compiler, which explains it better.
    if !text.contains("modes") {
        return Ok(vec![UNNAMED_MODE.to_owned()]);
    }
    let tokens = text.parse().map_err(|error: proc_macro2::LexError| {
        let line = error.span().start().line;
        anyhow!("{}:{line}: a bracket, quote or comment is not closed", display_path(source))
    })?;
    Ok(match find(tokens) {
        Some(call) => call.arms.into_iter().map(|arm| arm.name).collect(),
        None => vec![UNNAMED_MODE.to_owned()],
    })
}

/// The first `modes!` call at the top level of a file, if that call has any arms.
///
/// The file is not parsed as Rust, so a syntax error elsewhere in it is left to the compiler.
pub fn find(source: TokenStream) -> Option<ModesCall> {
    let tokens: Vec<_> = source.into_iter().collect();
    for (index, window) in tokens.windows(3).enumerate() {
        if let [TokenTree::Ident(name), bang, TokenTree::Group(body)] = window
            && name == "modes"
            && is_punct(bang, '!')
        {
            let start = start_of_path(&tokens[..index], &tokens[index]);
            let end = match tokens.get(index + 3) {
                Some(next) if is_punct(next, ';') => next.span().byte_range().end,
                _ => body.span().byte_range().end,
            };
            let arms = parse_arms(body.stream());
            return (!arms.is_empty()).then_some(ModesCall { span: start..end, arms });
        }
    }
    None
}

/// An arm ends where the next one begins. It cannot be taken to end at a comma, because a function
/// may have commas of its own, as in `"a" => solve::<3, 4>`.
fn parse_arms(body: TokenStream) -> Vec<Arm> {
    let tokens: Vec<_> = body.into_iter().collect();
    let mut boundaries: Vec<_> =
        (0..tokens.len()).filter(|&index| starts_arm(&tokens[index..])).collect();
    boundaries.push(tokens.len());
    boundaries.windows(2).filter_map(|ends| parse_arm(&tokens[ends[0]..ends[1]])).collect()
}

fn starts_arm(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Literal(_), equals, arrow, ..] = tokens else { return false };
    is_punct(equals, '=') && is_punct(arrow, '>')
}

/// `tokens` run from the arm's name up to the next arm's name.
fn parse_arm(tokens: &[TokenTree]) -> Option<Arm> {
    let mut function = tokens.get(ARM_HEAD_TOKENS..)?;
    // The tokens may end with the next arm's doc comment, each line of which is a `#[doc = "..."]`.
    while let [rest @ .., hash, TokenTree::Group(_)] = function
        && is_punct(hash, '#')
    {
        function = rest;
    }
    if let [rest @ .., last] = function
        && is_punct(last, ',')
    {
        function = rest;
    }
    if function.is_empty() {
        return None;
    }
    let name = tokens[0].to_string().trim_matches('"').to_owned();
    Some(Arm { name, function: byte_range_of(function) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_real_call_counts() {
        let call = "frontier::modes!(\n/// \"a\" => b, 牛\n\"one\" => one::<3, 4>,\n/// c\n\"two-b\" => m::two);";
        let source = format!("// modes! {{ \"no\" => no }}\nuse a::b;\n{call}\nfn one() {{}}");
        let found = find(source.parse().unwrap()).unwrap();
        assert_eq!(&source[found.span], call);
        let arms = found.arms.iter().map(|arm| (arm.name.as_str(), &source[arm.function.clone()]));
        assert_eq!(arms.collect::<Vec<_>>(), [("one", "one::<3, 4>"), ("two-b", "m::two")]);
        assert!(find("fn main() { let modes = !(true); }".parse().unwrap()).is_none());
    }
}
