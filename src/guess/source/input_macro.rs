//! Reads the arguments of one `input!`.

use super::Walker;
use super::definitions::type_name;
use crate::guess::format::{Declared, Item, Repeat};
use crate::spec::Expression;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Pat, Token, Type};

syn::custom_keyword!(from);

/// Each pattern with its type. proconio's types are spelled as Rust's are.
fn bindings(input: ParseStream) -> syn::Result<Vec<(Pat, Type)>> {
    if input.peek(from) && !input.peek2(Token![:]) {
        input.parse::<from>()?;
        input.parse::<Expr>()?;
        input.parse::<Token![,]>()?;
    }
    let binding = |input: ParseStream| {
        let pattern = Pat::parse_single(input)?;
        input.parse::<Token![:]>()?;
        Ok((pattern, input.parse()?))
    };
    Ok(input.parse_terminated(binding, Token![,])?.into_iter().collect())
}

pub fn name_of(pattern: &Pat) -> Option<String> {
    match pattern {
        Pat::Ident(it) => Some(syn::ext::IdentExt::unraw(&it.ident).to_string()),
        Pat::Type(it) => name_of(&it.pat),
        _ => None,
    }
}

impl Walker<'_> {
    pub(super) fn input_macro(&mut self, arguments: TokenStream) {
        let Ok(bindings) = bindings.parse2(arguments) else { return self.give_up() };
        for (pattern, of) in bindings {
            self.binding(&pattern, &of);
        }
    }

    fn binding(&mut self, pattern: &Pat, of: &Type) {
        if let (Pat::Tuple(patterns), Type::Tuple(types)) = (pattern, of) {
            for (pattern, of) in patterns.elems.iter().zip(&types.elems) {
                self.binding(pattern, of);
            }
        } else {
            self.named(name_of(pattern), |walker| walker.read_type(of));
        }
    }

    fn read_type(&mut self, of: &Type) {
        if !self.has_work_left() {
            return;
        }
        match of {
            Type::Array(array) => {
                let count = self.arithmetic(&array.len);
                self.repeat(count, |walker, _| walker.read_type(&array.elem));
            }
            // `[T]` is a count, and then that many.
            Type::Slice(slice) => {
                let count = self.add_value(Declared::Number);
                self.repeat(Some(count), |walker, _| walker.read_type(&slice.elem));
            }
            Type::Tuple(tuple) => {
                for member in &tuple.elems {
                    self.read_type(member);
                }
            }
            Type::Paren(inner) => self.read_type(&inner.elem),
            _ => self.read_named_type(&type_name(of).unwrap_or_default()),
        }
    }

    fn read_named_type(&mut self, name: &str) {
        if let Some(&alias) = self.definitions.aliases.get(name) {
            return self.within(name, |walker| walker.read_type(alias));
        }
        // A type is read by its own `impl Readable`, or else field by field under `#[derive_readable]`.
        if self.call("read", Some(name), &[]) {
            return;
        }
        if let Some(&fields) = self.definitions.structs.get(name).filter(|it| it.len() > 1) {
            return self.within(name, |walker| {
                for field in fields {
                    walker.named(field.ident.as_ref().map(ToString::to_string), |it| {
                        it.read_type(&field.ty)
                    });
                }
            });
        }
        let is_number = name
            .strip_prefix(['u', 'i', 'f'])
            .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
        self.add_value(match name.to_lowercase().as_str() {
            "usize1" | "isize1" => Declared::Position,
            "string" | "chars" | "bytes" | "char" => Declared::Word,
            _ if is_number => Declared::Number,
            _ => Declared::Unknown,
        });
    }

    /// Gives `name` to what `read` adds, and lets later counts use it.
    pub(super) fn named(&mut self, name: Option<String>, read: impl FnOnce(&mut Self)) {
        let start = self.format.items.len();
        read(self);
        let Some(name) = name else { return };
        let meaning = match &mut self.format.items[start..] {
            [Item::Value(value)] => {
                value.name = Some(name.clone());
                Some(
                    Expression::Name(value.slot) - i128::from(value.declared == Declared::Position),
                )
            }
            [.., Item::Repeat(Repeat { name: own @ None, count, .. })] => {
                *own = Some(name.clone());
                Some(count.clone())
            }
            _ => None,
        };
        self.scope.push((name, meaning));
    }
}
