//! Small questions about syntax.

use crate::bundle::items::Visibility;
use syn::Attribute;

pub fn visibility(written: &syn::Visibility) -> Visibility {
    match written {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Inherited => Visibility::Private,
        syn::Visibility::Restricted(_) => Visibility::Crate,
    }
}

/// Whether one of the attributes may be a procedural macro, which can make anything of its item.
pub fn has_foreign(attributes: &[Attribute]) -> bool {
    const INERT: [&str; 12] = [
        "allow",
        "automatically_derived",
        "cfg",
        "cfg_attr",
        "clippy",
        "deny",
        "deprecated",
        "doc",
        "expect",
        "forbid",
        "rustfmt",
        "warn",
    ];
    attributes.iter().any(|it| !INERT.iter().any(|name| it.path().segments[0].ident == name))
}
