//! Tries all 665,280 ways to fill the inner hexagon. The tips then follow by algebra: they form two
//! triangles, and the sums of a triangle's three pairs of tips give each tip.

use crate::read;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::array::from_fn;
use std::sync::OnceLock;

type Star = [u32; 12];

/// The inner cells, clockwise. Tip i stands between inner cells i and i + 1.
const INNER: [usize; 6] = [2, 3, 6, 9, 8, 5];
const TIPS: [usize; 6] = [0, 4, 10, 11, 7, 1];

pub fn fill(text: &str) -> Result<String> {
    let puzzle = read::puzzle(&mut text.into())?;
    let stars = stars_keeping(&puzzle.givens);
    let lines = match puzzle.asked {
        Some(cell) => {
            let values = (1..=12).filter(|&value| stars.iter().any(|star| star[cell] == value));
            values.map(|value| format!("{value}\n")).join("")
        }
        None => stars.iter().map(|star| star.iter().join(" ") + "\n").collect(),
    };
    Ok(if lines.is_empty() { "no solution\n".into() } else { lines })
}

pub fn picture(text: &str) -> Result<String> {
    let stars = stars_keeping(&read::picture(&mut text.into())?);
    Ok(stars.iter().min().map_or("no solution\n".into(), draw))
}

pub fn hexagram(text: &str) -> Result<String> {
    let sets = crate::all_sets(text)?;
    ensure!(sets.len() <= 100, "too many sets for the brute force");
    Ok(sets.iter().map(|numbers| format!("{}\n", count_shapes(numbers))).join(""))
}

/// Draws 0 as an empty cell.
pub fn draw(star: &Star) -> String {
    let blank = "....?....\n.?.?.?.?.\n..?...?..\n.?.?.?.?.\n....?....\n".to_owned();
    let mark = |value: u32| &"xABCDEFGHIJKL"[value as usize..][..1];
    star.iter().fold(blank, |picture, &value| picture.replacen('?', mark(value), 1))
}

pub fn classic_stars() -> &'static [Star] {
    static STARS: OnceLock<Vec<Star>> = OnceLock::new();
    STARS.get_or_init(|| stars(&from_fn(|i| i as u32 + 1)))
}

pub fn stars_keeping(givens: &Star) -> Vec<Star> {
    let keeps = |star: &Star| (0..12).all(|cell| [0, star[cell]].contains(&givens[cell]));
    classic_stars().iter().copied().filter(keeps).collect()
}

/// Counts the stars that are turned to start their hexagon at its least number, and flipped to go on
/// with the lesser of its neighbours.
pub fn count_shapes(numbers: &[u32; 12]) -> usize {
    let hexagons = stars(numbers).into_iter().map(|star| INNER.map(|cell| star[cell]));
    hexagons.filter(|ring| ring.iter().min() == Some(&ring[0]) && ring[1] < ring[5]).count()
}

fn stars(numbers: &[u32; 12]) -> Vec<Star> {
    let line_sum = numbers.iter().sum::<u32>() / 3;
    let orders = (0..6).permutations(6).collect_vec();
    let hexagons = numbers
        .iter()
        .copied()
        .array_combinations::<6>()
        .flat_map(|six| orders.iter().map(move |order| from_fn(|i| six[order[i]])));
    let uses_every_number = |star: &Star| numbers.iter().all(|number| star.contains(number));
    let stars = hexagons.filter_map(|hexagon| with_tips(&hexagon, line_sum));
    stars.filter(uses_every_number).filter(is_magic).sorted().collect()
}

fn with_tips(hexagon: &[u32; 6], line_sum: u32) -> Option<Star> {
    // The line along side i of the hexagon ends in tips i - 1 and i + 1.
    let ends = |side: usize| line_sum.checked_sub(hexagon[side % 6] + hexagon[(side + 1) % 6]);
    let mut star = [0; 12];
    for i in 0..6 {
        star[INNER[i]] = hexagon[i];
        star[TIPS[i]] = (ends(i + 1)? + ends(i + 5)?).checked_sub(ends(i + 3)?)? / 2;
    }
    Some(star)
}

fn is_magic(star: &Star) -> bool {
    let lines =
        [[0, 2, 5, 7], [0, 3, 6, 10], [7, 8, 9, 10], [1, 2, 3, 4], [1, 5, 8, 11], [4, 6, 9, 11]];
    lines.iter().map(|line| line.iter().map(|&cell| star[cell]).sum::<u32>()).all_equal()
}
