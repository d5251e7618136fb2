//! Reads the visibility and the attributes of an item.

use crate::bundle::items::Visibility;
use syn::Attribute;

pub fn visibility(written: &syn::Visibility) -> Visibility {
    match written {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Inherited => Visibility::Private,
        syn::Visibility::Restricted(_) => Visibility::Crate,
    }
}

/// Whether one of the attributes may be a procedural macro, which can turn its item into anything.
pub fn may_have_procedural_macro(attributes: &[Attribute]) -> bool {
    const BUILT_IN: [&str; 12] = [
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
    attributes.iter().any(|attribute| {
        let name = &attribute.path().segments[0].ident;
        !BUILT_IN.iter().any(|built_in| name == built_in)
    })
}
