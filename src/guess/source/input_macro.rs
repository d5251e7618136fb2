//! Adds what one `input!` reads to the format.

use super::definitions::type_name;
use super::{Walker, variable_name};
use crate::guess::format::DeclaredType;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Pat, Token, Type};

syn::custom_keyword!(from);

impl Walker<'_> {
    pub(super) fn read_input_macro(&mut self, arguments: TokenStream) {
        let Ok(bindings) = parse_bindings.parse2(arguments) else {
            self.has_given_up = true;
            return;
        };
        for (pattern, ty) in bindings {
            self.read_binding(&pattern, &ty);
        }
    }

    fn read_binding(&mut self, pattern: &Pat, ty: &Type) {
        if let (Pat::Tuple(patterns), Type::Tuple(types)) = (pattern, ty) {
            for (pattern, ty) in patterns.elems.iter().zip(&types.elems) {
                self.read_binding(pattern, ty);
            }
        } else {
            self.read_into(variable_name(pattern), |walker| walker.read_type(ty));
        }
    }

    fn read_type(&mut self, ty: &Type) {
        if !self.spend_work() {
            return;
        }
        match ty {
            Type::Array(array) => {
                let length = self.arithmetic(&array.len);
                self.add_array(length, |walker, _| walker.read_type(&array.elem));
            }
            // proconio reads `[T]` as a count, and then that many elements.
            Type::Slice(slice) => {
                let length = self.add_value(DeclaredType::Number);
                self.add_array(Some(length), |walker, _| walker.read_type(&slice.elem));
            }
            Type::Tuple(tuple) => {
                for member in &tuple.elems {
                    self.read_type(member);
                }
            }
            Type::Paren(inner) => self.read_type(&inner.elem),
            _ => self.read_named_type(&type_name(ty).unwrap_or_default()),
        }
    }

    fn read_named_type(&mut self, name: &str) {
        if let Some(&aliased) = self.definitions.aliases.get(name) {
            self.enter(name, |walker| walker.read_type(aliased));
            return;
        }
        // A type of the solution may have its own `impl Readable`.
        if self.follow_call("read", Some(name), &[]) {
            return;
        }
        // Otherwise a struct is read field by field, as `#[derive_readable]` does it.
        if let Some(&fields) = self.definitions.structs.get(name)
            && fields.len() > 1
        {
            self.enter(name, |walker| {
                for field in fields {
                    let field_name = field.ident.as_ref().map(ToString::to_string);
                    walker.read_into(field_name, |walker| walker.read_type(&field.ty));
                }
            });
            return;
        }
        self.add_value(declared_type(name));
    }
}

/// Parses `from source, n: usize, a: [u32; n]` into each pattern and its type. proconio's types are
/// spelled as Rust's are, so `syn` can parse them.
fn parse_bindings(input: ParseStream) -> syn::Result<Vec<(Pat, Type)>> {
    // `from: usize` is a variable that happens to be called so.
    if input.peek(from) && !input.peek2(Token![:]) {
        input.parse::<from>()?;
        input.parse::<Expr>()?;
        input.parse::<Token![,]>()?;
    }
    let parse_binding = |input: ParseStream| {
        let pattern = Pat::parse_single(input)?;
        input.parse::<Token![:]>()?;
        Ok((pattern, input.parse()?))
    };
    Ok(input.parse_terminated(parse_binding, Token![,])?.into_iter().collect())
}

/// What a single token of the type called `name` is read as.
fn declared_type(name: &str) -> DeclaredType {
    let is_number = name
        .strip_prefix(['u', 'i', 'f'])
        .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
    match name.to_lowercase().as_str() {
        "usize1" | "isize1" => DeclaredType::Position,
        "string" | "chars" | "bytes" | "char" => DeclaredType::Word,
        _ if is_number => DeclaredType::Number,
        _ => DeclaredType::Unknown,
    }
}
