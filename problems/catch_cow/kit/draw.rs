//! The solver's hops along the number line.

use crate::read;
use crate::solve::Plan;
use anyhow::Result;
use frontier_judge::kit::picture::{Figure, Ink, Picture};
use itertools::Itertools;

const PAGE_PIXELS: f64 = 720.0;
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
    // A long route is cut into stretches that fit the page.
    let hops = (PAGE_PIXELS / spacing_for(cow.max(farmer))) as usize - 1;
    let starts = (0..stops.len().max(2) - 1).step_by(hops);
    let stretches = starts.map(|start| &stops[start..stops.len().min(start + hops + 1)]);
    let figures =
        stretches.map(|stretch| figure(stretch, [(farmer, "N"), (cow, "K")])).collect_vec();
    let steps = Plan::best(farmer, cow).steps();
    let heading =
        format!("{steps} step{} from N = {farmer} to K = {cow}", if steps == 1 { "" } else { "s" });
    Picture::new(heading).with(figures)
}

fn figure(stops: &[u64], ends: [(u64, &str); 2]) -> Figure {
    let visited = stops.iter().copied().sorted().collect_vec();
    let line = visited[0]..=visited[visited.len() - 1];
    let is_to_scale =
        (line.end() - line.start() + 1) as f64 * spacing_for(*line.end()) <= PAGE_PIXELS;
    let marks = if is_to_scale { line.collect() } else { visited };
    let ends = ends.into_iter().filter(|(position, _)| stops.contains(position)).collect_vec();

    let mut figure = in_svg(stops, &marks, &ends);
    put_in_terminal(&mut figure, stops, &marks, &ends);
    figure.captioned(if is_to_scale { "" } else { "not to scale" })
}

/// The pixels from one mark to the next, for labels up to `highest`.
fn spacing_for(highest: u64) -> f64 {
    (8.0 * highest.to_string().len() as f64 + 10.0).max(44.0)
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

fn in_svg(stops: &[u64], marks: &[u64], ends: &[(u64, &str)]) -> Figure {
    let longest_label = stops
        .iter()
        .tuple_windows()
        .map(|(&from, &to)| operation(from, to, stops).chars().count())
        .max();
    let spacing = spacing_for(marks[marks.len() - 1]);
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
        let (level, rise) = if from < to {
            (axis - radius - 2.0, (x(to) - x(from)).sqrt().min(17.0) * 3.0 - 8.0)
        } else {
            (axis + 30.0, -12.0)
        };
        figure.arrow((x(from), level), (x(to), level), rise, Ink::Found);
        figure.label(
            ((x(from) + x(to)) / 2.0, level - rise - rise.signum() * 11.0),
            &operation(from, to, stops),
            12.0,
            Ink::Plain,
        );
        figure.disc((x(to), axis), 4.0, Ink::Found);
    }
    for &(position, name) in ends {
        figure.disc((x(position), axis), radius, Ink::Given);
        figure.label((x(position), axis), name, 12.0, Ink::Given);
    }
    figure
}

/// A line for each hop, above the number line.
fn put_in_terminal(figure: &mut Figure, stops: &[u64], marks: &[u64], ends: &[(u64, &str)]) {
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
    for &(position, name) in ends {
        figure.put((axis, column(position)), name, Ink::Given);
    }
}
