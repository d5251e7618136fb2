use crate::brute;
use crate::mangle::assert_survives_mangling;
use crate::read::{self, GROUND, WALL};
use crate::solve::{dry_cells, Cells};
use frontier_judge::kit::Rng;
use itertools::{iproduct, Itertools};

fn solve(cells: &[u8], columns: usize) -> Cells {
    let mut ground = Cells::default();
    cells.chunks(columns).for_each(|row| ground.push_row(row, WALL));
    dry_cells(ground)
}

fn draw(rows: usize, columns: usize, is_wall: impl Fn(usize, usize) -> bool) -> Vec<u8> {
    let cell = |(row, column)| if is_wall(row, column) { WALL } else { GROUND };
    iproduct!(0..rows, 0..columns).map(cell).collect()
}

fn assert_agrees_with_brute_force(cells: &[u8], columns: usize) {
    let map = || cells.chunks(columns).map(String::from_utf8_lossy).join("\n");
    let (dry, flooded) = (solve(cells, columns), brute::flood(cells.to_vec(), columns).unwrap());
    for (at, &cell) in flooded.iter().enumerate() {
        assert_eq!(
            dry.contains((at / columns, at % columns)),
            cell == GROUND,
            "{at} in\n{}",
            map()
        );
    }
    assert_eq!(dry.count(), flooded.iter().filter(|&&cell| cell == GROUND).count(), "{}", map());
}

#[test]
fn every_map_up_to_4_by_4() {
    for (rows, columns) in iproduct!(1..=4, 1..=4) {
        for walls in 0..1u32 << (rows * columns) {
            let cells =
                draw(rows, columns, |row, column| walls >> (row * columns + column) & 1 == 1);
            assert_agrees_with_brute_force(&cells, columns);
        }
    }
}

#[test]
fn generated_maps_of_every_size() {
    for (seed, size) in iproduct!(0..10, 1..=100) {
        let text = crate::map(&mut Rng::with_seed(100 * seed + size), size as usize);
        let rows = text.lines().skip(1).collect_vec();
        assert_agrees_with_brute_force(rows.concat().as_bytes(), rows[0].len());
    }
}

#[test]
fn one_gap_anywhere_in_the_outer_wall_floods_everything() {
    for (rows, columns) in iproduct!([3, 8, 9, 16, 17], [3, 7, 8, 9, 16, 17]) {
        let sides = |row, column| {
            usize::from(row % (rows - 1) == 0) + usize::from(column % (columns - 1) == 0)
        };
        for gap in iproduct!(0..rows, 0..columns) {
            let cells =
                draw(rows, columns, |row, column| sides(row, column) > 0 && (row, column) != gap);
            let is_leak = sides(gap.0, gap.1) == 1;
            let expected = if is_leak { 0 } else { (rows - 2) * (columns - 2) };
            assert_eq!(solve(&cells, columns).count(), expected, "{rows}x{columns}, {gap:?}");
        }
    }
}

#[test]
fn large_maps_need_no_deep_stack() {
    let is_frame = |row, column| row % 499 == 0 || column % 499 == 0;
    let is_baffle = |row, column| column % 2 == 0 && row != if column % 4 == 2 { 498 } else { 1 };
    let sealed = draw(500, 500, |row, column| is_frame(row, column) || is_baffle(row, column));
    let mut winding = sealed.clone();
    winding[1] = GROUND;
    let maps = [draw(500, 500, |_, _| false), winding, sealed];
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let counts = thread.spawn(|| maps.map(|cells| solve(&cells, 500).count())).unwrap();
    assert_eq!(counts.join().unwrap(), [0, 0, 249 * 498 + 249]);
}

#[test]
fn bad_input_is_described() {
    for (text, message) in [
        ("", "expected R, a whole number from 1 to 100000000, found the end of input"),
        ("2 0", r#"expected C, a whole number from 1 to 100000000, found "0""#),
        ("10001 10000", "expected at most 100 million cells, found 10001 rows of 10000"),
        ("2 2\n00\n01", r#"expected row 2 of 2 (2 cells, each one of * 0), found "1""#),
        ("2 2\n000\n0", r#"expected row 1 of 2 (2 cells, each one of * 0), found 3 cells"#),
        ("2 2\n00", r#"expected row 2 of 2 (2 cells, each one of * 0), found the end of input"#),
    ] {
        assert_eq!(read::map(&mut text.into(), |_| {}).unwrap_err().to_string(), message);
    }
}

#[test]
fn no_input_makes_the_reader_panic() {
    assert_survives_mangling(crate::map, |input| {
        let mut ground = Cells::default();
        read::map(input, |row| ground.push_row(row, WALL)).map(|()| dry_cells(ground))
    });
}
