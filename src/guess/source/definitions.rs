//! The functions, types and constants of a solution, wherever in its file they stand.

use std::collections::HashMap;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Fields, Signature, Type};

#[derive(Clone)]
pub struct Function<'a> {
    /// The type in whose `impl` it stands.
    pub owner: Option<String>,
    pub signature: &'a Signature,
    pub body: &'a Block,
}

#[derive(Default)]
pub struct Definitions<'a> {
    pub functions: HashMap<String, Vec<Function<'a>>>,
    pub structs: HashMap<String, &'a Fields>,
    pub aliases: HashMap<String, &'a Type>,
    pub constants: Vec<(String, &'a Expr)>,
}

impl<'a> Definitions<'a> {
    pub fn of(file: &'a syn::File) -> Self {
        let mut definitions = Self::default();
        definitions.visit_file(file);
        definitions
    }

    fn add(&mut self, owner: Option<String>, signature: &'a Signature, body: &'a Block) {
        let namesakes = self.functions.entry(signature.ident.to_string()).or_default();
        namesakes.push(Function { owner, signature, body });
    }
}

impl<'a> Visit<'a> for Definitions<'a> {
    fn visit_item(&mut self, item: &'a syn::Item) {
        match item {
            syn::Item::Fn(function) => self.add(None, &function.sig, &function.block),
            syn::Item::Impl(block) => {
                for member in &block.items {
                    if let syn::ImplItem::Fn(function) = member {
                        self.add(type_name(&block.self_ty), &function.sig, &function.block);
                    }
                }
            }
            syn::Item::Struct(it) => drop(self.structs.insert(it.ident.to_string(), &it.fields)),
            syn::Item::Type(it) => drop(self.aliases.insert(it.ident.to_string(), &it.ty)),
            syn::Item::Const(it) => self.constants.push((it.ident.to_string(), &it.expr)),
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

/// `Chars` for `proconio::marker::Chars`.
pub fn type_name(of: &Type) -> Option<String> {
    let Type::Path(path) = of else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}
