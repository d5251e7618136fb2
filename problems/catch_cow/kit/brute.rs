//! Breadth-first search along the number line, with room to overshoot far past the cow.

use crate::{all_pairs, read};
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::collections::VecDeque;

pub fn steps(text: &str) -> Result<String> {
    answer_each(&all_pairs(text, |input, each| read::pairs(input, each))?)
}

pub fn counted(text: &str) -> Result<String> {
    answer_each(&all_pairs(text, |input, each| read::counted_pairs(input, each))?)
}

pub fn route(text: &str) -> Result<String> {
    let (farmer, cow) = read::route_pair(&mut text.into())?;
    let route = search(farmer, cow, farmer.max(cow + 1))?;
    Ok(format!("{}\n{}\n", route.len() - 1, route.iter().join(" ")))
}

pub fn fewest_steps(farmer: u64, cow: u64) -> Result<u64> {
    Ok(search(farmer, cow, 2 * farmer.max(cow) + 2)?.len() as u64 - 1)
}

fn answer_each(pairs: &[(u64, u64)]) -> Result<String> {
    pairs.iter().map(|&(farmer, cow)| Ok(format!("{}\n", fewest_steps(farmer, cow)?))).collect()
}

fn search(farmer: u64, cow: u64, highest: u64) -> Result<Vec<u64>> {
    ensure!(highest <= 30_000_000, "too far for the brute force");
    let mut came_from = vec![None; highest as usize + 1];
    came_from[farmer as usize] = Some(farmer);
    let mut queue = VecDeque::from([farmer]);
    while let Some(here) = queue.pop_front() {
        for next in [here.saturating_sub(1), here + 1, here * 2] {
            if let Some(unvisited @ None) = came_from.get_mut(next as usize) {
                *unvisited = Some(here);
                queue.push_back(next);
            }
        }
    }
    let earlier = |&here: &u64| came_from[here as usize].filter(|_| here != farmer);
    let mut route = std::iter::successors(Some(cow), earlier).collect_vec();
    route.reverse();
    Ok(route)
}
