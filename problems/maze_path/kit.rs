//! What `judge` needs of `maze_path` besides the solution: inputs, slow answers and pictures.

#[path = "kit/brute.rs"]
mod brute;
#[path = "kit/check.rs"]
mod check;
#[path = "kit/draw.rs"]
mod draw;
#[path = "kit/generate.rs"]
mod generate;
#[cfg(test)]
#[path = "../lib/mangle.rs"]
mod mangle;
#[path = "kit/maze.rs"]
mod maze;
mod read;
#[allow(dead_code)] // Pictures need only a part of it.
mod solve;
#[cfg(test)]
#[path = "kit/tests.rs"]
mod tests;

use frontier_judge::kit::Kit;

fn main() -> std::process::ExitCode {
    Kit::new()
        .draw(|text| draw::shortest(text, read::corners))
        .mode("path")
        .generator(generate::corners)
        .brute(brute::path)
        .mode("length")
        .generator(generate::corners)
        .brute(brute::length)
        .mode("dfs")
        .generator(generate::corners)
        .brute(brute::dfs)
        .draw(draw::depth_first)
        .mode("labyrinth")
        .generator(generate::labyrinth)
        .brute(brute::labyrinth)
        .draw(|text| draw::shortest(text, read::labyrinth))
        .checker(check::labyrinth)
        .mode("start-goal")
        .generator(generate::start_goal)
        .brute(brute::start_goal)
        .draw(|text| draw::shortest(text, read::start_goal))
        .run()
}
