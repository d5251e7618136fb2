//! Finds the `modes!` call in a solution's source.

use super::PLAIN_MODE;
use crate::files::read_text;
use crate::text::shown;
use crate::tokens::{bytes_of, is_mark, start_of_path};
use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use std::path::Path;

pub struct ModesCall {
    /// From the start of the macro's path to its last bracket or semicolon, in bytes.
    pub span: Range<usize>,
    pub arms: Vec<Arm>,
}

pub struct Arm {
    pub name: String,
    /// The function that answers, in bytes.
    pub function: Range<usize>,
}

/// The names of a solution's modes, the default first.
pub fn names_in(source: &Path) -> Result<Vec<String>> {
    let text = read_text(source)?;
    // Any fault in a solution that can have no modes is left to its compiler, which says it better.
    if !text.contains("modes") {
        return Ok(vec![PLAIN_MODE.to_owned()]);
    }
    let tokens = text.parse().map_err(|error: proc_macro2::LexError| {
        let line = error.span().start().line;
        anyhow!("{}:{line}: a bracket, quote or comment is not closed", shown(source))
    })?;
    Ok(match find(tokens) {
        Some(call) => call.arms.into_iter().map(|arm| arm.name).collect(),
        None => vec![PLAIN_MODE.to_owned()],
    })
}

/// It reads tokens, not syntax, so that most faults in a solution are left to its compiler.
pub fn find(source: TokenStream) -> Option<ModesCall> {
    let tokens: Vec<_> = source.into_iter().collect();
    let (at, body) = tokens.windows(3).enumerate().find_map(|(at, call)| match call {
        [TokenTree::Ident(name), bang, TokenTree::Group(body)]
            if name == "modes" && is_mark(bang, '!') =>
        {
            Some((at, body))
        }
        _ => None,
    })?;
    let start = start_of_path(&tokens[..at], &tokens[at]);
    let last = at + if tokens.get(at + 3).is_some_and(|token| is_mark(token, ';')) { 3 } else { 2 };
    let span = start..tokens[last].span().byte_range().end;

    // An arm ends where the next begins, since a comma may be its own: `"a" => solve::<3, 4>`.
    let body: Vec<_> = body.stream().into_iter().collect();
    let starts: Vec<_> = (0..body.len()).filter(|&at| starts_arm(&body[at..])).collect();
    let ends = starts.iter().skip(1).copied().chain([body.len()]);
    let arms: Vec<_> =
        starts.iter().zip(ends).filter_map(|(&start, end)| arm(&body[start..end])).collect();
    (!arms.is_empty()).then_some(ModesCall { span, arms })
}

fn starts_arm(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Literal(_), equals, arrow, ..] if is_mark(equals, '=') && is_mark(arrow, '>'))
}

fn arm(tokens: &[TokenTree]) -> Option<Arm> {
    let mut function = tokens.get(3..)?;
    // The next arm's doc comment.
    while let [rest @ .., hash, TokenTree::Group(_)] = function
        && is_mark(hash, '#')
    {
        function = rest;
    }
    if function.last().is_some_and(|token| is_mark(token, ',')) {
        function = &function[..function.len() - 1];
    }
    let name = tokens[0].to_string().trim_matches('"').into();
    (!function.is_empty()).then(|| Arm { name, function: bytes_of(function) })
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
