//! Conditional compilation: `#[cfg]`, `#[cfg_attr]` and `cfg!`.
//!
//! A *flag* is one option as `--cfg` takes it, such as `unix` or `feature="std"`. A *predicate*
//! combines flags, as `all(unix, feature = "std")` does.
//!
//! The bundler must decide features itself, because the online judge compiles without cargo, and
//! because each crate has its own. It also knows `test`, and the flags that a build script or the
//! judge sets. Other flags, such as `debug_assertions` and `target_os`, are left to the judge's
//! compiler. So a predicate is true, false or unknown.
//!
//! [`dead_code`] removes the code under false predicates. [`substitution`] then writes the known
//! values into the predicates that remain.

mod dead_code;
mod substitution;

pub use dead_code::remove_attribute;

use crate::tokens::{is_punct, split_at_commas};
use proc_macro2::{TokenStream, TokenTree};

/// What is known of the flags for one crate.
#[derive(Clone)]
pub struct Conditions {
    /// The flags that are known to be set.
    flags: Vec<String>,
    /// Given the name of a flag that is not in `flags`, whether it is known to be off. If not, its
    /// value is unknown. The name of `feature="std"` is `feature`.
    is_known_off: fn(&str) -> bool,
}

fn is_cargo_flag(name: &str) -> bool {
    ["feature", "test", "doc", "doctest"].contains(&name)
}

fn is_compiler_flag(name: &str) -> bool {
    name.starts_with("target_") || ["debug_assertions", "panic", "unix", "windows"].contains(&name)
}

/// Whether `source` may have code for another operating system or processor, which the compiler on
/// this machine never checks. This searches the plain text, so a comment can cause a false alarm.
pub fn depends_on_system(source: &str) -> bool {
    const SYSTEM_FLAGS: [&str; 7] = [
        "unix",
        "windows",
        "target_os",
        "target_family",
        "target_env",
        "target_arch",
        "target_feature",
    ];
    // A condition is taken to run from `cfg` to the next `]`, `{` or `;`.
    source
        .split("cfg")
        .skip(1)
        .filter_map(|after_cfg| after_cfg.split([']', '{', ';']).next())
        .flat_map(|condition| condition.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .any(|word| SYSTEM_FLAGS.contains(&word))
}

impl Conditions {
    /// For the user's own code. Only cargo's flags are known to be off, because the code may test
    /// for a flag that a judge sets without our knowing.
    pub fn for_local_crate(flags: Vec<String>) -> Self {
        Self { flags, is_known_off: is_cargo_flag }
    }

    /// For a crate from a registry or from git. Only the compiler's own flags are unknown.
    pub fn for_published_crate(flags: Vec<String>) -> Self {
        Self { flags, is_known_off: |name| !is_compiler_flag(name) }
    }

    /// Conditions in which nothing is unknown: every flag that is not in `flags` is off.
    pub fn fully_known(flags: Vec<String>) -> Self {
        Self { flags, is_known_off: |_| true }
    }

    /// The value of a predicate, or `None` if it is unknown.
    fn evaluate(&self, predicate: &[TokenTree]) -> Option<bool> {
        match predicate {
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                self.evaluate_operator(&operator.to_string(), operands.stream())
            }
            [TokenTree::Ident(name), equals, TokenTree::Literal(value)]
                if is_punct(equals, '=') =>
            {
                self.evaluate_flag(&name.to_string(), &format!("{name}={value}"))
            }
            [TokenTree::Ident(name)] => {
                let name = name.to_string();
                self.evaluate_flag(&name, &name)
            }
            _ => None,
        }
    }

    /// `name` is the part of `flag` before any `=`.
    fn evaluate_flag(&self, name: &str, flag: &str) -> Option<bool> {
        if name == "true" || self.flags.iter().any(|set_flag| set_flag == flag) {
            Some(true)
        } else if name == "false" || (self.is_known_off)(name) {
            Some(false)
        } else {
            None
        }
    }

    /// The value of `all(...)`, `any(...)` or `not(...)`. One operand can decide it although others
    /// are unknown: `all(unix, test)` is false on every system.
    fn evaluate_operator(&self, operator: &str, operands: TokenStream) -> Option<bool> {
        let values: Vec<Option<bool>> =
            split_at_commas(operands).iter().map(|operand| self.evaluate(operand)).collect();
        let are_all_known = !values.contains(&None);
        match operator {
            "all" if values.contains(&Some(false)) => Some(false),
            "all" if are_all_known => Some(true),
            "any" if values.contains(&Some(true)) => Some(true),
            "any" if are_all_known => Some(false),
            "not" => values.first()?.map(|value| !value),
            _ => None,
        }
    }

    /// The attributes that `attribute` amounts to. Each is given as the tokens in its brackets.
    ///
    /// A true `cfg` and a false `cfg_attr` amount to nothing, and a true `cfg_attr` to the
    /// attributes in it. Any other attribute amounts to itself.
    fn simplify_attribute(&self, attribute: &[TokenTree]) -> Vec<Vec<TokenTree>> {
        let Some(conditional) = ConditionalAttribute::parse(attribute) else {
            return vec![attribute.to_vec()];
        };
        match self.evaluate(&conditional.predicate) {
            Some(true) => {
                let inner_attributes = conditional.inner_attributes.iter();
                inner_attributes.flat_map(|inner| self.simplify_attribute(inner)).collect()
            }
            Some(false) if conditional.is_cfg_attr => Vec::new(),
            _ => vec![attribute.to_vec()],
        }
    }

    /// Whether an attribute, given as the tokens in its brackets, keeps its code out of the
    /// program. `#[test]` does, and so does anything that amounts to a false `cfg`.
    fn switches_off(&self, attribute: TokenStream) -> bool {
        let tokens: Vec<_> = attribute.into_iter().collect();
        self.simplify_attribute(&tokens).iter().any(|attribute| match &attribute[..] {
            [TokenTree::Ident(name)] => name == "test",
            [TokenTree::Ident(name), TokenTree::Group(predicate)] if name == "cfg" => {
                self.evaluate_operator("all", predicate.stream()) == Some(false)
            }
            _ => false,
        })
    }
}

/// The parts of a `cfg(predicate)` or a `cfg_attr(predicate, attribute, ...)`.
struct ConditionalAttribute {
    is_cfg_attr: bool,
    predicate: Vec<TokenTree>,
    /// The attributes that a `cfg_attr` applies if its predicate is true.
    inner_attributes: Vec<Vec<TokenTree>>,
}

impl ConditionalAttribute {
    /// Reads the tokens in an attribute's brackets. `None` for any other kind of attribute.
    fn parse(attribute: &[TokenTree]) -> Option<Self> {
        let [TokenTree::Ident(name), TokenTree::Group(arguments)] = attribute else { return None };
        if name != "cfg" && name != "cfg_attr" {
            return None;
        }
        let mut arguments = split_at_commas(arguments.stream()).into_iter();
        let predicate = arguments.next()?;
        let inner_attributes = arguments.collect();
        Some(Self { is_cfg_attr: name == "cfg_attr", predicate, inner_attributes })
    }
}
