use crate::mangle::assert_survives_mangling;
use crate::solve::{count_up_to_symmetry, fillings, Star, ONE_TO_TWELVE};
use crate::{brute, read};
use frontier::{Input, Result};
use frontier_judge::kit::Rng;
use itertools::iproduct;

/// Returns the number of fillings.
fn assert_agrees_with_brute_force(givens: &Star) -> usize {
    let stars = fillings(&ONE_TO_TWELVE, givens);
    assert_eq!(stars, brute::stars_keeping(givens), "{givens:?}");
    stars.len()
}

#[test]
fn all_960_stars_in_order() {
    assert_eq!(assert_agrees_with_brute_force(&[0; 12]), 960);
    assert_eq!(count_up_to_symmetry(&ONE_TO_TWELVE), 80);
}

#[test]
fn every_star_is_its_own_only_filling_and_no_swap_keeps_it_magic() {
    for &star in brute::classic_stars() {
        assert_eq!(fillings(&ONE_TO_TWELVE, &star), [star]);
        for (a, b) in iproduct!(0..12, 0..12).filter(|(a, b)| a < b) {
            let mut swapped = star;
            swapped.swap(a, b);
            assert!(fillings(&ONE_TO_TWELVE, &swapped).is_empty(), "{swapped:?}");
        }
    }
}

#[test]
fn every_single_given() {
    for (cell, value) in iproduct!(0..12, 1..=12) {
        let mut givens = [0; 12];
        givens[cell] = value;
        assert_agrees_with_brute_force(&givens);
    }
}

#[test]
fn random_givens_which_often_have_fillings() {
    let rng = &mut Rng::with_seed(1);
    let counts =
        (0..2000).map(|i| assert_agrees_with_brute_force(&crate::givens(rng, 1 + i % 100)));
    assert!((1000..1900).contains(&counts.filter(|&count| count > 0).count()));
}

#[test]
fn random_sets_which_often_have_fillings() {
    let rng = &mut Rng::with_seed(2);
    let mut solvable = 0;
    for size in (10..=100).step_by(6) {
        let numbers = crate::set(rng, size);
        let expected = brute::count_shapes(&numbers);
        assert_eq!(count_up_to_symmetry(&numbers), expected, "{numbers:?}");
        solvable += usize::from(expected > 0);
    }
    assert!((6..16).contains(&solvable), "{solvable}");
}

#[test]
fn scaling_a_set_keeps_its_count_even_when_all_its_low_bits_are_alike() {
    for scale in [2, 128, 65_536] {
        assert_eq!(count_up_to_symmetry(&ONE_TO_TWELVE.map(|number| number * scale + 1)), 80);
    }
}

#[test]
fn a_picture_is_read_in_reading_order() {
    for givens in [ONE_TO_TWELVE, [0, 12, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0]] {
        let text = brute::draw(&givens).replacen('x', "X", 2);
        assert_eq!(read::picture(&mut text.as_str().into()).unwrap(), givens);
    }
}

fn read_sets(input: &mut Input) -> Result {
    read::sets(input, |_| Ok(()))
}

/// The fault is last in `text`. The reader must stop there, so that its line is the one blamed.
#[track_caller]
fn assert_refuses<T>(read: fn(&mut Input) -> Result<T>, text: &str, expected: &str, found: &str) {
    let rest = if found == END { "" } else { "unread" };
    let input = &mut format!("{text}\n{rest}").as_str().into();
    let message = read(input).err().map(|error| error.to_string());
    assert_eq!(message, Some(format!("expected {expected}, found {found}")));
    assert_eq!(input.peek_line(), rest);
}

const END: &str = "the end of input";
const ONCE: &str = "each value at most once";

#[test]
fn a_bad_puzzle_is_named() {
    let third = "value 3 of 12, a whole number from 0 to 12 or *";
    assert_refuses(read::puzzle, "1 *", third, END);
    assert_refuses(read::puzzle, "0 0 13", third, "\"13\"");
    assert_refuses(read::puzzle, "8 0\n0 8", ONCE, "a second 8");
    assert_refuses(read::puzzle, "* 0 *", "at most one *", "a second");
}

#[test]
fn a_bad_picture_is_named() {
    let row = "row 1 of 5 (9 cells, each one of . x X A B C D E F G H I J K L)";
    assert_refuses(read::picture, "", row, END);
    assert_refuses(read::picture, "....M....", row, "\"M\"");
    assert_refuses(read::picture, "....x...", row, "8 cells");
    assert_refuses(read::picture, "...Ax....", "a dot as character 4 of row 1", "\"A\"");
    let cell = "x or a letter from A to L as character 4 of row 2";
    assert_refuses(read::picture, "....x....\n.x...x.x.", cell, "\".\"");
    assert_refuses(read::picture, "....C....\n.x.C.x.x.", ONCE, "a second C");
}

#[test]
fn a_bad_set_is_named() {
    let first = "the start of a set (or 0 to end), a whole number from 0 to 999999";
    assert_refuses(read_sets, "", first, END);
    assert_refuses(read_sets, "1000000", first, "\"1000000\"");
    let next = "the next of a set of twelve, a whole number from 1 to 999999";
    assert_refuses(read_sets, "1 2 3 4 5 6 7 8 9 10 11", next, END);
    assert_refuses(read_sets, "1 0", next, "\"0\"");
    assert_refuses(read_sets, "5 6\n5", ONCE, "a second 5");
    let zeros = "the rest of the twelve closing zeros";
    assert_refuses(read_sets, "0 1", zeros, "\"1\"");
    assert_refuses(read_sets, &"0 ".repeat(11), zeros, END);
}

#[test]
fn no_input_makes_a_reader_panic() {
    assert_survives_mangling(crate::puzzle, read::puzzle);
    assert_survives_mangling(crate::picture, read::picture);
    assert_survives_mangling(crate::sets, read_sets);
}
