//! The functions, types and constants of a solution, wherever in its file they stand.

use std::collections::HashMap;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Fields, Signature, Type};

pub struct Function<'a> {
    /// The type in whose `impl` it stands.
    pub owner: Option<String>,
    pub signature: &'a Signature,
    pub body: &'a Block,
}

/// The definitions by name. Modules are ignored.
#[derive(Default)]
pub struct Definitions<'a> {
    /// Several functions may share a name, as the methods of different types do.
    pub functions: HashMap<String, Vec<Function<'a>>>,
    pub structs: HashMap<String, &'a Fields>,
    pub aliases: HashMap<String, &'a Type>,
    /// In the order of the file, since a constant may use an earlier one.
    pub constants: Vec<(String, &'a Expr)>,
}

impl<'a> Definitions<'a> {
    pub fn of(file: &'a syn::File) -> Self {
        let mut definitions = Self::default();
        definitions.visit_file(file);
        definitions
    }

    fn add_function(&mut self, owner: Option<String>, signature: &'a Signature, body: &'a Block) {
        let same_name = self.functions.entry(signature.ident.to_string()).or_default();
        same_name.push(Function { owner, signature, body });
    }
}

impl<'a> Visit<'a> for Definitions<'a> {
    fn visit_item(&mut self, item: &'a syn::Item) {
        match item {
            syn::Item::Fn(function) => self.add_function(None, &function.sig, &function.block),
            syn::Item::Impl(block) => {
                for member in &block.items {
                    if let syn::ImplItem::Fn(function) = member {
                        self.add_function(
                            type_name(&block.self_ty),
                            &function.sig,
                            &function.block,
                        );
                    }
                }
            }
            syn::Item::Struct(definition) => {
                self.structs.insert(definition.ident.to_string(), &definition.fields);
            }
            syn::Item::Type(alias) => {
                self.aliases.insert(alias.ident.to_string(), &alias.ty);
            }
            syn::Item::Const(constant) => {
                self.constants.push((constant.ident.to_string(), &constant.expr));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

/// The last name of a type's path: `Chars` for `proconio::marker::Chars`.
pub fn type_name(ty: &Type) -> Option<String> {
    let Type::Path(path) = ty else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}
