//! Walks through the body of a function: its `let`s, loops, branches, calls and macros.

use super::{Walker, variable_name};
use crate::guess::format::{Branch, Item};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Token};

/// The methods of an iterator that run a closure for each element, as a loop does.
const LOOPING_METHODS: [&str; 5] = ["map", "for_each", "flat_map", "filter_map", "fold"];

impl<'ast> Visit<'ast> for Walker<'_> {
    /// Skips the item, since a function inside another runs only when it is called.
    fn visit_item(&mut self, _item: &'ast syn::Item) {}

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let is_input = call.path.segments.last().is_some_and(|segment| {
            segment.ident == "input" || segment.ident == "input_interactive"
        });
        if is_input {
            if !self.has_given_up {
                self.read_input_macro(call.tokens.clone());
            }
            return;
        }
        // An argument of another macro may read too, as in `println!("{}", solve())`.
        let parser = Punctuated::<Expr, Token![,]>::parse_terminated;
        if let Ok(arguments) = call.parse_body_with(parser) {
            for argument in &arguments {
                self.visit_expr(argument);
            }
        }
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        let Some(init) = &local.init else { return };
        let name = variable_name(&local.pat);
        let value = self.arithmetic(&init.expr);
        if value.is_none() {
            self.read_into(name, |walker| walker.visit_expr(&init.expr));
        } else if let Some(name) = name {
            self.declare(name, value);
        }
    }

    fn visit_expr(&mut self, expression: &'ast Expr) {
        match expression {
            Expr::ForLoop(syn::ExprForLoop { pat, expr, body, .. }) => {
                self.walk_loop(expr, variable_name(pat), |walker| walker.visit_block(body));
            }
            Expr::While(syn::ExprWhile { body, .. }) | Expr::Loop(syn::ExprLoop { body, .. }) => {
                self.add_array(None, |walker, _| walker.visit_block(body));
            }
            Expr::If(syn::ExprIf { cond, then_branch, else_branch, .. }) => {
                self.visit_expr(cond);
                self.walk_branch(Some(cond), |walker| walker.visit_block(then_branch));
                if let Some((_, otherwise)) = else_branch {
                    self.walk_branch(None, |walker| walker.visit_expr(otherwise));
                }
            }
            Expr::Match(syn::ExprMatch { expr, arms, .. }) => {
                self.visit_expr(expr);
                for arm in arms {
                    self.walk_branch(Some(&arm.pat), |walker| walker.visit_expr(&arm.body));
                }
            }
            Expr::Call(call) => self.walk_function_call(call),
            Expr::MethodCall(call) => self.walk_method_call(call),
            _ => visit::visit_expr(self, expression),
        }
    }
}

impl Walker<'_> {
    /// Walks through a loop over `iterator`, whose elements are bound to `variable`.
    fn walk_loop(
        &mut self,
        iterator: &Expr,
        variable: Option<String>,
        walk_body: impl FnOnce(&mut Self),
    ) {
        let range = self.loop_range(iterator);
        let length = range.as_ref().map(|range| range.length.clone());
        self.add_array(length, |walker, index| {
            if let Some(name) = variable {
                // The index counts from 1, so in `for k in 0..n` the variable is `i - 1`.
                walker.declare(name, range.map(|range| index + range.start - 1));
            }
            walk_body(walker);
        });
    }

    /// Walks through one branch of an `if` or a `match`, and records what it reads. The samples show
    /// which kinds of query there are. A branch only gives names and types to their values.
    fn walk_branch(&mut self, condition: Option<&dyn ToTokens>, walk_body: impl FnOnce(&mut Self)) {
        let items_before = self.format.items.len();
        let variables_before = self.variables.len();
        let branches_before = self.branches.len();
        walk_body(self);
        self.variables.truncate(variables_before);

        // An `else if` has recorded its own branches already.
        let has_inner_branches = self.branches.len() != branches_before;
        if self.format.items.len() > items_before && !has_inner_branches {
            let new_items = &self.format.items[items_before..];
            self.branches.push(Branch {
                first_token: condition.and_then(|tokens| first_literal(tokens.to_token_stream())),
                values: new_items.iter().filter_map(Item::as_value).cloned().collect(),
            });
        }
    }

    fn walk_function_call(&mut self, call: &syn::ExprCall) {
        visit::visit_expr_call(self, call);
        let Expr::Path(function) = &*call.func else { return };
        // In `Case::read()`, the name is `read` and the owner is `Case`. A module is no owner.
        let mut segments =
            function.path.segments.iter().rev().map(|segment| segment.ident.to_string());
        let name = segments.next().unwrap_or_default();
        let owner = segments
            .next()
            .filter(|owner| owner.starts_with(char::is_uppercase) && owner != "Self");
        self.follow_call(&name, owner.as_deref(), &Vec::from_iter(&call.args));
    }

    fn walk_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.visit_expr(&call.receiver);
        let name = call.method.to_string();
        for argument in &call.args {
            match argument {
                Expr::Closure(closure) if LOOPING_METHODS.contains(&name.as_str()) => {
                    let variable = closure.inputs.last().and_then(variable_name);
                    self.walk_loop(&call.receiver, variable, |walker| {
                        walker.visit_expr(&closure.body)
                    });
                }
                // A solution that needs a large stack runs in a thread: `Builder::new().spawn(run)`.
                Expr::Path(function) if name == "spawn" => {
                    if let Some(function) = function.path.get_ident() {
                        self.follow_call(&function.to_string(), None, &[]);
                    }
                }
                _ => self.visit_expr(argument),
            }
        }
        self.follow_call(&name, None, &Vec::from_iter(&call.args));
    }
}

/// The `1` of `kind == 1`, or the `add` of `"add"`.
fn first_literal(condition: TokenStream) -> Option<String> {
    let literal = condition.into_iter().find(|token| matches!(token, TokenTree::Literal(_)))?;
    Some(literal.to_string().trim_matches(['"', '\'']).to_owned())
}
