//! Expands proconio's two procedural macros, `#[fastout]` and `#[derive_readable]`.
//!
//! A procedural macro must be compiled as a crate of its own, so it cannot be part of a bundle.
//! These two are common in solutions, so the bundler writes equivalent code in their place.

use super::conditions::remove_attribute;
use crate::bundle::text::{Edit, Text};
use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// The code that a `#[fastout]` function starts with. It shadows `print!` and `println!` with
/// macros that write to a buffer, which is flushed when the function returns.
const FASTOUT: &str = "
    // In place of #[fastout]: printing goes through one buffer.
    let mut __stdout = ::std::io::BufWriter::new(::std::io::stdout().lock());
    macro_rules! print { ($($t:tt)*) => {{ use ::std::io::Write as _; ::std::write!(__stdout, $($t)*).unwrap() }} }
    macro_rules! println { ($($t:tt)*) => {{ use ::std::io::Write as _; ::std::writeln!(__stdout, $($t)*).unwrap() }} }
";

const READABLE: &str = "::proconio::source::Readable";

pub fn expand(text: Text) -> Result<Text> {
    if !text.contains("fastout") && !text.contains("derive_readable") {
        return Ok(text);
    }
    let mut expander = Expander { text: &text, edits: Vec::new() };
    expander.visit_file(&text.syntax()?);
    Ok(text.edited(expander.edits))
}

struct Expander<'a> {
    text: &'a Text,
    edits: Vec<Edit>,
}

impl Expander<'_> {
    /// Removes the attribute whose path ends in `name`, and returns whether there was one.
    fn take_attribute(&mut self, attributes: &[syn::Attribute], name: &str) -> bool {
        let has_name = |attribute: &&syn::Attribute| {
            attribute.path().segments.last().is_some_and(|last| last.ident == name)
        };
        let Some(attribute) = attributes.iter().find(has_name) else { return false };
        self.edits.push(remove_attribute(attribute, self.text));
        true
    }

    fn expand_fastout(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        if self.take_attribute(attributes, "fastout") {
            // Inner attributes such as `#![allow(unused)]` must stay first in the body.
            let last_inner_attribute = attributes
                .iter()
                .rfind(|attribute| matches!(attribute.style, syn::AttrStyle::Inner(_)));
            let insert_after = match last_inner_attribute {
                Some(attribute) => attribute.span(),
                None => body.brace_token.span.open(),
            };
            self.edits.push(Edit::insert(insert_after.byte_range().end, FASTOUT));
        }
    }

    /// Implements `Readable` for a struct, by reading each field in turn.
    ///
    /// Each field also gets the type that reading it gives. A field that is written as `Usize1`
    /// becomes a `<Usize1 as Readable>::Output`, which is a `usize`.
    fn expand_derive_readable(&mut self, item: &syn::ItemStruct) {
        let mut reads = String::new();
        for (field, member) in item.fields.iter().zip(item.fields.members()) {
            let range = field.ty.span().byte_range();
            let member = quote::quote!(#member);
            let field_type = &self.text[range.clone()];
            reads +=
                &format!("            {member}: <{field_type} as {READABLE}>::read(source),\n");
            self.edits.push(Edit::insert(range.start, "<"));
            self.edits.push(Edit::insert(range.end, format!(" as {READABLE}>::Output")));
        }
        let name = &item.ident;
        // The `impl` must be switched off whenever the struct is.
        let cfg_attributes: String = item
            .attrs
            .iter()
            .filter(|attribute| attribute.path().is_ident("cfg"))
            .map(|attribute| &self.text[attribute.span().byte_range()])
            .collect();
        let implementation = format!(
            "

// In place of #[derive_readable].
{cfg_attributes}impl {READABLE} for {name} {{
    type Output = Self;
    fn read<R_: ::std::io::BufRead, S_: ::proconio::source::Source<R_>>(source: &mut S_) -> Self {{
        Self {{
{reads}        }}
    }}
}}"
        );
        self.edits.push(Edit::insert(item.span().byte_range().end, implementation));
    }
}

impl Visit<'_> for Expander<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.expand_fastout(&function.attrs, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.expand_fastout(&function.attrs, &function.block);
        visit::visit_impl_item_fn(self, function);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        if self.take_attribute(&item.attrs, "derive_readable") {
            self.expand_derive_readable(item);
        }
    }
}
