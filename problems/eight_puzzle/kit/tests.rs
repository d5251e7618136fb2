use crate::mangle::assert_survives_mangling;
use crate::solve::{
    Board, DepthFirst, FifteenSolver, Move, Search, Solver, Table, ORDERED, SPIRAL,
};
use crate::solve::{Estimate, Patterns, FIFTEEN, STEPS};
use crate::{brute, read, scramble};
use frontier::Input;
use frontier_judge::kit::Rng;
use itertools::Itertools;

fn all_boards() -> impl Iterator<Item = [u8; 9]> {
    (0..9).permutations(9).map(|tiles| tiles.try_into().unwrap())
}

fn letters(route: Option<Vec<Move>>) -> Option<String> {
    route.map(|route| route.into_iter().map(Move::letter).collect())
}

fn replay<const N: usize>(board: [u8; N], route: &str) -> Option<[u8; N]> {
    route.chars().try_fold(board, brute::slide)
}

#[test]
fn every_board_has_the_right_count_for_both_goals() {
    for (goal, goal_tiles) in [(ORDERED, brute::ORDERED), (SPIRAL, brute::SPIRAL)] {
        let distances = brute::distances(goal_tiles, usize::MAX);
        let (mut solver, mut search) = (Solver::new(goal), Search::new(goal));
        for (number, tiles) in all_boards().enumerate() {
            let (board, fewest) = (Board::new(&tiles), distances.get(&tiles).copied());
            assert_eq!(solver.fewest_moves(board), fewest, "{tiles:?}");
            assert!(search.estimator().at_least(board) <= fewest.unwrap_or(99), "{tiles:?}");
            // The solver soon turns to its table, so the search gets a sample of its own.
            if number % 101 == 0 {
                assert_eq!(search.shortest_route(board).map(|r| r.len()), fewest, "{tiles:?}");
            }
        }
    }
}

#[test]
fn search_and_table_break_ties_as_the_brute_force_does() {
    let rng = &mut Rng::with_seed(1);
    let (mut search, table) = (Search::new(ORDERED), Table::new(ORDERED));
    let scrambled = (0..60).map(|moves| scramble(rng, brute::ORDERED, moves / 2));
    for tiles in scrambled.chain([[8, 6, 7, 2, 5, 4, 3, 0, 1], brute::twin(brute::ORDERED)]) {
        let expected = brute::first_shortest_route(tiles);
        assert_eq!(letters(search.shortest_route(Board::new(&tiles))), expected, "{tiles:?}");
        assert_eq!(letters(table.shortest_route(Board::new(&tiles))), expected, "{tiles:?}");
    }
}

#[test]
fn the_switch_to_the_table_changes_no_route() {
    let (mut solver, mut search) = (Solver::new(ORDERED), Search::new(ORDERED));
    for board in all_boards().step_by(53).map(|tiles| Board::new(&tiles)) {
        assert_eq!(solver.shortest_route(board), search.shortest_route(board), "{board:?}");
    }
}

#[test]
fn pruning_keeps_the_depth_first_route() {
    let rng = &mut Rng::with_seed(2);
    let (mut depth_first, table) = (DepthFirst::new(ORDERED), Table::new(ORDERED));
    for moves in 0..16 {
        let tiles = scramble(rng, brute::ORDERED, moves * moves);
        let (board, expected) = (Board::new(&tiles), brute::depth_first_route(tiles).unwrap());
        let by_estimate = Solver::new(ORDERED).depth_first_route(board);
        for route in [by_estimate, depth_first.route(board, |board| table.distance(board))] {
            let route = letters(route).unwrap();
            assert_eq!(route, expected, "{tiles:?}");
            assert_eq!(replay(tiles, &route), Some(brute::ORDERED), "{tiles:?}");
        }
    }
}

#[test]
fn depth_first_solves_what_is_solvable_within_100_moves() {
    let solvable = brute::distances(brute::ORDERED, usize::MAX);
    let mut solver = Solver::new(ORDERED);
    for tiles in all_boards().step_by(17) {
        let route = letters(solver.depth_first_route(Board::new(&tiles)));
        assert_eq!(route.is_some(), solvable.contains_key(&tiles), "{tiles:?}");
        if let Some(route) = route {
            assert!(route.len() <= 100, "{tiles:?}");
            assert_eq!(replay(tiles, &route), Some(brute::ORDERED), "{tiles:?}");
        }
    }
}

#[test]
fn fifteen_agrees_with_the_brute_force() {
    let rng = &mut Rng::with_seed(3);
    let mut search = FifteenSolver::new();
    for round in 0..116 {
        let start = if round % 5 == 4 { brute::twin(brute::FIFTEEN) } else { brute::FIFTEEN };
        let tiles = scramble(rng, start, round / 4);
        let route = letters(search.shortest_route(Board::new(&tiles)));
        let fewest = brute::meet_in_the_middle(tiles).unwrap();
        assert_eq!(route.as_ref().map(String::len), fewest, "{tiles:?}");
        if let Some(route) = route {
            assert_eq!(replay(tiles, &route), Some(brute::FIFTEEN), "{tiles:?}");
        }
    }
}

#[test]
fn patterns_never_overestimate_and_guide_to_the_same_route() {
    let near_goal = brute::distances(brute::FIFTEEN, 11);
    for (_, partition) in STEPS {
        assert_eq!(partition.concat().into_iter().sorted().collect_vec(), (1..16).collect_vec());
        let mut search = Search::guided_by(Patterns::new(partition), FIFTEEN);
        for (tiles, &fewest) in &near_goal {
            let bound = search.estimator().at_least(Board::new(tiles));
            assert!(bound <= fewest && bound % 2 == fewest % 2, "{tiles:?}");
        }
        let (rng, mut by_conflicts) = (&mut Rng::with_seed(4), Search::new(FIFTEEN));
        for moves in 0..40 {
            let tiles = scramble(rng, brute::FIFTEEN, moves);
            let route = search.shortest_route(Board::new(&tiles));
            assert_eq!(route, by_conflicts.shortest_route(Board::new(&tiles)), "{tiles:?}");
            if moves <= 22 {
                assert_eq!(route.map(|r| r.len()), brute::meet_in_the_middle(tiles).unwrap());
            }
        }
        assert_updates_agree_with_fresh_bounds(search.estimator(), rng);
    }
}

/// On a long walk, which comes to boards far beyond the brute force.
fn assert_updates_agree_with_fresh_bounds(patterns: &Patterns, rng: &mut Rng) {
    let (mut board, mut summary) = (FIFTEEN, patterns.summarise(FIFTEEN));
    for _ in 0..5000 {
        let Some(next) = board.after(Move::ALL[rng.usize(..4)]) else { continue };
        let (tile, cells) = (board.tile(next.blank()), [next.blank(), board.blank()]);
        let bound = patterns.at_least(next);
        assert!(patterns.update(&summary, tile, cells, bound).is_none(), "{next:?}");
        (board, summary) = (next, patterns.update(&summary, tile, cells, bound + 1).unwrap());
    }
}

#[test]
fn a_search_that_runs_out_of_visits_gives_no_route_and_leaves_no_trace() {
    let tiles = [8, 6, 7, 2, 5, 4, 3, 0, 1];
    let (board, mut search) = (Board::new(&tiles), Search::new(ORDERED));
    assert_eq!(search.route_within(board, 100), None);
    assert_eq!(letters(search.shortest_route(board)), brute::first_shortest_route(tiles));
}

#[test]
fn the_step_up_to_patterns_changes_no_route() {
    let rng = &mut Rng::with_seed(5);
    let (mut solver, mut search) = (FifteenSolver::new(), Search::new(FIFTEEN));
    while search.visits() < STEPS[0].0 + 50_000 {
        let board = Board::new(&scramble(rng, brute::FIFTEEN, 36));
        assert_eq!(solver.shortest_route(board), search.shortest_route(board), "{board:?}");
    }
}

fn read_eight(input: &mut Input) -> frontier::Result<Vec<[u8; 9]>> {
    brute::collect(|each| read::eight(input, each))
}

fn read_fifteen(input: &mut Input) -> frontier::Result<Vec<[u8; 16]>> {
    brute::collect(|each| read::fifteen(input, each))
}

#[test]
fn cells_may_be_joined_or_spaced_across_lines_and_boards() {
    for text in [
        "1 2 3\n4 5 6\n7 8 x\n\n123\n804\n765",
        "12345678X123804765",
        "123,456,780,123,804,765,",
        "1234\n567801\n2,3,8x4,765",
    ] {
        assert_eq!(read_eight(&mut text.into()).unwrap(), [brute::ORDERED, brute::SPIRAL]);
    }
}

#[test]
fn a_bad_cell_is_named() {
    for (text, cell, found) in [
        ("", 1, "the end of input"),
        ("123 456 78", 9, "the end of input"),
        ("1234567801", 2, "the end of input"),
        ("1 2 9", 3, "\"9\""),
        ("1 -2", 2, "\"-2\""),
        ("123墙5", 4, "\"墙5\""),
        ("123456780\nend", 1, "\"end\""),
    ] {
        let expected = format!("cell {cell} of 9, a tile from 1 to 8 or a blank (0 or x)");
        let error = read_eight(&mut text.into()).unwrap_err();
        assert_eq!(error.to_string(), format!("expected {expected}, found {found}"));
    }
    for (text, cell, found) in [
        ("1 2 3 4 5 6 7 8 0", 10, "the end of input"),
        ("15 16", 2, "\"16\""),
        ("1234", 1, "\"1234\""),
        ("1,257", 2, "\"257\""),
    ] {
        let expected = format!("cell {cell} of 16, a tile from 1 to 15 or a blank (0 or x)");
        let error = read_fifteen(&mut text.into()).unwrap_err();
        assert_eq!(error.to_string(), format!("expected {expected}, found {found}"));
    }
}

#[test]
fn a_repeat_is_refused_before_the_next_line_is_read() {
    for (text, found) in [("123\n416\n780", "a second 1"), ("1x3\n406\n780", "a second blank")] {
        let input = &mut text.into();
        let message = format!("expected cell 5 of 9, one not yet on the board, found {found}");
        assert_eq!(read_eight(input).unwrap_err().to_string(), message);
        assert_eq!(input.peek_line(), "780");
    }
}

#[test]
fn no_input_makes_a_reader_panic() {
    assert_survives_mangling(crate::ordered_boards, read_eight);
    assert_survives_mangling(crate::fifteen_boards, read_fifteen);
}
