//! Conditional compilation. Features, `test`, and the flags of a build script or a judge are known
//! here. The rest, such as `debug_assertions` and the target, is left to the judge's compiler.

mod dead_code;
mod spelling;

pub use dead_code::without_attribute;

use crate::tokens::{is_mark, split_at_commas};
use proc_macro2::{TokenStream, TokenTree};

#[derive(Clone)]
pub struct Conditions {
    /// The flags that are set, as `--cfg` takes them.
    set: Vec<String>,
    /// Which of the flags that are not in `set` are known to be off.
    is_off: fn(&str) -> bool,
}

fn is_cargos(name: &str) -> bool {
    ["feature", "test", "doc", "doctest"].contains(&name)
}

fn is_compilers(name: &str) -> bool {
    name.starts_with("target_") || ["debug_assertions", "panic", "unix", "windows"].contains(&name)
}

/// Whether `source` may have code for another system or processor, which no compiler here sees.
pub fn depends_on_system(source: &str) -> bool {
    const FLAGS: [&str; 7] = [
        "unix",
        "windows",
        "target_os",
        "target_family",
        "target_env",
        "target_arch",
        "target_feature",
    ];
    let conditions =
        source.split("cfg").skip(1).filter_map(|rest| rest.split([']', '{', ';']).next());
    conditions
        .flat_map(|condition| condition.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .any(|word| FLAGS.contains(&word))
}

impl Conditions {
    /// For the user's own code, which may expect flags of a judge that we do not know.
    pub fn open(set: Vec<String>) -> Self {
        Self { set, is_off: is_cargos }
    }

    /// For a published crate, where only the compiler's own flags are unknown.
    pub fn closed(set: Vec<String>) -> Self {
        Self { set, is_off: |name| !is_compilers(name) }
    }

    /// Every flag that is not in `set` is off.
    pub fn complete(set: Vec<String>) -> Self {
        Self { set, is_off: |_| true }
    }

    /// The value of a predicate such as `all(unix, feature = "std")`, if it is known.
    fn evaluate(&self, predicate: &[TokenTree]) -> Option<bool> {
        let (name, flag) = match predicate {
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                return self.combine(&operator.to_string(), operands.stream());
            }
            [TokenTree::Ident(key), equals, TokenTree::Literal(value)] if is_mark(equals, '=') => {
                (key.to_string(), format!("{key}={value}"))
            }
            [TokenTree::Ident(name)] => (name.to_string(), name.to_string()),
            _ => return None,
        };
        if name == "true" || self.set.contains(&flag) {
            Some(true)
        } else {
            (name == "false" || (self.is_off)(&name)).then_some(false)
        }
    }

    fn combine(&self, operator: &str, operands: TokenStream) -> Option<bool> {
        let values: Vec<_> = split_at_commas(operands).iter().map(|it| self.evaluate(it)).collect();
        let decided_by = |decisive| match values.contains(&Some(decisive)) {
            true => Some(decisive),
            false => (!values.contains(&None)).then_some(!decisive),
        };
        match operator {
            "all" => decided_by(false),
            "any" => decided_by(true),
            "not" => values.first()?.map(|value| !value),
            _ => None,
        }
    }

    /// What an attribute amounts to. A true `cfg` or a false `cfg_attr` is nothing, and a true
    /// `cfg_attr` is the attributes in it. Each is given as the tokens inside its brackets.
    fn effect_of(&self, attribute: &[TokenTree]) -> Vec<Vec<TokenTree>> {
        if let [TokenTree::Ident(name), TokenTree::Group(arguments)] = attribute
            && (name == "cfg" || name == "cfg_attr")
            && let Some((predicate, inner)) = split_at_commas(arguments.stream()).split_first()
        {
            match self.evaluate(predicate) {
                Some(true) => return inner.iter().flat_map(|it| self.effect_of(it)).collect(),
                Some(false) if name == "cfg_attr" => return Vec::new(),
                _ => {}
            }
        }
        vec![attribute.to_vec()]
    }

    /// Whether an attribute is `#[test]`, or amounts to a false `cfg`.
    fn switches_off(&self, attribute: TokenStream) -> bool {
        let tokens: Vec<_> = attribute.into_iter().collect();
        self.effect_of(&tokens).iter().any(|attribute| match &attribute[..] {
            [TokenTree::Ident(name)] => name == "test",
            [TokenTree::Ident(name), TokenTree::Group(predicate)] if name == "cfg" => {
                self.combine("all", predicate.stream()) == Some(false)
            }
            _ => false,
        })
    }
}
