//! The solver's hops along the number line.

use crate::read;
use crate::solve::Plan;
use anyhow::Result;
use frontier_judge::kit::picture::{Figure, Ink, Picture};
use itertools::Itertools;

/// A stretch of the line up to this long shows every position. A longer one shows those visited.
const MAX_TO_SCALE: u64 = 24;
/// More single steps than this in a row are drawn as one hop.
const MAX_SINGLE_STEPS: u64 = 4;
/// No route has more steps than this after its opening walk.
const MAX_STEPS_AFTER_WALK: u64 = 130;
const TERMINAL_COLUMNS: usize = 48;

pub fn steps(text: &str) -> Result<Picture> {
    Ok(Picture::of_cases(&crate::all_pairs(text, |input, each| read::pairs(input, each))?, picture))
}

pub fn counted(text: &str) -> Result<Picture> {
    Ok(Picture::of_cases(
        &crate::all_pairs(text, |input, each| read::counted_pairs(input, each))?,
        picture,
    ))
}

pub fn route(text: &str) -> Result<Picture> {
    Ok(picture(&read::route_pair(&mut text.into())?))
}

fn picture(&(farmer, cow): &(u64, u64)) -> Picture {
    let stops = stops(farmer, cow);
    let (lowest, highest) =
        stops.iter().fold((farmer, farmer), |(low, high), &stop| (low.min(stop), high.max(stop)));
    let is_to_scale = highest - lowest <= MAX_TO_SCALE;
    let marks = if is_to_scale {
        (lowest..=highest).collect_vec()
    } else {
        stops.iter().copied().sorted().collect()
    };

    let mut figure = in_svg(&stops, &marks);
    put_in_terminal(&mut figure, &stops, &marks);
    let steps = Plan::best(farmer, cow).steps();
    let heading =
        format!("{steps} step{} from N = {farmer} to K = {cow}", if steps == 1 { "" } else { "s" });
    Picture::new(heading).with([figure.captioned(if is_to_scale { "" } else { "not to scale" })])
}

/// The positions visited, less those within a long opening walk.
fn stops(farmer: u64, cow: u64) -> Vec<u64> {
    let plan = Plan::best(farmer, cow);
    let skipped = plan.steps().saturating_sub(MAX_STEPS_AFTER_WALK);
    let start =
        if plan.positions().nth(1) < Some(farmer) { farmer - skipped } else { farmer + skipped };
    let mut stops = Plan::best(start, cow).positions().collect_vec();
    let walked =
        stops.iter().tuple_windows().take_while(|(from, to)| from.abs_diff(**to) == 1).count();
    if skipped + walked as u64 > MAX_SINGLE_STEPS {
        stops.splice(..walked, [farmer]);
    }
    stops
}

/// What a hop does. Only the first can be a walk.
fn operation(from: u64, to: u64, stops: &[u64]) -> String {
    let is_walk = from == stops[0] && Plan::best(from, to).steps() > 1;
    match (if to < from { "−1" } else { "+1" }, from.abs_diff(to)) {
        (step, length) if is_walk => format!("{step}, {length} times"),
        (step, 1) => step.into(),
        _ => "×2".into(),
    }
}

fn in_svg(stops: &[u64], marks: &[u64]) -> Figure {
    let longest_label = stops
        .iter()
        .tuple_windows()
        .map(|(&from, &to)| operation(from, to, stops).chars().count())
        .max();
    let spacing = (8.0 * marks[marks.len() - 1].to_string().len() as f64 + 10.0).max(44.0);
    let margin = (spacing / 2.0).max(3.0 * longest_label.unwrap_or(0) as f64);
    let (width, axis, radius) = (2.0 * margin + spacing * (marks.len() - 1) as f64, 76.0, 9.0);
    let x = |position| margin + spacing * marks.partition_point(|&mark| mark < position) as f64;

    let has_step_back = stops.iter().tuple_windows().any(|(from, to)| to < from);
    let mut figure = Figure::new(width, axis + if has_step_back { 62.0 } else { 30.0 });
    figure.lines(&[(0.0, axis), (width, axis)], Ink::Faint);
    for &mark in marks {
        figure.lines(&[(x(mark), axis - 4.0), (x(mark), axis + 4.0)], Ink::Faint);
        figure.label((x(mark), axis + 20.0), &mark.to_string(), 13.0, Ink::Plain);
    }
    for (&from, &to) in stops.iter().tuple_windows() {
        // Hops back go below the numbers, so that none crosses a hop forward.
        let (ends, rise) = if from < to {
            (axis - radius - 2.0, (x(to) - x(from)).sqrt().min(17.0) * 3.0 - 8.0)
        } else {
            (axis + 30.0, -12.0)
        };
        figure.arrow((x(from), ends), (x(to), ends), rise, Ink::Found);
        figure.label(
            ((x(from) + x(to)) / 2.0, ends - rise - rise.signum() * 11.0),
            &operation(from, to, stops),
            12.0,
            Ink::Plain,
        );
        figure.disc((x(to), axis), 4.0, Ink::Found);
    }
    for (position, name) in [(stops[0], "N"), (stops[stops.len() - 1], "K")] {
        figure.disc((x(position), axis), radius, Ink::Given);
        figure.label((x(position), axis), name, 12.0, Ink::Given);
    }
    figure
}

/// A line for each hop, above the number line.
fn put_in_terminal(figure: &mut Figure, stops: &[u64], marks: &[u64]) {
    let spacing = (TERMINAL_COLUMNS / marks.len()).clamp(1, 4);
    let column = |position| spacing * marks.partition_point(|&mark| mark < position);
    let (axis, end) = (stops.len() - 1, spacing * (marks.len() - 1));
    for (row, (&from, &to)) in stops.iter().tuple_windows().enumerate() {
        let shaft = "─".repeat(column(from).abs_diff(column(to)) - 1);
        let arrow = if from < to { format!("●{shaft}▶") } else { format!("◀{shaft}●") };
        figure.put((row, column(from.min(to))), &arrow, Ink::Found);
        figure.put((row, end + 3), &format!("{} → {to}", operation(from, to, stops)), Ink::Plain);
    }
    figure.put((axis, 0), &"─".repeat(end), Ink::Faint);
    let mut free = 0;
    for &mark in marks {
        figure.put((axis, column(mark)), "┬", Ink::Faint);
        if column(mark) >= free {
            figure.put((axis + 1, column(mark)), &mark.to_string(), Ink::Plain);
            free = column(mark) + mark.to_string().len() + 1;
        }
    }
    figure.put((axis, column(stops[0])), "N", Ink::Given);
    figure.put((axis, column(stops[axis])), "K", Ink::Given);
}
