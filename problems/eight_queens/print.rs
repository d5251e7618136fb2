//! A board's printed lines, laid out once: entry c is the row whose queen stands in column c.

/// Rows of `x`, where the queen shows her column from 1, with `A` for 10.
pub fn numbered_rows(size: usize) -> Vec<Vec<u8>> {
    (0..size).map(|column| row(size, b'x', column, b"123456789ABCDE"[column])).collect()
}

/// Rows of `.` and `Q`.
pub fn plain_rows(size: usize) -> Vec<Vec<u8>> {
    (0..size).map(|column| row(size, b'.', column, b'Q')).collect()
}

fn row(size: usize, empty: u8, column: usize, queen: u8) -> Vec<u8> {
    let mut line = vec![empty; size];
    line[column] = queen;
    line.push(b'\n');
    line
}
