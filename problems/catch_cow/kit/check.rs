//! Replays a route. Any legal one is right if it is as short as the answer's.

use crate::read;
use anyhow::{anyhow, ensure, Context, Result};
use frontier_judge::kit::Wrong;
use itertools::Itertools;

pub fn route(input: &str, output: &str, answer: &str) -> Result<()> {
    let (farmer, cow) = read::route_pair(&mut input.into())?;
    let fewest = replay(farmer, cow, answer).context("the answer file is wrong")?;
    let steps = replay(farmer, cow, output).map_err(|fault| Wrong(fault.to_string()))?;
    ensure!(steps <= fewest, Wrong(format!("{steps} steps, where {fewest} are enough")));
    ensure!(steps == fewest, "the answer file has {fewest} steps, but {steps} are enough");
    Ok(())
}

/// The number of steps in a printed route, if it is legal.
fn replay(farmer: u64, cow: u64, printed: &str) -> Result<usize> {
    let lines = printed.trim_end().lines().collect_tuple();
    let (steps, route) = lines.context("expected two lines: the steps, then the route")?;
    let steps: usize = steps.trim().parse().context("the first line is not a number")?;
    let position = |word: &str| word.parse().map_err(|_| anyhow!("{word:.40} is no position"));
    let route: Vec<u64> = route.split_whitespace().map(position).try_collect()?;

    ensure!(route.first() == Some(&farmer), "the route does not start at {farmer}");
    ensure!(route.last() == Some(&cow), "the route does not end at {cow}");
    ensure!(route.len() - 1 == steps, "the route has {} steps, not {steps}", route.len() - 1);
    let highest = farmer.max(cow + 1);
    for (&from, &to) in route.iter().tuple_windows() {
        ensure!(to <= highest, "position {to} is above {highest}");
        ensure!(from.abs_diff(to) == 1 || to == 2 * from, "no step leads from {from} to {to}");
    }
    Ok(steps)
}
