//! Smaller versions of an input whose format is unknown.
//!
//! Most are invalid, and the brute force refuses those. To give valid ones a chance, each cut is
//! also tried with a number above it lowered to match, in case that number counts what was cut.

use crate::spec::Tester;
use std::iter::{once, successors};
use std::ops::Range;

/// Lines of words.
type Words<'a> = Vec<Vec<&'a str>>;
/// A line, and a word of it.
type Position = (usize, usize);

/// Counts are looked for among this many numbers at the start, and as many just above a cut.
const COUNTS_TRIED: usize = 3;

/// Starts again from the boldest cut whenever one still fails.
pub fn shrink(input: &[u8], tester: &mut dyn Tester) {
    let mut smallest = String::from_utf8_lossy(input).into_owned();
    while let Some(smaller) = first_failing_cut(&smallest, tester) {
        smallest = smaller;
    }
}

fn first_failing_cut(text: &str, tester: &mut dyn Tester) -> Option<String> {
    for cut in candidates(&words(text)) {
        if tester.is_done() {
            break;
        }
        if !cut.trim().is_empty() && tester.still_fails(cut.as_bytes()) {
            return Some(cut);
        }
    }
    None
}

fn words(text: &str) -> Words<'_> {
    text.lines().map(|line| line.split_whitespace().collect()).collect()
}

/// Boldest first. Each has fewer characters or a lower number, so shrinking comes to an end.
fn candidates<'a>(text: &'a Words) -> impl Iterator<Item = String> + 'a {
    let fewer_lines = spans(text.len()).flat_map(move |cut| {
        let mut rest = text.clone();
        rest.drain(cut.clone());
        with_lowered_counts(rest, cut.start, cut.len())
    });
    let blocks = move || blocks(text).into_iter();
    let fewer_words = blocks().flat_map(move |block| {
        spans(text[block.start].len()).flat_map(move |cut| {
            let mut rest = text.clone();
            rest[block.clone()].iter_mut().for_each(|line| drop(line.drain(cut.clone())));
            with_lowered_counts(rest, block.start, cut.len())
        })
    });
    let fewer_characters = blocks()
        .filter(|block| text[block.start].len() == 1)
        .flat_map(move |block| without_characters(text, block));
    fewer_lines.chain(fewer_words).chain(fewer_characters).chain(lower_numbers(text))
}

/// Halves, then quarters, and so on down to single places.
fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths =
        successors(Some(length.div_ceil(2)), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths.filter(|&width| width > 0).flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

/// Runs of lines of one shape, such as the rows of a grid, and those runs without their first line.
fn blocks(text: &Words) -> Vec<Range<usize>> {
    let shape = |line: &Vec<&str>| (line.len(), if let [word] = line[..] { word.len() } else { 0 });
    let mut start = 0;
    let runs = text.chunk_by(|a, b| shape(a) == shape(b)).flat_map(|run| {
        start += run.len();
        [start - run.len()..start, start - run.len() + 1..start]
    });
    runs.filter(|run| !run.is_empty()).collect()
}

/// Cuts columns out of rows that are one word each.
fn without_characters<'a>(
    text: &'a Words,
    block: Range<usize>,
) -> impl Iterator<Item = String> + 'a {
    spans(text[block.start][0].len()).flat_map(move |cut| {
        let shorten =
            |line: &Vec<&str>| Some([line[0].get(..cut.start)?, line[0].get(cut.end..)?].concat());
        let rows: Vec<_> = text[block.clone()].iter().map_while(shorten).collect();
        let mut rest: Words = text.clone();
        rest.splice(block.clone(), rows.iter().map(|row| vec![row.as_str()]));
        with_lowered_counts(rest, block.start, cut.len())
    })
}

/// `rest` with each likely count above line `below` lowered by `amount`, and then as it is.
fn with_lowered_counts(rest: Words, below: usize, amount: usize) -> Vec<String> {
    let above: Vec<_> = numbers(&rest).take_while(|((line, _), _)| *line < below).collect();
    let likely = above
        .iter()
        .take(COUNTS_TRIED)
        .chain(above.iter().skip(COUNTS_TRIED).rev().take(COUNTS_TRIED));
    let lowered = likely
        .filter(|(_, count)| *count >= amount as i128)
        .map(|&(at, count)| render(&rest, &[(at, count - amount as i128)]));
    lowered.chain(once(render(&rest, &[]))).collect()
}

fn lower_numbers<'a>(text: &'a Words) -> impl Iterator<Item = String> + 'a {
    let all: Vec<_> = numbers(text).filter(|&(_, value)| value != 0).collect();
    // Some faults depend on how the numbers of a line compare, and survive only if all fall together.
    let lines = all
        .chunk_by(|a, b| a.0.0 == b.0.0)
        .filter(|line| line.len() > 1)
        .map(<[_]>::to_vec)
        .collect::<Vec<_>>();
    let together = lines.into_iter().flat_map(move |line| {
        let lowerings: [fn(i128) -> i128; 3] =
            [|value| value / 2, |value| value - value / 2, |value| value - value.signum()];
        let lowered = lowerings
            .map(|lower| line.iter().map(|&(at, value)| (at, lower(value))).collect::<Vec<_>>());
        lowered
            .into_iter()
            .filter(move |lowered| *lowered != line)
            .map(|lowered| render(text, &lowered))
    });
    let singly = all.into_iter().flat_map(move |(at, value)| {
        let steps = successors(Some(value), |step| Some(step / 2)).take_while(|&step| step != 0);
        let small =
            (0..value.unsigned_abs().min(8) as i128).map(move |small| small * value.signum());
        small
            .chain(steps.map(move |step| value - step))
            .map(move |lower| render(text, &[(at, lower)]))
    });
    together.chain(singly)
}

/// The whole numbers. A word with a leading zero is more likely a row of cells.
fn numbers<'a>(text: &'a Words) -> impl Iterator<Item = (Position, i128)> + 'a {
    let words = text.iter().enumerate().flat_map(|(line, words)| {
        words.iter().enumerate().map(move |(at, word)| ((line, at), *word))
    });
    words.filter_map(|(at, word)| {
        Some((at, word.parse::<i128>().ok().filter(|value| value.to_string() == word)?))
    })
}

/// `changes` must be in reading order.
fn render(text: &Words, changes: &[(Position, i128)]) -> String {
    let mut changes = changes.iter().peekable();
    let mut render_line = |(line, words): (usize, &Vec<&str>)| {
        let word =
            |(at, word): (usize, &&str)| match changes.next_if(|change| change.0 == (line, at)) {
                Some((_, value)) => value.to_string(),
                None => word.to_string(),
            };
        words.iter().enumerate().map(word).collect::<Vec<_>>().join(" ") + "\n"
    };
    text.iter().enumerate().map(&mut render_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(text: &str, fails: impl Fn(&Words) -> bool) -> String {
        let smaller =
            |text: &String| candidates(&words(text)).find(|candidate| fails(&words(candidate)));
        successors(Some(text.to_owned()), smaller).take(999).last().unwrap()
    }

    fn counts(word: &str, length: usize) -> bool {
        word.parse() == Ok(length)
    }

    #[test]
    fn a_grid_loses_rows_and_columns_along_with_its_size() {
        let has_a_wall = |text: &Words| match &text[..] {
            [size, rows @ ..] if size.len() == 2 && counts(size[0], rows.len()) => {
                rows.iter().all(|row| counts(size[1], row.concat().len()))
                    && rows.concat().concat().contains('#')
            }
            _ => false,
        };
        assert_eq!(smallest("3 5\n.....\n...#.\n.....\n", has_a_wall), "1 1\n#\n");
        assert_eq!(smallest("2 2\n. .\n. #\n", has_a_wall), "1 1\n#\n");
    }

    #[test]
    fn a_list_loses_items_along_with_its_length_and_numbers_go_towards_zero() {
        let is_low = |word: &&str| word.parse().is_ok_and(|value: i64| value < -100);
        let has_a_low_item = |text: &Words| matches!(&text[..], [length, items] if counts(&length.concat(), items.len()) && items.iter().any(is_low));
        assert_eq!(smallest("5\n70 3 -98765 12 0\n", has_a_low_item), "1\n-101\n");
    }
}
