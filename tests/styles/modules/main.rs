mod graph;
#[path = "misc/show.rs"]
mod output;
mod util;

#[cfg(test)]
mod missing_tests;

fn main() {
    let degrees = graph::Graph::read().degrees();
    output::line(&degrees);
    println!("{}", util::boxed(util::numbers::largest(&degrees)));
}
