//! Tests of the checks that compile a pruned program: the comparison with the unpruned one, and
//! the search for functions that can be emptied.

use super::{TestCrates, print};
use crate::bundle::Compiler;
use crate::bundle::items::ItemSet;
use crate::bundle::mark::{UnreachedBodies, unpruned_items};
use crate::bundle::oracle::Oracle;
use crate::bundle::prune::Pruner;
use crate::bundle::reach::CrateReader;
use crate::bundle::resolve::Resolver;
use std::path::Path;

fn rustc() -> Compiler {
    Compiler::of_cargo(Path::new(".")).unwrap()
}

#[test]
fn only_dead_code_can_be_dropped_without_changing_the_compiled_program() {
    let solution = "use lib::*;
        fn main() { let out = Out(vec![]); match out.len() { WALL => println!(), _ => {} } }";
    // `drop` depends on its line in three ways: `line!`, `dbg!` and the panic of a bounds check.
    // All three change when a line above is dropped, which must not count as a difference.
    let library = "pub struct Out(pub Vec<u8>);
        impl Out {
            pub fn dead(&self) {}
            pub fn len(&self) -> usize { 9 }
        }
        impl std::ops::Deref for Out { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
        pub const WALL: usize = 1;
        impl Drop for Out { fn drop(&mut self) { println!(\"{}\", std::line!()); dbg!(self.0[0]); } }";
    let (sources, kept) = TestCrates::new(solution, library).reached().unwrap();
    let oracle = Oracle { rustc: &rustc(), arguments: Vec::new(), edition: 2021 };
    let resolver = Resolver::new(&sources);
    // Compiles the unpruned program without the items whose text begins with `start`.
    let code_without = |start: &str| {
        let mut items = unpruned_items(&resolver, &kept, UnreachedBodies::Kept, &ItemSet::new());
        items.retain(|&id| {
            let range = sources[id].range.clone();
            !range.is_some_and(|range| sources.text_of(id)[range].starts_with(start))
        });
        oracle.compile(&print(&sources, &items, &[]), &[]).unwrap().code.expect(start)
    };
    let whole = code_without("nothing");
    let dropped_items = ["pub fn dead", "pub fn len", "impl Drop", "pub const WALL"];
    assert_eq!(
        dropped_items.map(|start| code_without(start).is_same_program(&whole)),
        [true, false, false, false]
    );
}

#[test]
fn no_function_is_emptied_that_another_compiler_may_call() {
    let library = r#"
        #[derive(PartialEq, PartialOrd)]
        pub struct F(pub f64);
        impl Eq for F {}
        impl Ord for F { fn cmp(&self, other: &F) -> std::cmp::Ordering { self.key().total_cmp(&other.0) } }
        trait Key { fn key(&self) -> f64; fn idle(&self) -> f64; }
        macro_rules! keyed { ($name:ident) => { impl Key for F {
            fn $name(&self) -> f64 { self.0 + 111.0 }
            fn idle(&self) -> f64 { 222.0 }
        } } }
        keyed!(key);"#;
    let mut crates =
        TestCrates::new("fn main() { let _ = lib::F(1.0).max(lib::F(2.0)); }", library);
    crates.target.size_limit = 0;
    let pruner = Pruner {
        reader: CrateReader::new(crates.settler(crates.graph.solution), &crates).unwrap(),
        oracle: Oracle { rustc: &rustc(), arguments: Vec::new(), edition: 2021 },
        target: &crates.target,
        title: "test",
        is_compact: true,
        on_draft: &|_| {},
    };
    let pruned = pruner.prune().unwrap();
    let has = |code| pruned.text.contains(code);
    assert!(has("total_cmp") && has("111.0") && !has("222.0"), "{}", &*pruned.text);
    assert_eq!(pruned.emptied, 1);
}
