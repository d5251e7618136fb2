//! Shrinks an input whose format is unknown, by cutting out lines, words and characters, and by
//! lowering numbers.
//!
//! Most such *cuts* make the input invalid, and the brute force refuses those. To give valid ones a
//! chance, each cut is also tried with an earlier number lowered to match, in case that number counts
//! what was cut. So `3⏎7 8 9` without its last word is tried as `2⏎7 8`, and then as `3⏎7 8`.

use crate::spec::ShrinkTester;
use std::iter::successors;
use std::ops::Range;

/// An input as the words of each of its lines.
type Lines<'a> = Vec<Vec<&'a str>>;

/// A whole number in an input, and where it stands.
#[derive(Clone, Copy, PartialEq)]
struct Number {
    line: usize,
    /// The index of the word in its line.
    column: usize,
    value: i128,
}

/// A count is looked for among this many numbers at the start, and as many just above a cut.
const COUNTS_TRIED: usize = 3;

/// Offers `tester` ever smaller versions of `input`. Whenever one of them still fails, the search
/// starts again from that one, with the largest cuts.
pub fn shrink(input: &[u8], tester: &mut dyn ShrinkTester) {
    let mut smallest = String::from_utf8_lossy(input).into_owned();
    while let Some(smaller) = first_failing_candidate(&smallest, tester) {
        smallest = smaller;
    }
}

fn first_failing_candidate(text: &str, tester: &mut dyn ShrinkTester) -> Option<String> {
    for candidate in candidates(&split_into_words(text)) {
        if tester.is_done() {
            break;
        }
        if !candidate.trim().is_empty() && tester.still_fails(candidate.as_bytes()) {
            return Some(candidate);
        }
    }
    None
}

fn split_into_words(text: &str) -> Lines<'_> {
    text.lines().map(|line| line.split_whitespace().collect()).collect()
}

/// The smaller versions of an input, with the largest cuts first. Each has fewer characters or a lower
/// number, so shrinking comes to an end. They are made lazily, since the first success ends the list.
fn candidates(lines: &Lines) -> impl Iterator<Item = String> {
    let with_fewer_words = blocks(lines).into_iter().flat_map(|block| without_words(lines, block));
    let with_fewer_characters = blocks(lines)
        .into_iter()
        .filter(|block| lines[block.start].len() == 1)
        .flat_map(|block| without_characters(lines, block));
    without_lines(lines)
        .chain(with_fewer_words)
        .chain(with_fewer_characters)
        .chain(with_lower_numbers(lines))
}

/// The parts of `0..length` to cut out: its halves, then its quarters, and so on down to single indices.
fn spans(length: usize) -> impl Iterator<Item = Range<usize>> {
    let halve = |&width: &usize| (width > 1).then(|| width.div_ceil(2));
    let widths = successors(Some(length.div_ceil(2)), halve).filter(|&width| width > 0);
    widths.flat_map(move |width| {
        (0..length).step_by(width).map(move |start| start..length.min(start + width))
    })
}

/// The runs of lines that have one shape, such as the rows of a grid. Each run is also listed without
/// its first line, which may be a header that only happens to have that shape.
fn blocks(lines: &Lines) -> Vec<Range<usize>> {
    let have_same_shape = |a: &Vec<&str>, b: &Vec<&str>| match (&a[..], &b[..]) {
        ([a_word], [b_word]) => a_word.len() == b_word.len(),
        _ => a.len() == b.len(),
    };
    let mut blocks = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(have_same_shape) {
        let end = start + run.len();
        blocks.push(start..end);
        if run.len() > 1 {
            blocks.push(start + 1..end);
        }
        start = end;
    }
    blocks
}

fn without_lines(lines: &Lines) -> impl Iterator<Item = String> {
    spans(lines.len()).flat_map(move |cut| {
        let mut rest = lines.clone();
        rest.drain(cut.clone());
        with_lowered_counts(&rest, cut.start, cut.len())
    })
}

/// Cuts the same columns of words out of each line of `block`.
fn without_words(lines: &Lines, block: Range<usize>) -> impl Iterator<Item = String> {
    spans(lines[block.start].len()).flat_map(move |cut| {
        let mut rest = lines.clone();
        for line in &mut rest[block.clone()] {
            line.drain(cut.clone());
        }
        with_lowered_counts(&rest, block.start, cut.len())
    })
}

/// Cuts the same columns of characters out of each line of `block`, whose lines are one word each.
fn without_characters(lines: &Lines, block: Range<usize>) -> impl Iterator<Item = String> {
    spans(lines[block.start][0].len()).flat_map(move |cut| {
        // This fails where the cut would split a character of several bytes.
        let shorten = |word: &str| Some([word.get(..cut.start)?, word.get(cut.end..)?].concat());
        let rows: Vec<_> = lines[block.clone()].iter().map_while(|line| shorten(line[0])).collect();
        let mut rest: Lines = lines.clone();
        rest.splice(block.clone(), rows.iter().map(|row| vec![row.as_str()]));
        with_lowered_counts(&rest, block.start, cut.len())
    })
}

/// The versions of an input that has lost `amount` things at `cut_line`: one for each likely count
/// above that line, with that count lowered by `amount`, and last the input as it is.
fn with_lowered_counts(lines: &Lines, cut_line: usize, amount: usize) -> Vec<String> {
    let above: Vec<_> = numbers(lines).take_while(|number| number.line < cut_line).collect();
    let (at_start, later) = above.split_at(above.len().min(COUNTS_TRIED));
    let just_above = later.iter().rev().take(COUNTS_TRIED);

    let amount = amount as i128;
    let mut versions = Vec::new();
    for &count in at_start.iter().chain(just_above) {
        if count.value >= amount {
            versions.push(render(lines, &[Number { value: count.value - amount, ..count }]));
        }
    }
    versions.push(render(lines, &[]));
    versions
}

/// The versions in which numbers are nearer to zero: first a line at a time, and then one at a time.
fn with_lower_numbers(lines: &Lines) -> impl Iterator<Item = String> {
    let nonzero: Vec<_> = numbers(lines).filter(|number| number.value != 0).collect();
    let by_line: Vec<_> = nonzero
        .chunk_by(|a, b| a.line == b.line)
        .filter(|numbers| numbers.len() > 1)
        .map(<[_]>::to_vec)
        .collect();
    let together = by_line.into_iter().flat_map(lowered_together);
    let singly = nonzero.into_iter().flat_map(|number| {
        lower_values(number.value).map(move |value| vec![Number { value, ..number }])
    });
    together.chain(singly).map(|changes| render(lines, &changes))
}

/// The numbers of one line, all halved or all one nearer to zero. Some faults depend on how those
/// numbers compare, and survive only if all of them fall together.
fn lowered_together(numbers: Vec<Number>) -> impl Iterator<Item = Vec<Number>> {
    let lowerings: [fn(i128) -> i128; 3] =
        [|value| value / 2, |value| value - value / 2, |value| value - value.signum()];
    lowerings.into_iter().filter_map(move |lower| {
        let lowered: Vec<_> =
            numbers.iter().map(|&number| Number { value: lower(number.value), ..number }).collect();
        (lowered != numbers).then_some(lowered)
    })
}

/// Values between zero and `value`: the smallest few, and then ever closer ones. For 100 they are 0 to
/// 7, and then 0, 50, 75, 88, 94, 97 and 99.
fn lower_values(value: i128) -> impl Iterator<Item = i128> {
    let smallest = (0..value.unsigned_abs().min(8) as i128).map(move |size| size * value.signum());
    let distances = successors(Some(value), |distance| Some(distance / 2))
        .take_while(|&distance| distance != 0);
    smallest.chain(distances.map(move |distance| value - distance))
}

/// The whole numbers, in reading order. A word with a leading zero is more likely a row of cells, and
/// is left out.
fn numbers(lines: &Lines) -> impl Iterator<Item = Number> {
    lines.iter().enumerate().flat_map(|(line, words)| {
        words.iter().enumerate().filter_map(move |(column, word)| {
            let value: i128 = word.parse().ok()?;
            (value.to_string() == *word).then_some(Number { line, column, value })
        })
    })
}

/// The text of an input, with `changes` in the place of its own numbers. They must be in reading order.
fn render(lines: &Lines, changes: &[Number]) -> String {
    let mut changes = changes.iter().peekable();
    let mut text = String::new();
    for (line, words) in lines.iter().enumerate() {
        for (column, word) in words.iter().enumerate() {
            if column > 0 {
                text.push(' ');
            }
            match changes.next_if(|change| change.line == line && change.column == column) {
                Some(change) => text += &change.value.to_string(),
                None => text += word,
            }
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(text: &str, fails: impl Fn(&Lines) -> bool) -> String {
        let smaller = |text: &String| {
            candidates(&split_into_words(text))
                .find(|candidate| fails(&split_into_words(candidate)))
        };
        successors(Some(text.to_owned()), smaller).take(999).last().unwrap()
    }

    fn counts(word: &str, length: usize) -> bool {
        word.parse() == Ok(length)
    }

    #[test]
    fn a_grid_loses_rows_and_columns_along_with_its_size() {
        let has_a_wall = |text: &Lines| match &text[..] {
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
        let has_a_low_item = |text: &Lines| match &text[..] {
            [length, items] => counts(&length.concat(), items.len()) && items.iter().any(is_low),
            _ => false,
        };
        assert_eq!(smallest("5\n70 3 -98765 12 0\n", has_a_low_item), "1\n-101\n");
    }
}
