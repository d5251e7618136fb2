//! Fills in the template of a macro's rule, which is its right side. The Rust Reference calls this
//! *transcribing*.

use super::pattern::{Binding, Bindings, RepetitionSuffix};
use crate::tokens::{for_each_token, is_punct};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::TokenStreamExt;
use syn::ext::IdentExt;

/// Replaces each variable in `template` with its binding, and `$crate` with `crate_name`. `None` if
/// the template's repetitions do not fit those of the bindings.
pub fn transcribe(
    template: TokenStream,
    bindings: &Bindings,
    crate_name: &str,
) -> Option<TokenStream> {
    let tokens: Vec<_> = template.into_iter().collect();
    let mut output = TokenStream::new();
    let mut rest = &tokens[..];
    loop {
        match rest {
            [dollar, TokenTree::Ident(name), after @ ..] if is_punct(dollar, '$') => {
                match bindings.get(&name.unraw().to_string()) {
                    Some(Binding::Single(fragment)) => output.extend(fragment.clone()),
                    Some(Binding::Repeated(_)) => return None,
                    None if name == "crate" => output.append(Ident::new(crate_name, name.span())),
                    // An unbound variable belongs to a macro that this template defines.
                    None => output.extend([dollar.clone(), name.clone().into()]),
                }
                rest = after;
            }
            [dollar, TokenTree::Group(body), after @ ..] if is_punct(dollar, '$') => {
                let suffix = RepetitionSuffix::parse(after);
                let rounds = bindings_by_round(body.stream(), bindings)?;
                for (index, round) in rounds.iter().enumerate() {
                    if index > 0 {
                        output.extend(suffix.separator.iter().cloned());
                    }
                    output.extend(transcribe(body.stream(), round, crate_name)?);
                }
                rest = suffix.rest;
            }
            [TokenTree::Group(group), after @ ..] => {
                let inside = transcribe(group.stream(), bindings, crate_name)?;
                output.append(Group::new(group.delimiter(), inside));
                rest = after;
            }
            [token, after @ ..] => {
                output.append(token.clone());
                rest = after;
            }
            [] => return Some(output),
        }
    }
}

/// For each round of a repetition, the bindings of the variables that its `body` uses.
///
/// The first variable that repeats sets the number of rounds. The result is `None` if no variable
/// repeats, or if another has fewer rounds.
fn bindings_by_round(body: TokenStream, bindings: &Bindings) -> Option<Vec<Bindings>> {
    let mut variables = Vec::new();
    for_each_token(body, &mut |_, rest| {
        if let [dollar, TokenTree::Ident(name), ..] = rest
            && is_punct(dollar, '$')
            && let Some(variable) = bindings.get_key_value(&name.unraw().to_string())
        {
            variables.push(variable);
        }
    });
    let round_count = variables.iter().find_map(|(_, binding)| match binding {
        Binding::Repeated(per_round) => Some(per_round.len()),
        Binding::Single(_) => None,
    })?;

    let mut rounds = Vec::new();
    for index in 0..round_count {
        let mut round = Bindings::new();
        for &(name, binding) in &variables {
            let in_this_round = match binding {
                Binding::Repeated(per_round) => per_round.get(index)?,
                Binding::Single(_) => binding,
            };
            round.insert(name.clone(), in_this_round.clone());
        }
        rounds.push(round);
    }
    Some(rounds)
}
