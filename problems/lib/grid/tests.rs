//! Tests of a grid's neighbours, edges and printing.

use super::*;

#[test]
fn neighbours_are_the_cells_at_that_distance() {
    for (rows, columns) in [(1, 1), (1, 4), (4, 1), (3, 5)] {
        let grid = Grid::filled(rows, columns, ());
        for cell in grid.cells() {
            let rows_away = |other: &Cell| cell.row.abs_diff(other.row);
            let columns_away = |other: &Cell| cell.column.abs_diff(other.column);
            let shares_a_side = |other: &Cell| rows_away(other) + columns_away(other) == 1;
            let touches = |other: &Cell| rows_away(other).max(columns_away(other)) == 1;
            let mut beside: Vec<_> = grid.neighbours(cell).collect();
            beside.sort();
            assert!(grid.cells().filter(shares_a_side).eq(beside.iter().copied()));
            assert!(grid.cells().filter(touches).eq(grid.surroundings(cell)));
            assert_eq!(grid.is_on_border(cell), beside.len() < 4);
            assert_eq!(
                grid.border().filter(|&it| it == cell).count(),
                usize::from(beside.len() < 4)
            );
        }
    }
}

#[test]
fn a_ragged_row_is_named() {
    let error = Grid::from_rows(["ab", "cd", "e"].map(str::bytes)).unwrap_err();
    assert_eq!(error.to_string(), "expected 2 cells in row 3, found 1");
}

#[test]
#[should_panic = "outside the grid"]
fn a_column_too_far_does_not_reach_into_the_next_row() {
    Grid::filled(2, 2, ())[Cell::new(0, 2)]
}

#[test]
fn no_cell_outside_is_on_the_border() {
    let grid = Grid::filled(2, 3, ());
    for (row, column) in [(0, 3), (1, 9), (2, 0), (9, 2)] {
        assert!(!grid.is_on_border(Cell::new(row, column)), "{row}, {column}");
    }
}

#[test]
fn tuples_have_the_neighbours_that_cells_have() {
    let grid = Grid::filled(3, 4, ());
    for cell in grid.cells() {
        assert!(grid.neighbors(cell).eq(grid.neighbours(cell)));
        assert!(neighbors4(cell.into(), (3, 4)).map(Cell::from).eq(grid.neighbours(cell)));
        assert!(crate::neighbors8(cell.into(), (3, 4)).map(Cell::from).eq(grid.surroundings(cell)));
    }
}

#[test]
fn get_takes_a_step_off_any_edge() {
    let grid = Grid::from(vec![vec![1, 2], vec![3, 4]]);
    assert_eq!([grid.get((1, 0)), grid.get(Cell::new(0, 1))], [Some(&3), Some(&2)]);
    for cell in [(usize::MAX, 0), (0, usize::MAX), (2, 0), (0, 2), (1 << 32, 0)] {
        assert_eq!(grid.get(cell), None);
    }
}

#[test]
#[should_panic = "expected 2 cells in row 2, found 1"]
fn ragged_rows_are_no_grid() {
    let _ = Grid::from(vec![vec![1, 2], vec![3]]);
}

#[test]
fn letters_print_joined_and_numbers_spaced() {
    let letters = Grid::from(vec![b"#.".to_vec(), b"AB".to_vec()]);
    assert_eq!(letters.to_string(), "#.\nAB");
    assert_eq!(letters.map(|&byte| char::from(byte)).to_string(), "#.\nAB");
    let numbers = Grid::from(vec![vec![1, -20], vec![300, 4]]);
    assert_eq!(format!("{numbers}"), "1 -20\n300 4");
    assert_eq!(format!("{numbers:3}"), "  1 -20\n300   4");
}
