//! Generators, brute force and checker for `maze_path`.

#[path = "kit/brute.rs"]
mod brute;
#[path = "kit/check.rs"]
mod check;
#[path = "kit/generate.rs"]
mod generate;
#[cfg(test)]
#[path = "../lib/mangle.rs"]
mod mangle;
#[path = "kit/maze.rs"]
mod maze;
mod read;
#[cfg(test)]
mod solve;
#[cfg(test)]
#[path = "kit/tests.rs"]
mod tests;

use frontier_judge::kit::Kit;

fn main() -> std::process::ExitCode {
    Kit::new()
        .mode("path")
        .generator(generate::corners)
        .brute(brute::path)
        .mode("length")
        .generator(generate::corners)
        .brute(brute::length)
        .mode("dfs")
        .generator(generate::corners)
        .brute(brute::dfs)
        .mode("labyrinth")
        .generator(generate::labyrinth)
        .brute(brute::labyrinth)
        .checker(check::labyrinth)
        .mode("start-goal")
        .generator(generate::start_goal)
        .brute(brute::start_goal)
        .run()
}
