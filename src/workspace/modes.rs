//! Finds the `modes!` call in a solution's source.

use crate::tokens::is_mark;
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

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
    let mut first = at;
    while first >= 2 && is_mark(&tokens[first - 1], ':') {
        first -= if first >= 3 && matches!(tokens[first - 3], TokenTree::Ident(_)) { 3 } else { 2 };
    }
    let last = at + if tokens.get(at + 3).is_some_and(|token| is_mark(token, ';')) { 3 } else { 2 };

    let body: Vec<_> = body.stream().into_iter().collect();
    let arms: Vec<_> = body.split(|token| is_mark(token, ',')).filter_map(arm).collect();
    (!arms.is_empty()).then(|| ModesCall { span: bytes_of(&tokens[first..=last]), arms })
}

fn arm(tokens: &[TokenTree]) -> Option<Arm> {
    let at = tokens.iter().position(|token| matches!(token, TokenTree::Literal(_)))?;
    match &tokens[at..] {
        [name, equals, arrow, function @ ..]
            if is_mark(equals, '=') && is_mark(arrow, '>') && !function.is_empty() =>
        {
            Some(Arm {
                name: name.to_string().trim_matches('"').into(),
                function: bytes_of(function),
            })
        }
        _ => None,
    }
}

fn bytes_of(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_real_call_counts() {
        let call = "frontier::modes!(\n/// \"a\" => b, 牛\n\"one\" => one, \"two-b\" => m::two);";
        let source = format!("// modes! {{ \"no\" => no }}\nuse a::b;\n{call}\nfn one() {{}}");
        let found = find(source.parse().unwrap()).unwrap();
        assert_eq!(&source[found.span], call);
        let arms = found.arms.iter().map(|arm| (arm.name.as_str(), &source[arm.function.clone()]));
        assert_eq!(arms.collect::<Vec<_>>(), [("one", "one"), ("two-b", "m::two")]);
        assert!(find("fn main() { let modes = !(true); }".parse().unwrap()).is_none());
    }
}
