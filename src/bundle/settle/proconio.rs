//! Writes out what proconio's two procedural macros make: `#[fastout]` and `#[derive_readable]`.

use crate::bundle::text::{Edit, Text};
use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// What `#[fastout]` does. The buffer is flushed when the function returns.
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
    /// Removes the attribute of this name, and tells whether there was one.
    fn take(&mut self, attributes: &[syn::Attribute], name: &str) -> bool {
        let is_named =
            |it: &&syn::Attribute| it.path().segments.last().is_some_and(|last| last.ident == name);
        let Some(attribute) = attributes.iter().find(is_named) else { return false };
        self.edits.push(super::conditions::without_attribute(attribute, self.text));
        true
    }

    fn expand_fastout(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        if self.take(attributes, "fastout") {
            // Inner attributes must stay first in the body.
            let inner = attributes.iter().rfind(|it| matches!(it.style, syn::AttrStyle::Inner(_)));
            let opening = inner.map_or(body.brace_token.span.open(), Spanned::span);
            self.edits.push(Edit::insert(opening.byte_range().end, FASTOUT));
        }
    }

    /// Each field is read in turn, and has the type that reading it gives: a field that is written
    /// as `Usize1` holds a `usize`.
    fn expand_derive_readable(&mut self, item: &syn::ItemStruct) {
        let mut reads = String::new();
        for (field, member) in item.fields.iter().zip(item.fields.members()) {
            let range = field.ty.span().byte_range();
            let member = quote::quote!(#member);
            let written = &self.text[range.clone()];
            reads += &format!("            {member}: <{written} as {READABLE}>::read(source),\n");
            self.edits.push(Edit::insert(range.start, "<"));
            self.edits.push(Edit::insert(range.end, format!(" as {READABLE}>::Output")));
        }
        let name = &item.ident;
        let conditions = item.attrs.iter().filter(|it| it.path().is_ident("cfg"));
        let conditions: String = conditions.map(|it| &self.text[it.span().byte_range()]).collect();
        let implementation = format!(
            "

// In place of #[derive_readable].
{conditions}impl {READABLE} for {name} {{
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
        if self.take(&item.attrs, "derive_readable") {
            self.expand_derive_readable(item);
        }
    }
}
