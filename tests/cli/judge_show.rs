//! `judge show`.

use crate::support::{
    JUDGE, PROBLEMS, SUM, Scratch, all_modes, root, run, show, side_by_side, svg,
};
use std::fs;

#[test]
fn pictures_in_the_docs_are_fresh() {
    const REDRAW: &str = "REDRAW=1 cargo test --test cli pictures";
    let pictures = [
        ("cow", "cow", "catch_cow", "route"),
        ("flood", "flood", "save_oibh", "dry"),
        ("maze-breadth-first", "maze", "maze_path", "path"),
        ("maze-depth-first", "maze", "maze_path", "dfs"),
        ("puzzle", "puzzle", "eight_puzzle", "moves"),
        ("queens", "queens", "eight_queens", "boards"),
        ("star", "star", "six_point", "fill"),
    ];
    let folder = root().join("docs/pictures");
    for (name, input, problem, mode) in pictures {
        let drawn = svg(
            problem,
            mode,
            &fs::read_to_string(folder.join(input).with_extension("in")).unwrap(),
        );
        let path = folder.join(name).with_extension("svg");
        if std::env::var_os("REDRAW").is_some() {
            fs::write(&path, &drawn).unwrap();
        }
        assert!(
            fs::read_to_string(path).ok() == Some(drawn),
            "{name}.svg is stale: run `{REDRAW}`"
        );
    }
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(
        files.filter(|path| path.extension() == Some("svg".as_ref())).count(),
        pictures.len()
    );
}

/// The input and the answer of a small case that has something to draw.
fn telling_case(problem: &str, mode: &str) -> (String, String) {
    let top = root().join("testdata").join(problem);
    let folder = if top.join(mode).is_dir() { top.join(mode) } else { top };
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let cases = paths.filter(|path| path.extension() == Some("in".as_ref())).filter_map(|path| {
        Some((
            fs::read_to_string(&path).ok()?,
            fs::read_to_string(path.with_extension("out")).ok()?,
        ))
    });
    let is_telling = |(input, answer): &(String, String)| {
        let first = answer.lines().next().unwrap_or("");
        let is_dull =
            ["", "0", "-1", "NO", "no solution", "unsolvable", "无法胜利"].contains(&first);
        // Larger counts of moves or of queens are slow.
        let is_slow = ["fifteen", "count", "first-three"].contains(&mode)
            && numbers(answer).iter().any(|&n| n > if mode == "fifteen" { 40 } else { 1000 });
        input.len() < 200 && answer.len() < 1000 && !is_dull && !is_slow
    };
    let fullest = cases
        .filter(is_telling)
        .max_by_key(|(input, answer)| (answer.len(), answer.clone(), input.clone()));
    fullest.unwrap_or_else(|| panic!("{problem} {mode} has no case to draw"))
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The row and column of each of `symbols`, where a cell is `width` characters wide.
fn places(text: &str, symbols: &str, width: usize) -> Vec<(usize, usize)> {
    let rows = text.lines().enumerate().flat_map(|(row, line)| {
        let cells = line.chars().step_by(width).enumerate();
        cells.filter(|&(_, c)| symbols.contains(c)).map(move |(column, _)| (row, column))
    });
    rows.collect()
}

/// Holds a picture against the answer file of its input.
fn assert_shows(problem: &str, mode: &str, answer: &str, drawn: &str) {
    let (heading, body) = drawn.split_once("\n\n").unwrap();
    let count = |symbols: &str| body.matches(|c| symbols.contains(c)).count();
    let all = numbers(answer);
    // Only the first four cases of an input are drawn.
    let four = answer.lines().take(4).filter(|&line| line != "-1").collect::<Vec<_>>().join("\n");
    let after = |marker: &str, skip: usize| -> Vec<usize> {
        drawn.split(marker).skip(1).map(|rest| numbers(rest)[skip]).collect()
    };
    match (problem, mode) {
        ("catch_cow", _) => {
            let steps = if mode == "route" { vec![all[0]] } else { numbers(&four) };
            let headings = drawn.lines().filter(|line| line.contains(" from N = "));
            assert_eq!(headings.map(|line| numbers(line)[0]).collect::<Vec<_>>(), steps);
            let walks = after("1, ", 0).into_iter().map(|length| length - 1);
            assert_eq!(count("→") + walks.sum::<usize>(), steps.iter().sum::<usize>());
        }
        ("eight_puzzle", "moves" | "dfs" | "chinese") => {
            let arrow = |c| match c {
                'l' | '左' => Some('←'),
                'r' | '右' => Some('→'),
                'u' | '上' => Some('↑'),
                'd' | '下' => Some('↓'),
                _ => None,
            };
            let route: String = four.replace("unsolvable", "").chars().filter_map(arrow).collect();
            assert_eq!(body.matches(['←', '→', '↑', '↓']).collect::<String>(), route);
        }
        ("eight_puzzle", _) => assert_eq!(count("←→↑↓"), numbers(&four).iter().sum::<usize>()),
        ("eight_queens", "complete") => assert_eq!(places(body, "♛♕", 2), places(answer, "Q", 1)),
        ("eight_queens", "boards" | "first-three") => {
            let size = numbers(heading)[0];
            let (total, first): (_, Vec<_>) = if mode == "boards" {
                let rows = answer.lines().skip(1).take(size);
                (
                    answer.matches("result").count(),
                    rows.map(|row| row.find(|c| c != 'x').unwrap()).enumerate().collect(),
                )
            } else {
                (
                    all[all.len() - 1],
                    all[..size].iter().map(|column| column - 1).enumerate().collect(),
                )
            };
            assert_eq!(after("Placements on ", 2), [total]);
            let mut queens = places(body, "♛", 2);
            queens.retain(|&(row, column)| row < size && column < size);
            assert_eq!(queens, first);
        }
        ("eight_queens", _) => {
            assert_eq!(after("Placements on ", 2), numbers(&four));
            let boards = after("Placements on ", 0).into_iter().zip(all);
            assert_eq!(count("♛"), boards.map(|(size, total)| size * total.min(12)).sum::<usize>());
        }
        ("maze_path", "path" | "dfs") => {
            let mut route: Vec<_> = all.chunks(2).map(|cell| (cell[0], cell[1])).collect();
            route.sort();
            assert_eq!(numbers(heading), [route.len() - 1]);
            assert_eq!(places(body, "AB┃━┛┓┗┏", 2), route);
        }
        ("maze_path", _) => {
            assert_eq!(numbers(heading), [all[0]]);
            assert_eq!(places(body, "AB┃━┛┓┗┏", 2).len(), all[0] + 1);
        }
        ("save_oibh", _) => assert_eq!((numbers(heading)[0], count("·")), (all[0], all[0])),
        ("six_point", "picture") => {
            let letters = answer.bytes().filter(u8::is_ascii_uppercase);
            assert_eq!(
                numbers(body),
                letters.map(|c| usize::from(c - b'A') + 1).collect::<Vec<_>>()
            );
        }
        ("six_point", "hexagram") => {
            let counts: Vec<_> = numbers(&four).into_iter().filter(|&count| count > 0).collect();
            assert_eq!(after("One filling of ", 0), counts);
        }
        ("six_point", _) if count("*") > 0 => assert_eq!(numbers(heading), all),
        ("six_point", _) => {
            assert_eq!(heading, format!("Fillings: {}", answer.lines().count()));
            let mut shown = numbers(body.split('…').next().unwrap());
            let mut filled: Vec<_> = all.into_iter().take(12 * 12).collect();
            shown.sort();
            filled.sort();
            assert_eq!(shown, filled);
        }
        _ => panic!("nothing is asked of the picture of {problem} {mode}"),
    }
}

#[test]
fn every_mode_draws_what_its_answer_file_says() {
    side_by_side(all_modes(), |(problem, mode)| {
        let (input, answer) = telling_case(problem, mode);
        let drawn = show(problem, mode, &[], &input).exits(0).stdout;
        assert!(!drawn.contains('\x1b'), "{problem} {mode} has colour in a pipe");
        let checked = std::panic::catch_unwind(|| assert_shows(problem, mode, &answer, &drawn));
        assert!(checked.is_ok(), "{problem} {mode} drew, for {input:?}:\n{drawn}");
    });
}

#[test]
fn bad_input_is_refused_as_the_solution_does() {
    side_by_side(PROBLEMS, |(problem, modes)| {
        let ran = show(problem, modes[modes.len() - 1], &[], "\n?").exits(2);
        let ran = ran.says(&format!("{problem}: line 2: expected")).never_says("the solution");
        assert_eq!(ran.stdout, "");
    });
}

#[test]
fn the_terminal_form_reads_without_colour() {
    for (problem, mode, input, drawn) in [
        ("maze_path", "length", "2 3\n001\n100", "Breadth-first: 3 moves\n\nA━┓ ██\n██┗━B\n"),
        ("save_oibh", "dry", "3 3 0*0 *0* 0**", "Dry cells: 1\n\n~~██~~\n██· ██\n~~████\n"),
        (
            "eight_puzzle",
            "count",
            "123456708",
            "1 2 3   1 2 3\n4 5 6   4 5 6\n7 · 8   7 8 ·\nstart   1 →\n",
        ),
        ("eight_queens", "count", "4", "· ♛ · ·    · · ♛ ·\n· · · ♛    ♛ · · ·\n"),
        ("eight_queens", "boards", "", "… and 80 more\n"),
        ("six_point", "fill", "", "[8]───── 9 ───── 2 ───── 7\n"),
        ("catch_cow", "steps", "3 7", "●───────────▶      ×2 → 6\n            ●───▶  +1 → 7\n"),
        ("catch_cow", "steps", "1000000000000000000 5", "−1, 999999999999999995 times → 5\n"),
    ] {
        show(problem, mode, &[], input).prints(drawn);
    }
}

#[test]
fn a_thin_wall_survives_scaling_and_a_long_route_fits_the_page() {
    let maze =
        "2 2100\n".to_owned() + &format!("{}1{}\n", "0".repeat(700), "0".repeat(1399)).repeat(2);
    show("maze_path", "path", &[], &maze).prints("No route").prints("· ░░· ");
    assert!(svg("maze_path", "path", &maze).contains(r#"<path class="Faint" d="M0 0.5m233 0h1""#));

    let far = "0 1000000000000000000";
    assert!(
        show("catch_cow", "steps", &[], far).stdout.lines().all(|line| line.chars().count() <= 80)
    );
    assert!(
        svg("catch_cow", "steps", far).split('"').nth(3).unwrap().parse::<u32>().unwrap() <= 760
    );
}

#[test]
fn a_users_problem_can_have_a_picture_and_its_text_stays_text() {
    let scratch = Scratch::new();
    scratch.judge(&["new", "sum"]).exits(0);
    scratch.write("problems/sum/main.rs", SUM);
    let show = |options: &[&str]| {
        let mut judge = scratch.command(JUDGE);
        judge.args(["show", "sum"]).args(options);
        run(judge, "1 2 <b>&\x1b")
    };
    show(&[]).exits(2).says("the kit has no `draw` function");

    let draw = ".draw(|text| Ok(frontier_judge::kit::picture::Picture::new(text))).run()";
    scratch
        .write("problems/sum/kit.rs", scratch.read("problems/sum/kit.rs").replace(".run()", draw));
    assert_eq!(show(&[]).exits(0).stdout.trim_end(), "1 2 <b>&");
    show(&["--svg", "sum.svg"]).exits(0);
    assert!(scratch.read("sum.svg").contains(">1 2 &lt;b&gt;&amp; </text>"));
    show(&["--svg", "sum.svg"]).exits(0);
    scratch.write("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    show(&["--svg", "logo.svg"]).exits(2).says("would be overwritten");
    show(&["--svg", "problems/sum/main.rs"]).exits(2).says("would be overwritten");
}
