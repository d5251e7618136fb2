//! The four moves on a grid.

/// A move to a neighbouring cell of a grid, whose rows are counted from the top.
///
/// ```
/// use frontier::Move;
///
/// assert_eq!(Move::ALL.map(Move::letter), ['U', 'D', 'L', 'R']);
/// assert_eq!(Move::Up.offset(), (-1, 0));
/// assert_eq!(Move::Up.opposite(), Move::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// To the row before.
    Up,
    /// To the row after.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Move {
    /// The moves up, down, left and right. A move's index here is its value `as usize`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The move's initial: `U`, `D`, `L` or `R`.
    #[inline]
    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    /// What the move adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Move;

    #[test]
    fn letters_and_offsets_follow_the_order_of_the_variants() {
        assert_eq!(Move::ALL.map(|step| step as usize), [0, 1, 2, 3]);
        assert_eq!(Move::ALL.map(Move::letter), ['U', 'D', 'L', 'R']);
        assert_eq!(Move::ALL.map(Move::offset), [(-1, 0), (1, 0), (0, -1), (0, 1)]);
    }

    #[test]
    fn the_opposite_undoes_a_move() {
        for step in Move::ALL {
            let (rows, columns) = step.offset();
            assert_eq!(step.opposite().offset(), (-rows, -columns));
        }
    }
}
