//! routes
//!
//! A map has walls `#`, a start `A` and a goal `B`, and a table gives the toll for entering each
//! cell. At most one route from A to B is shortest, and at most one is cheapest. Each line of the
//! output answers one question, and together they use every item of `frontier::search`, `Grid` and
//! `Move`.

use frontier::search::{
    astar, bfs, bfs_from_both_ends, component_sizes, components, dijkstra, distances, flood,
    ida_star, zero_one, Cell, Components, Distances, Flooded, Hashed, Maze, Numbered, Routes,
    Space, Steps,
};
use frontier::{Grid, Move};
use proconio::input;
use std::fmt::{Debug, Display};
use std::hash::Hash;

const KNIGHT: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

struct Town {
    map: Grid<u8>,
    tolls: Grid<u32>,
    start: Cell,
    goal: Cell,
}

impl Town {
    fn is_open(&self, cell: Cell) -> bool {
        self.map[cell] != b'#'
    }

    fn open(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        cells.filter(|&cell| self.is_open(cell)).collect()
    }

    fn beside(&self, cell: Cell) -> Vec<Cell> {
        self.open(self.map.neighbours(cell))
    }

    fn spell(&self, route: Option<Vec<Cell>>) -> Option<String> {
        route.map(|cells| self.map.spell(cells))
    }
}

fn main() {
    input! {
        rows: usize,
        columns: usize,
        map: with Grid::letters(rows, columns),
        tolls: with Grid::<u32>::values(rows, columns),
    }
    let start = map.find(b'A').next().unwrap();
    let goal = map.find(b'B').next().unwrap();
    let town = Town { map, tolls, start, goal };
    check_traits();
    describe_map(&town);
    describe_moves(&town);
    find_areas(&town);
    find_shortest_routes(&town);
    find_cheapest_routes(&town);
    search_mazes(&town);
}

/// Prints a line of values. An `Option` counts as a list of one value or none.
fn report(question: &str, values: impl IntoIterator<Item = impl Display>) {
    print!("{question}:");
    for value in values {
        print!(" {value}");
    }
    println!();
}

/// It compiles only while the types have the traits that their documentation lists.
fn check_traits() {
    fn is_clone<T: Clone + Debug>() {}
    fn is_copy<T: Copy + Debug>() {}
    fn is_key<T: Eq + Hash>() {}
    fn is_ordered<T: Ord>() {}

    is_clone::<Grid<u8>>();
    is_clone::<Maze>();
    is_copy::<Cell>();
    is_copy::<Move>();
    is_copy::<Hashed>();
    is_copy::<Numbered<fn(&u8) -> usize>>();
    is_key::<Grid<u8>>();
    is_key::<Cell>();
    is_key::<Move>();
    is_ordered::<Cell>();
}

fn describe_map(town: &Town) {
    let map = &town.map;
    let number = |cell: Cell| map.number(cell);
    report("size", [map.rows(), map.columns()]);
    report("goal", [town.goal.row(), town.goal.column()]);
    report("walls", map.find(b'#').map(number));
    report("border", map.border().map(number));
    report("inside", map.cells().filter(|&cell| !map.is_on_border(cell)).map(number));
    report("around the goal", map.surroundings(town.goal).map(number));
    report("has row 3, column 4", [map.contains(Cell::new(3, 4))]);
    report("first tolls", town.tolls.row(0));

    let mut copy = Grid::filled(map.rows(), map.columns(), b'?');
    for cell in map.cells() {
        copy[cell] = map[cell];
    }
    let rows = (0..map.rows()).map(|row| map.row(row).to_vec());
    assert_eq!(Grid::from_rows(rows).unwrap(), copy);
    let ragged: frontier::Result<Grid<u8>> = Grid::from_rows(["ab", "c"].map(str::bytes));
    assert!(ragged.is_err());
}

fn describe_moves(town: &Town) {
    // This match compiles only while there are just these four moves.
    let index = |way: Move| match way {
        Move::Up => 0,
        Move::Down => 1,
        Move::Left => 2,
        Move::Right => 3,
    };
    assert_eq!(Move::ALL.map(index), [0, 1, 2, 3]);
    assert_eq!(Move::ALL.map(|way| way as usize), [0, 1, 2, 3]);
    const UP: (isize, isize) = Move::Up.offset();
    assert_eq!(UP, (-1, 0));

    let stays_inside = |way: &Move| town.map.step(town.start, *way).is_some();
    let ways: Vec<Move> = Move::ALL.into_iter().filter(stays_inside).collect();
    report("moves from the start", ways.iter().map(|way| way.letter()));
    report("moves back", ways.iter().map(|way| way.opposite().letter()));
}

fn find_areas(town: &Town) {
    let beside = |&cell: &Cell| town.beside(cell);
    let reached: Flooded<Cell, Hashed> = flood(Hashed, [town.start], beside);
    report("cells reached", [reached.size()]);
    report("goal reached", [reached.contains(&town.goal)]);

    let open = town.open(town.map.cells());
    report("areas", component_sizes(&town.map, open.clone(), beside));
    let areas: Components<Cell, &Grid<u8>> = components(&town.map, open, beside);
    report("areas by number", areas.sizes());
    report("area of the goal", areas.of(&town.goal));
    report("areas of the walls", town.map.find(b'#').filter_map(|wall| areas.of(&wall)));
}

fn fewest_moves(
    town: &Town,
    space: impl Space<Cell>,
    moves: impl Fn(&Cell) -> Vec<Cell>,
) -> Option<usize> {
    let found: Distances<Cell, _> = distances(space, [town.start], moves);
    found.to(&town.goal)
}

fn find_shortest_routes(town: &Town) {
    let map = &town.map;
    let beside = |&cell: &Cell| town.beside(cell);
    let king = |&cell: &Cell| town.open(map.surroundings(cell));
    let knight = |&cell: &Cell| town.open(map.jumps(cell, KNIGHT));
    let numbered = Numbered(map.rows() * map.columns(), |&cell: &Cell| map.number(cell));
    report("steps", fewest_moves(town, map, beside));
    report("king's moves", fewest_moves(town, Hashed, king));
    report("knight's moves", fewest_moves(town, numbered, knight));

    let route = bfs(map, [town.start], beside, |&cell| cell == town.goal);
    report("shortest route", town.spell(route));
    let route = bfs_from_both_ends(Hashed, town.start, town.goal, beside, beside);
    report("shortest route from both ends", town.spell(route));
}

fn find_cheapest_routes(town: &Town) {
    let map = &town.map;
    let with_tolls =
        |&cell: &Cell| town.beside(cell).into_iter().map(|next| (next, town.tolls[next]));
    let trips: Routes<Cell, &Grid<u8>, u32> = dijkstra(map, [town.start], with_tolls);
    report("least toll", trips.cost(&town.goal));
    report("cheapest route", town.spell(trips.route(&town.goal)));

    // Every toll is at least 1, so the moves that are left never exceed the toll that is left.
    let estimate = |cell: &Cell| {
        (cell.row().abs_diff(town.goal.row()) + cell.column().abs_diff(town.goal.column())) as u32
    };
    let is_goal = |&cell: &Cell| cell == town.goal;
    let describe = |(route, toll): (Vec<Cell>, u32)| format!("{} {toll}", map.spell(route));
    report("by A*", astar(Hashed, [town.start], with_tolls, estimate, is_goal).map(describe));
    report("by IDA*", ida_star(town.start, with_tolls, estimate, is_goal).map(describe));

    let cells: Vec<Cell> = map.cells().collect();
    let through_walls = |&number: &usize| {
        let cost = |next: Cell| if town.is_open(next) { 0 } else { 1 };
        map.neighbours(cells[number]).map(move |next| (map.number(next), cost(next)))
    };
    let breaks = zero_one(0..cells.len(), [map.number(town.start)], through_walls);
    report("fewest walls to break", breaks.cost(&map.number(town.goal)));
}

fn search_mazes(town: &Town) {
    let maze: Maze = Maze::new(&town.map, |&letter| letter != b'#');
    report("areas of the maze", maze.component_sizes());
    let steps: Steps = maze.distances([town.start]);
    report("steps in the maze", steps.to(town.goal));
    report("route in the maze", town.spell(steps.route(town.goal)));
    let from_either = maze.distances([town.start, town.goal]);
    report("steps from either end", town.map.cells().filter_map(|cell| from_either.to(cell)));

    let board: Maze<8> = Maze::with_moves(&town.map, |&letter| letter != b'#', KNIGHT);
    let jumps: Steps<8> = board.distances([town.start]);
    report("knight's moves in the maze", jumps.to(town.goal));
}
