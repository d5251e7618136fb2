//! Finds a format in a solution, by following `main` through its loops and calls to each `input!`.
//!
//! A loop that reads something becomes an array, and an `if` or a `match` that reads something within
//! a loop becomes a query. Nothing here has to be certain, since a format is taken only if it reads
//! every sample.
//!
//! This file has the [`Walker`], which builds the format. These modules read the Rust for it:
//!
//! | module | reads |
//! |---|---|
//! | [`definitions`] | the functions, types and constants of the file |
//! | [`statements`] | the body of a function |
//! | [`input_macro`] | the arguments of an `input!` |
//! | [`arithmetic`] | the length of an array, or the range of a loop |

mod arithmetic;
mod definitions;
mod input_macro;
mod statements;

use super::format::{Array, Branch, DeclaredType, Format, Item, MAX_SLOTS, Value};
use crate::spec::Expression;
use definitions::{Definitions, Function};
use std::collections::HashSet;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{Expr, FnArg, Pat};

/// How many calls and types are followed in all.
const MAX_WORK: usize = 20_000;
/// How deep calls and types are followed.
const MAX_DEPTH: usize = 30;
/// Where the source does not show a length, as for a `while` loop, each of this many numbers before
/// it is tried.
const FALLBACK_COUNTS_TRIED: usize = 4;

/// The formats that the source may have, the likeliest first. A format may cover only the start of
/// the input.
pub fn formats(source: &str) -> Vec<Format> {
    let Ok(file) = syn::parse_file(source) else { return Vec::new() };
    let definitions = Definitions::of(&file);
    let mut formats = Vec::new();
    for fallback_count in 0..FALLBACK_COUNTS_TRIED {
        let mut walker = Walker::new(&definitions, fallback_count);
        walker.follow_call("main", None, &[]);
        if !walker.format.items.is_empty() {
            formats.push(walker.format);
        }
        if !walker.has_used_fallback {
            break;
        }
    }
    formats
}

/// Walks through a solution in the order in which it runs, and adds what it reads to a format.
struct Walker<'a> {
    definitions: &'a Definitions<'a>,
    /// While a loop is being walked, the items are only those of the innermost loop.
    format: Format,
    /// The solution's variables that are in scope. A later one shadows an earlier one.
    variables: Vec<Variable>,
    /// The numbers that have been read, except those within a loop that has ended.
    numbers: Vec<Expression>,
    /// Which of `numbers` stands in for a length that the source does not show. 0 is the last.
    fallback_count: usize,
    has_used_fallback: bool,
    /// What the innermost loop reads under an `if` or a `match`.
    branches: Vec<Branch>,
    /// Set when something cannot be followed. No more values are added after that, so the format is at
    /// most the start of the input.
    has_given_up: bool,
    /// The names of the functions and types that are being followed.
    stack: Vec<String>,
    /// The functions that are known to read nothing, so that they are not followed again.
    functions_without_input: HashSet<String>,
    work: usize,
}

struct Variable {
    name: String,
    /// The variable as arithmetic on the input's values, if it is known to be that. A word or an
    /// array stands for its length.
    value: Option<Expression>,
}

impl<'a> Walker<'a> {
    fn new(definitions: &'a Definitions<'a>, fallback_count: usize) -> Self {
        let mut walker = Self {
            definitions,
            format: Format::default(),
            variables: Vec::new(),
            numbers: Vec::new(),
            fallback_count,
            has_used_fallback: false,
            branches: Vec::new(),
            has_given_up: false,
            stack: Vec::new(),
            functions_without_input: HashSet::new(),
            work: 0,
        };
        for (name, expression) in &definitions.constants {
            walker.declare(name.clone(), walker.arithmetic(expression));
        }
        walker
    }

    fn declare(&mut self, name: String, value: Option<Expression>) {
        self.variables.push(Variable { name, value });
    }

    /// Counts one call or type as followed, and returns whether the walk may go on.
    fn spend_work(&mut self) -> bool {
        self.work += 1;
        !self.has_given_up && self.work < MAX_WORK && self.format.slot_count < MAX_SLOTS
    }

    /// Adds a value to the format, and returns the expression that refers to it.
    fn add_value(&mut self, declared_type: DeclaredType) -> Expression {
        let value = self.format.new_value(declared_type);
        let reference = Expression::Name(value.slot);
        self.format.items.push(Item::Value(value));
        if declared_type == DeclaredType::Number {
            self.numbers.push(reference.clone());
        }
        reference
    }

    /// Runs `walk` within the function or the type called `name`, unless that would be recursion.
    fn enter(&mut self, name: &str, walk: impl FnOnce(&mut Self)) {
        if self.stack.len() < MAX_DEPTH && !self.stack.iter().any(|outer| outer == name) {
            self.stack.push(name.to_owned());
            walk(self);
            self.stack.pop();
        }
    }

    /// Follows the first function called `name` that reads something, and returns whether there was
    /// one. With an `owner`, only the functions of that type are tried.
    fn follow_call(&mut self, name: &str, owner: Option<&str>, arguments: &[&Expr]) -> bool {
        let items_before = self.format.items.len();
        for function in self.definitions.functions.get(name).into_iter().flatten() {
            if owner.is_some() && owner != function.owner.as_deref() {
                continue;
            }
            let path = format!("{}::{name}", function.owner.as_deref().unwrap_or_default());
            if self.functions_without_input.contains(&path) || !self.spend_work() {
                continue;
            }
            let variables_before = self.variables.len();
            self.declare_parameters(function, arguments);
            self.enter(&path, |walker| walker.visit_block(function.body));
            if self.format.items.len() > items_before {
                // The function's variables stay in scope, since they usually come back as fields of
                // its result: `case.n` is then the `n` that it has read.
                return true;
            }
            self.variables.truncate(variables_before);
            self.functions_without_input.insert(path);
        }
        false
    }

    fn declare_parameters(&mut self, function: &Function, arguments: &[&Expr]) {
        // All the arguments are worked out first, since a parameter may shadow a name in one of them.
        let values: Vec<_> = arguments.iter().map(|argument| self.arithmetic(argument)).collect();
        let parameters = function.signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(parameter) => Some(parameter),
            FnArg::Receiver(_) => None,
        });
        for (parameter, value) in parameters.zip(values) {
            if let Some(name) = variable_name(&parameter.pat) {
                self.declare(name, value);
            }
        }
    }

    /// Adds an array whose element is what `walk_body` reads, if that is anything. `walk_body` is
    /// given the array's index, which counts from 1. `length` is `None` if the source does not show it.
    fn add_array(
        &mut self,
        length: Option<Expression>,
        walk_body: impl FnOnce(&mut Self, Expression),
    ) {
        let outer_items = std::mem::take(&mut self.format.items);
        let outer_branches = std::mem::take(&mut self.branches);
        let variables_before = self.variables.len();
        let numbers_before = self.numbers.len();
        let index = self.format.new_slot();
        walk_body(self, Expression::Name(index));
        self.variables.truncate(variables_before);
        self.numbers.truncate(numbers_before);
        let mut body = std::mem::replace(&mut self.format.items, outer_items);
        let branches = std::mem::replace(&mut self.branches, outer_branches);

        if !branches.is_empty() {
            let branches = with_shared_values(branches, &body);
            body = vec![Item::UnresolvedQuery(self.format.new_slot(), branches)];
        }
        if body.is_empty() {
            // The loop reads nothing, so its slots are given back.
            self.format.slot_count = index;
            return;
        }
        match length.or_else(|| self.fallback_length()) {
            Some(length) => {
                self.format.items.push(Item::Array(Array { index, name: None, length, body }));
            }
            None => self.has_given_up = true,
        }
    }

    fn fallback_length(&mut self) -> Option<Expression> {
        self.has_used_fallback = true;
        self.numbers.iter().rev().nth(self.fallback_count).cloned()
    }

    /// Runs `read`, gives `name` to the value or the array that it adds, and declares a variable of
    /// that name for later lengths to use.
    fn read_into(&mut self, name: Option<String>, read: impl FnOnce(&mut Self)) {
        let items_before = self.format.items.len();
        read(self);
        let Some(name) = name else { return };
        let variable_value = match &mut self.format.items[items_before..] {
            [Item::Value(value)] => {
                value.name = Some(name.clone());
                // `Usize1` subtracts 1 from what it reads.
                let offset: i128 =
                    if value.declared_type == DeclaredType::Position { 1 } else { 0 };
                Some(Expression::Name(value.slot) - offset)
            }
            [.., Item::Array(array)] if array.name.is_none() => {
                array.name = Some(name.clone());
                Some(array.length.clone())
            }
            _ => None,
        };
        self.declare(name, variable_value);
    }
}

/// Completes the branches of a loop whose whole body reads `body`.
///
/// What is read between the query's first token and the branches belongs to every branch. In
/// `input!(t, x); if t == 1 { input!(y) }`, kind 1 has x and y. One more branch is added for the kinds
/// that read nothing of their own, and here that has x alone.
fn with_shared_values(mut branches: Vec<Branch>, body: &[Item]) -> Vec<Branch> {
    let is_in_branch = |value: &Value| {
        branches.iter().flat_map(|branch| &branch.values).any(|other| other.slot == value.slot)
    };
    let after_first_token = body.iter().filter_map(Item::as_value).skip(1);
    let shared: Vec<_> =
        after_first_token.take_while(|value| !is_in_branch(value)).cloned().collect();

    branches.push(Branch { first_token: None, values: Vec::new() });
    for branch in &mut branches {
        branch.values.splice(..0, shared.clone());
    }
    branches
}

/// The variable that a pattern binds, if it is a single one: `n` for `mut n: usize`.
fn variable_name(pattern: &Pat) -> Option<String> {
    match pattern {
        Pat::Ident(binding) => Some(binding.ident.unraw().to_string()),
        Pat::Type(typed) => variable_name(&typed.pat),
        _ => None,
    }
}
