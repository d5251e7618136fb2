//! What is measured, against what, and the goal for each.

use crate::inputs::{self, SHAPES, line};
use crate::layouts::Packages;
use crate::prepare::{Bench, Row, jobs, ours};
use crate::specs;
use anyhow::Result;

type Prepare = Box<dyn Fn(&Bench) -> Result<Option<Row>>>;

/// By name. A row's inputs and programs are made only if it is chosen.
pub fn all() -> Vec<(String, Prepare)> {
    let mut rows = Vec::<(String, Prepare)>::new();
    let mut add = |name: &str, prepare: Prepare| rows.push((name.into(), prepare));
    for shape in SHAPES {
        add(
            &format!("maze-1000-{shape}"),
            Box::new(move |bench| bench.mazes(&[shape], 1000, 1.0).map(Some)),
        );
    }
    add("maze-4000", Box::new(|bench| bench.mazes(&SHAPES, 4000, 0.5).map(Some)));
    add("flood-5000", Box::new(|bench| bench.floods().map(Some)));
    for size in [15, 16] {
        let row =
            move |bench: &Bench| bench.versus("eight_queens count", "queens", &[line([size])], 0.3);
        add(&format!("queens-{size}"), Box::new(move |bench| row(bench).map(Some)));
    }
    add(
        "eight-all",
        Box::new(|bench| bench.eight_puzzles(inputs::solvable_boards(), 0.35).map(Some)),
    );
    add("fifteen-ten", Box::new(|bench| bench.ten_boards().map(Some)));
    add("fifteen-all", Box::new(Bench::all_boards));
    for (work, input) in TEXTBOOKS {
        let name = format!("textbook-{}", work.replace(' ', "-"));
        add(&name, Box::new(move |bench| bench.textbook(work, input()).map(Some)));
    }
    for (name, inputs, ratio) in EXAMPLES {
        add(
            &format!("search-{name}"),
            Box::new(move |bench| bench.example(name, &inputs(), ratio).map(Some)),
        );
    }
    for (name, inputs) in WORKLOADS {
        add(
            &format!("loop-{name}"),
            Box::new(move |bench| bench.workload(name, &inputs()).map(Some)),
        );
    }
    add("judge-200", Box::new(|bench| bench.judging().map(Some)));
    add("judge-cached", Box::new(|bench| bench.cached().map(Some)));
    add("stress-programs", Box::new(|bench| bench.stress(false).map(Some)));
    add("stress-kit", Box::new(|bench| bench.stress(true).map(Some)));
    add("spec-stress", Box::new(|bench| bench.stress_from_spec().map(Some)));
    for input in specs::INPUTS {
        add(&format!("spec-{}", input.0), Box::new(move |_| specs::making(input).map(Some)));
        add(
            &format!("spec-{}-tenfold", input.0),
            Box::new(move |_| specs::growth(input).map(Some)),
        );
    }
    add("spec-largest", Box::new(|bench| bench.largest().map(Some)));
    add("judge-crowded", Box::new(|bench| bench.crowded().map(Some)));
    add("layout-list", Box::new(|bench| bench.listing().map(Some)));
    add("layout-test", Box::new(|bench| bench.test_after_edit(Packages::Alone).map(Some)));
    add("layout-members", Box::new(|bench| bench.test_after_edit(Packages::Members).map(Some)));
    add("layout-archived", Box::new(|bench| bench.archived().map(Some)));
    add(
        "steps-puzzle",
        Box::new(|bench| bench.steps("eight_puzzle", "moves", &hardest_board(3)).map(Some)),
    );
    add(
        "steps-maze",
        Box::new(|bench| {
            bench.steps("maze_path", "labyrinth", &inputs::labyrinth("open", 60)).map(Some)
        }),
    );
    add("judge-questions", Box::new(|bench| bench.questions().map(Some)));
    for (work, largest, margin, input) in JUDGES_LARGEST {
        let name = work.replace(' ', "-");
        add(
            &format!("largest-{name}"),
            Box::new(move |bench| bench.single(work, input(largest), margin).map(Some)),
        );
    }
    for (work, sizes, input) in GROWTH {
        for size in sizes {
            let row = move |bench: &Bench| {
                Ok(Some(Row {
                    ours: jobs(&ours(work)?, &bench.files(&[input(size)])?),
                    ..Row::default()
                }))
            };
            add(&format!("growth-{}-{size}", work.replace(' ', "-")), Box::new(row));
        }
    }
    rows
}

type OneInput = fn() -> String;

/// For each problem, a large input that its textbook solution takes. Two of those read nothing.
const TEXTBOOKS: [(&str, OneInput); 6] = [
    ("catch_cow steps", || line([0, 100_000])),
    ("eight_puzzle moves", || "8 6 7 2 5 4 3 x 1\n".into()),
    ("eight_queens boards", String::new),
    ("maze_path path", || format!("1000 1000\n{}", line([0; 1000]).repeat(1000))),
    ("save_oibh dry", || inputs::flood("open", 500)),
    ("six_point fill", String::new),
];

type Inputs = fn() -> Vec<String>;

/// The search library's examples, and the share of the C++'s time that each may take.
const EXAMPLES: [(&str, Inputs, f64); 4] = [
    ("rooms", || vec![inputs::rooms(4000, 0.0), inputs::rooms(4000, 0.38)], 1.15),
    ("monsters", || vec![inputs::monsters(4000)], 1.15),
    ("knight_moves", || vec![line([3000])], 1.0),
    ("swap_game", || vec![line((1..=9).rev())], 0.3),
];

const WORKLOADS: [(&str, Inputs); 4] = [
    ("keys", || vec![inputs::keys(100, 0.0), inputs::keys(100, 0.2)]),
    ("turns", || vec![inputs::turns(1500, 0.002), inputs::turns(1500, 0.2)]),
    ("roads", || vec![inputs::roads(200_000, 400_000)]),
    ("words", || vec!["abcdefghi ihgfedcba\n".into()]),
];

type Input = fn(usize) -> String;

/// One case of each other mode at its judge's largest size, and the milliseconds it may add to an
/// empty program. The three slow ones have a tenth of their judge's limit, or of the default.
const JUDGES_LARGEST: [(&str, usize, f64, Input); 21] = [
    ("catch_cow steps", 100_000, 10.0, |cow| line([1, cow - 1])),
    ("catch_cow counted", 100_000, 10.0, |cow| line([1, 1, cow - 1])),
    ("catch_cow route", 100_000, 10.0, |farmer| line([farmer, 0])),
    ("eight_puzzle moves", 3, 10.0, hardest_board),
    ("eight_puzzle count", 3, 10.0, hardest_board),
    ("eight_puzzle spiral", 3, 10.0, |_| "567408321\n".into()),
    ("eight_puzzle chinese", 3, 10.0, hardest_board),
    ("eight_puzzle dfs", 3, 10.0, hardest_board),
    ("eight_queens boards", 8, 10.0, |size| line([size])),
    ("eight_queens count", 14, 200.0, |size| line([size])),
    ("eight_queens first-three", 13, 200.0, |size| line([size])),
    ("eight_queens complete", 8, 10.0, |_| line([1, 7, 7])),
    ("eight_queens blocked", 8, 10.0, |size| "........\n".repeat(size)),
    ("eight_queens holes", 1000, 700.0, inputs::holes),
    ("maze_path path", 5, 10.0, inputs::corner_maze),
    ("maze_path length", 100, 10.0, inputs::corner_maze),
    ("maze_path dfs", 100, 10.0, inputs::corner_maze),
    ("maze_path start-goal", 50, 10.0, inputs::start_goal_maze),
    ("six_point fill", 12, 10.0, |cells| line(vec![0; cells])),
    ("six_point picture", 12, 10.0, |_| {
        "....x....\n.x.x.x.x.\n..x...x..\n.x.x.x.x.\n....x....\n".into()
    }),
    ("six_point hexagram", 12, 10.0, |cells| line(1..=cells)),
];

/// A judge's largest input, and one ten times as large in its side or its number of cases.
const GROWTH: [(&str, [usize; 2], Input); 6] = [
    ("catch_cow route", [100_000, 1_000_000], |farmer| line([farmer, 0])),
    ("eight_puzzle moves", [18_144, 181_440], |boards| {
        inputs::solvable_boards().split_inclusive('\n').take(boards).collect()
    }),
    ("eight_queens holes", [1000, 10_000], inputs::holes),
    ("maze_path labyrinth", [1000, 10_000], |side| inputs::labyrinth("random", side)),
    ("save_oibh dry", [500, 5000], |side| inputs::flood("random", side)),
    ("six_point hexagram", [1000, 10_000], |sets| line(1..=12).repeat(sets)),
];

fn hardest_board(_side: usize) -> String {
    "867254301\n".into()
}
