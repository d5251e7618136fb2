//! Finds a format in a solution, by following `main` through its loops and calls to each `input!`.
//!
//! Nothing here has to be certain, since a format is taken only if it reads every sample.

mod counts;
mod definitions;
mod input_macro;

use super::format::{Branch, Declared, Format, Item, MAX_SLOTS, Repeat, Value};
use crate::spec::Expression;
use definitions::Definitions;
use input_macro::name_of;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, Token};

/// How many calls and types are followed in all.
const MAX_WORK: usize = 20_000;
/// The count of a `while` loop is taken to be one of this many values before it.
const COUNTS_TRIED: usize = 4;

/// The formats that the source may have, the likeliest first. One may be only the start of the input.
pub fn formats(source: &str) -> Vec<Format> {
    let Ok(file) = syn::parse_file(source) else { return Vec::new() };
    let definitions = Definitions::of(&file);
    let mut formats = Vec::new();
    for unknown_count in 0..COUNTS_TRIED {
        let mut walker = Walker {
            definitions: &definitions,
            format: Format::default(),
            scope: Vec::new(),
            values: Vec::new(),
            unknown_count,
            has_unknown_count: false,
            branches: Vec::new(),
            has_given_up: false,
            stack: Vec::new(),
            silent: HashSet::new(),
            work: 0,
        };
        for (name, value) in &definitions.constants {
            walker.scope.push((name.clone(), walker.arithmetic(value)));
        }
        walker.call("main", None, &[]);
        if !walker.format.items.is_empty() {
            formats.push(walker.format);
        }
        if !walker.has_unknown_count {
            break;
        }
    }
    formats
}

struct Walker<'a> {
    definitions: &'a Definitions<'a>,
    /// Its items are those of the innermost loop.
    format: Format,
    /// What each of the solution's variables is, if it is arithmetic on the input.
    scope: Vec<(String, Option<Expression>)>,
    /// The numbers that have been read outside any finished loop.
    values: Vec<Expression>,
    /// Which of those, from the last, is taken for a count that the source does not show.
    unknown_count: usize,
    has_unknown_count: bool,
    /// What the innermost loop reads under an `if` or a `match`.
    branches: Vec<Branch>,
    has_given_up: bool,
    /// The functions and types that are being followed.
    stack: Vec<String>,
    /// The functions that read nothing.
    silent: HashSet<String>,
    work: usize,
}

impl Walker<'_> {
    /// Nothing is added after this, so the format is the start of the input at most.
    fn give_up(&mut self) {
        self.has_given_up = true;
    }

    fn has_work_left(&mut self) -> bool {
        self.work += 1;
        !self.has_given_up && self.work < MAX_WORK && self.format.slot_count < MAX_SLOTS
    }

    fn add_value(&mut self, declared: Declared) -> Expression {
        let value = self.format.new_value(declared);
        let name = Expression::Name(value.slot);
        self.format.items.push(Item::Value(value));
        self.values.extend((declared == Declared::Number).then(|| name.clone()));
        name
    }

    /// Follows `name`, unless that would be recursion.
    fn within(&mut self, name: &str, walk: impl FnOnce(&mut Self)) {
        if self.stack.len() < 30 && !self.stack.iter().any(|outer| outer == name) {
            self.stack.push(name.to_owned());
            walk(self);
            self.stack.pop();
        }
    }

    /// Follows the first function of this name that reads something, and tells whether there was one.
    fn call(&mut self, name: &str, owner: Option<&str>, arguments: &[&Expr]) -> bool {
        let start = self.format.items.len();
        for function in self.definitions.functions.get(name).into_iter().flatten() {
            let key = format!("{}::{name}", function.owner.as_deref().unwrap_or_default());
            let is_of_another_type = owner.is_some() && owner != function.owner.as_deref();
            if is_of_another_type || self.silent.contains(&key) || !self.has_work_left() {
                continue;
            }
            let names_before = self.scope.len();
            let parameters = function.signature.inputs.iter().filter_map(|input| match input {
                FnArg::Typed(typed) => Some(name_of(&typed.pat)),
                FnArg::Receiver(_) => None,
            });
            let meanings: Vec<_> =
                arguments.iter().map(|argument| self.arithmetic(argument)).collect();
            self.scope.extend(parameters.zip(meanings).filter_map(|(name, it)| Some((name?, it))));
            self.within(&key, |walker| walker.visit_block(function.body));
            // The names of what it has read stay, since they come back as fields of its result.
            if self.format.items.len() > start {
                return true;
            }
            self.scope.truncate(names_before);
            self.silent.insert(key);
        }
        false
    }

    /// Adds what `body` reads as a repeat. `body` is given the element's place, from 1.
    fn repeat(&mut self, count: Option<Expression>, body: impl FnOnce(&mut Self, Expression)) {
        let outer_items = std::mem::take(&mut self.format.items);
        let outer_branches = std::mem::take(&mut self.branches);
        let names_before = self.scope.len();
        let values_before = self.values.len();
        let index = self.format.new_slot();
        body(self, Expression::Name(index));
        self.scope.truncate(names_before);
        self.values.truncate(values_before);
        let mut body = std::mem::replace(&mut self.format.items, outer_items);
        let mut branches = std::mem::replace(&mut self.branches, outer_branches);
        if !branches.is_empty() {
            // What is read between the first word and the branches belongs to all of them.
            let is_in_branch = |value: &Value| {
                branches.iter().flat_map(|it| &it.values).any(|it| it.slot == value.slot)
            };
            let shared: Vec<_> =
                values_in(&body).into_iter().skip(1).take_while(|it| !is_in_branch(it)).collect();
            branches.push(Branch { first_word: None, values: Vec::new() });
            for branch in &mut branches {
                branch.values.splice(..0, shared.clone());
            }
            body = vec![Item::Query(self.format.new_slot(), branches)];
        }
        if body.is_empty() {
            self.format.slot_count = index;
            return;
        }
        self.has_unknown_count |= count.is_none();
        let Some(count) =
            count.or_else(|| self.values.iter().rev().nth(self.unknown_count).cloned())
        else {
            return self.give_up();
        };
        self.format.items.push(Item::Repeat(Repeat { index, name: None, count, body }));
    }

    fn repeat_over(
        &mut self,
        iterator: &Expr,
        variable: Option<String>,
        body: impl FnOnce(&mut Self),
    ) {
        let (first, count) = self.iterations(iterator).unzip();
        self.repeat(count, |walker, place| {
            walker.scope.extend(variable.map(|name| (name, first.map(|first| place + first - 1))));
            body(walker);
        });
    }

    /// The samples show the kinds of query. A branch only gives their values names and types.
    fn branch(&mut self, condition: Option<&dyn ToTokens>, walk: impl FnOnce(&mut Self)) {
        let start = self.format.items.len();
        let names_before = self.scope.len();
        let branches_before = self.branches.len();
        walk(self);
        self.scope.truncate(names_before);
        // An `else if` has added its own branches.
        if self.format.items.len() > start && self.branches.len() == branches_before {
            let first_word = condition.and_then(|it| first_literal(it.to_token_stream()));
            self.branches
                .push(Branch { first_word, values: values_in(&self.format.items[start..]) });
        }
    }
}

fn values_in(items: &[Item]) -> Vec<Value> {
    let value =
        |item: &Item| if let Item::Value(value) = item { Some(value.clone()) } else { None };
    items.iter().filter_map(value).collect()
}

/// The `1` of `kind == 1`, or the `add` of `"add"`.
fn first_literal(condition: TokenStream) -> Option<String> {
    let literal = condition.into_iter().find(|token| matches!(token, TokenTree::Literal(_)))?;
    Some(literal.to_string().trim_matches(['"', '\'']).to_owned())
}

impl<'ast> Visit<'ast> for Walker<'_> {
    /// A function inside another runs only when it is called.
    fn visit_item(&mut self, _item: &'ast syn::Item) {}

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let name = call.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        if ["input", "input_interactive"].contains(&name.as_str()) {
            if !self.has_given_up {
                self.input_macro(call.tokens.clone());
            }
        } else if let Ok(arguments) =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            for argument in &arguments {
                self.visit_expr(argument);
            }
        }
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        let Some(init) = &local.init else { return };
        let name = name_of(&local.pat);
        match self.arithmetic(&init.expr) {
            Some(meaning) => self.scope.extend(name.map(|name| (name, Some(meaning)))),
            None => self.named(name, |walker| walker.visit_expr(&init.expr)),
        }
    }

    fn visit_expr(&mut self, expression: &'ast Expr) {
        match expression {
            Expr::ForLoop(it) => {
                self.repeat_over(&it.expr, name_of(&it.pat), |walker| walker.visit_block(&it.body))
            }
            Expr::While(syn::ExprWhile { body, .. }) | Expr::Loop(syn::ExprLoop { body, .. }) => {
                self.repeat(None, |walker, _| walker.visit_block(body));
            }
            Expr::If(it) => {
                self.visit_expr(&it.cond);
                self.branch(Some(&it.cond), |walker| walker.visit_block(&it.then_branch));
                if let Some((_, otherwise)) = &it.else_branch {
                    self.branch(None, |walker| walker.visit_expr(otherwise));
                }
            }
            Expr::Match(it) => {
                self.visit_expr(&it.expr);
                for arm in &it.arms {
                    self.branch(Some(&arm.pat), |walker| walker.visit_expr(&arm.body));
                }
            }
            Expr::Call(call) => {
                visit::visit_expr_call(self, call);
                let Expr::Path(function) = &*call.func else { return };
                let mut names = function.path.segments.iter().rev().map(|it| it.ident.to_string());
                let name = names.next().unwrap_or_default();
                let owner =
                    names.next().filter(|it| it.starts_with(char::is_uppercase) && it != "Self");
                self.call(&name, owner.as_deref(), &Vec::from_iter(&call.args));
            }
            Expr::MethodCall(call) => self.method_call(call),
            _ => visit::visit_expr(self, expression),
        }
    }
}

impl Walker<'_> {
    fn method_call(&mut self, call: &syn::ExprMethodCall) {
        self.visit_expr(&call.receiver);
        let name = call.method.to_string();
        let is_loop =
            ["map", "for_each", "flat_map", "filter_map", "fold"].contains(&name.as_str());
        for argument in &call.args {
            match argument {
                Expr::Closure(closure) if is_loop => {
                    let variable = closure.inputs.last().and_then(name_of);
                    self.repeat_over(&call.receiver, variable, |walker| {
                        walker.visit_expr(&closure.body)
                    });
                }
                // A solution that needs a large stack runs in a thread.
                Expr::Path(function) if name == "spawn" => {
                    if let Some(function) = function.path.get_ident() {
                        self.call(&function.to_string(), None, &[]);
                    }
                }
                _ => self.visit_expr(argument),
            }
        }
        self.call(&name, None, &Vec::from_iter(&call.args));
    }
}
