use crate::mangle::assert_survives_mangling;
use crate::read::{self, Cell};
use crate::solve::{count_placements, Board, PlacementIndex};
use crate::{brute, print};
use frontier::{Input, Result};
use frontier_judge::kit::Rng;
use itertools::{iproduct, Itertools};

fn columns_of(board: Board) -> impl Iterator<Item = Vec<usize>> {
    board.placements().map(|placement| placement.columns().collect())
}

fn cells(size: usize) -> Vec<Cell> {
    iproduct!(0..size, 0..size).collect()
}

fn random_holes(rng: &mut Rng, size: usize) -> Vec<Cell> {
    (0..rng.usize(..=3 * size)).map(|_| (rng.usize(..size), rng.usize(..size))).collect()
}

#[test]
fn every_placement_in_order_up_to_10() {
    for size in 1..=brute::MAX_SIZE {
        let expected = brute::placements(size).unwrap();
        assert_eq!(columns_of(Board::free(size)).collect_vec(), expected);
        assert_eq!(count_placements(size), expected.len() as u64);
    }
    assert!(brute::placements(brute::MAX_SIZE + 1).is_err());
}

#[test]
fn larger_counts_are_the_published_ones() {
    // OEIS A000170.
    let published = [2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512];
    assert_eq!([11, 12, 13, 14, 15, 16].map(count_placements), published);
}

#[test]
fn the_largest_board_gets_peaceful_placements() {
    let placements = columns_of(Board::free(17)).take(100).collect_vec();
    assert_eq!(placements.iter().tuple_windows().filter(|(a, b)| a < b).count(), 99);
    for columns in placements {
        assert!(columns.iter().copied().sorted().eq(0..17));
        assert!((0..17)
            .tuple_combinations()
            .all(|(a, b)| columns[a].abs_diff(columns[b]) != b - a));
    }
}

#[test]
fn every_two_given_queens() {
    for (first, second) in iproduct!(cells(8), cells(8)) {
        let queens = [first, second];
        let found = columns_of(Board::free(8).holding(&queens)).next();
        assert_eq!(found, brute::first_holding(&queens).unwrap(), "{queens:?}");
    }
}

fn assert_counts_agree(size: usize, cases: impl Iterator<Item = Vec<Cell>>) {
    let index = PlacementIndex::new(size);
    for holes in cases {
        let expected = brute::count_avoiding(size, &holes).unwrap();
        assert_eq!(index.count_avoiding(&holes), expected, "{size} {holes:?}");
        let searched = Board::free(size).avoiding(&holes).placements().count();
        assert_eq!(searched, expected, "{size} {holes:?}");
    }
}

#[test]
fn every_set_of_holes_up_to_4() {
    for size in 1..=4 {
        assert_counts_agree(size, cells(size).into_iter().powerset());
    }
}

#[test]
fn random_holes_up_to_10() {
    let rng = &mut Rng::with_seed(1);
    for size in 5..=brute::MAX_SIZE {
        assert_counts_agree(size, (0..200).map(|_| random_holes(rng, size)));
    }
}

#[test]
fn the_index_agrees_with_a_search_at_the_judges_size() {
    let (rng, index) = (&mut Rng::with_seed(2), PlacementIndex::new(12));
    for holes in (0..20).map(|_| random_holes(rng, 12)) {
        let searched = Board::free(12).avoiding(&holes).placements().count();
        assert_eq!(index.count_avoiding(&holes), searched, "{holes:?}");
    }
}

#[test]
fn columns_past_9_are_letters() {
    let rows = print::numbered_rows(14);
    assert_eq!(rows[8], b"xxxxxxxx9xxxxx\n");
    assert_eq!(rows[9], b"xxxxxxxxxAxxxx\n");
    assert_eq!(rows[13], b"xxxxxxxxxxxxxE\n");
    assert_eq!(print::plain_rows(3)[1], b".Q.\n");
}

fn read_sizes(input: &mut Input) -> Result {
    read::sizes(input, |_| Ok(()))
}

fn read_holes(input: &mut Input) -> Result<Vec<(usize, Vec<Cell>)>> {
    let mut cases = Vec::new();
    read::boards_with_holes(input, |size, holes| {
        cases.push((size, holes.to_vec()));
        Ok(())
    })?;
    Ok(cases)
}

#[test]
fn a_comma_may_stand_before_hundreds_of_holes() {
    let text = format!("12,100,{}0,0", "3,11,".repeat(100));
    assert_eq!(read_holes(&mut text.as_str().into()).unwrap(), [(12, vec![(3, 11)])]);
}

#[track_caller]
fn assert_refuses<T>(read: fn(&mut Input) -> Result<T>, text: &str, expected: &str, found: &str) {
    let message = read(&mut text.into()).err().map(|error| error.to_string());
    assert_eq!(message, Some(format!("expected {expected}, found {found}")));
}

const END: &str = "the end of input";

#[test]
fn a_bad_size_is_named() {
    assert_refuses(read::size_to_list, "15", "N, a whole number from 1 to 14", "\"15\"");
    assert_refuses(read::size_to_list, "0", "N, a whole number from 1 to 14", "\"0\"");
    assert_refuses(read::size_to_count, "", "N, a whole number from 1 to 17", END);
    let size = "N (or 0 to end), a whole number from 0 to 17";
    assert_refuses(read_sizes, "", size, END);
    assert_refuses(read_sizes, "8 18", size, "\"18\"");
}

#[test]
fn a_bad_chessboard_is_named() {
    assert_refuses(read::queens, "9", "K, a whole number from 0 to 8", "\"9\"");
    assert_refuses(read::queens, "1 8 0", "a row, a whole number from 0 to 7", "\"8\"");
    assert_refuses(read::queens, "2 0 0 1", "a column, a whole number from 0 to 7", END);
    let row = "row 2 of 8 (8 cells, each one of . *)";
    assert_refuses(read::reserved_cells, "........\n...Q....", row, "\"Q\"");
    assert_refuses(read::reserved_cells, "........\n.......", row, "7 cells");
}

#[test]
fn a_bad_case_of_holes_is_named() {
    let size = "N, a whole number from 1 to 14, or the closing 0 0";
    assert_refuses(read_holes, "", size, END);
    assert_refuses(read_holes, "4 0 15 0", size, "\"15\"");
    assert_refuses(read_holes, "4,100,000", size, "\"4,100,000\"");
    assert_refuses(read_holes, "4", "M, a whole number from 0 to 4294967295", END);
    assert_refuses(read_holes, "4 1 0 4", "a column, a whole number from 0 to 3", "\"4\"");
    assert_refuses(read_holes, "4 4000000000", "a row, a whole number from 0 to 3", END);
    assert_refuses(read_holes, "0 3", "the second 0 of the closing 0 0", "\"3\"");
    assert_refuses(read_holes, "4 0 0", "the second 0 of the closing 0 0", END);
}

#[test]
fn no_input_makes_a_reader_panic() {
    assert_survives_mangling(crate::one_size, read::size_to_list);
    assert_survives_mangling(crate::one_size, read::size_to_count);
    assert_survives_mangling(crate::sizes, read_sizes);
    assert_survives_mangling(crate::queens, read::queens);
    assert_survives_mangling(crate::reserved_cells, read::reserved_cells);
    assert_survives_mangling(crate::boards_with_holes, read_holes);
}
