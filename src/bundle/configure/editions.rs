//! Respells what editions 2018, 2021 and 2024 read differently, where that takes no types.

use crate::bundle::sources::Edit;
use crate::tokens::{is_keyword, is_mark};
use proc_macro2::{Delimiter, TokenTree};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;

/// The edits for what `rest` starts with.
pub fn make_portable(before: &[TokenTree], rest: &[TokenTree]) -> Vec<Edit> {
    match rest {
        // 2024 reserves the word.
        [TokenTree::Ident(word), ..] if word == "gen" => {
            vec![Edit::insert(word.span().byte_range().start, "r#")]
        }
        // In 2018 this method would borrow the array.
        [TokenTree::Group(array), dot, TokenTree::Ident(method), TokenTree::Group(call), ..]
            if array.delimiter() == Delimiter::Bracket
                && is_mark(dot, '.')
                && method == "into_iter"
                && before.last().is_none_or(starts_operand) =>
        {
            let (array, end) = (array.span().byte_range(), call.span().byte_range().end);
            vec![
                Edit::insert(array.start, "IntoIterator::into_iter("),
                Edit::replace(array.end..end, ")"),
            ]
        }
        _ => Vec::new(),
    }
}

/// Whether brackets after `token` hold an array, rather than an index or a macro's arguments.
fn starts_operand(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => is_keyword(word),
        TokenTree::Punct(mark) => !matches!(mark.as_char(), '!' | '?'),
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Literal(_) => false,
    }
}

/// 2024 rejects `ref` in a pattern that borrows without saying so. Only types tell where that is,
/// so this knows the one such pattern in itertools by name, and spells its borrowing out.
pub struct ImplicitBorrow<'a>(pub &'a mut Vec<Edit>);

impl VisitMut for ImplicitBorrow<'_> {
    fn visit_pat_struct_mut(&mut self, pattern: &mut syn::PatStruct) {
        let is_ref = |field: &&syn::FieldPat| matches!(&*field.pat, syn::Pat::Ident(binding) if binding.by_ref.is_some());
        let (explicit, implicit): (Vec<_>, Vec<_>) = pattern.fields.iter().partition(is_ref);
        let names = pattern.path.segments.iter().map(|segment| &segment.ident);
        if !explicit.is_empty() && names.eq(&["PermutationState", "Buffered"]) {
            self.0.push(Edit::insert(pattern.span().byte_range().start, "&mut "));
            self.0.extend(
                implicit
                    .iter()
                    .map(|field| Edit::insert(field.span().byte_range().start, "ref mut ")),
            );
        }
    }
}
