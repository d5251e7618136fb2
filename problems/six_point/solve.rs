//! ```text
//!         0
//!   1   2   3   4
//!     5       6
//!   7   8   9   10
//!         11
//! ```
//!
//! Every cell lies on two of the six lines, so each line sums to a third of all the numbers. The
//! search fills the three lines of the triangle 1-4-11 in turn, and a line's last cell has no choice.
//! That takes six choices, and leaves the tips 0, 7 and 10, of which the other three lines give
//! the sum of each pair, and so each one.

use itertools::Itertools;
use std::iter::from_fn;

/// The number in each cell.
pub type Star = [u32; 12];

pub const ONE_TO_TWELVE: [u32; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/// Every filling with these distinct numbers, from 1 to 999,999, that keeps the givens, in
/// ascending order. A given of 0 leaves its cell free.
pub fn fillings(numbers: &[u32; 12], givens: &Star) -> Vec<Star> {
    let mut found = Vec::new();
    if let Some(search) = Search::new(numbers, givens) {
        search.run(|star| found.push(star));
    }
    found.sort_unstable();
    found
}

/// The number of fillings, where those that differ by a rotation or reflection count as one.
///
/// Of a filling's twelve images, exactly two have the first number in cell 1, if it stands on a tip,
/// or else in cell 2. So only those need to be found.
pub fn count_up_to_symmetry(numbers: &[u32; 12]) -> usize {
    let with_first_in = |cell: usize| {
        let mut givens = [0; 12];
        givens[cell] = numbers[0];
        fillings(numbers, &givens).len()
    };
    (with_first_in(1) + with_first_in(2)) / 2
}

/// A set of the numbers, in which bit i stands for `numbers[i]`.
type Set = u32;

const BUCKETS: usize = 256;

struct Search<'a> {
    numbers: &'a [u32; 12],
    line_sum: u32,
    /// What the givens let each cell take.
    allowed: [Set; 12],
    /// The numbers by their remainder, so that looking one up is seldom a scan.
    buckets: [Set; BUCKETS],
}

impl<'a> Search<'a> {
    /// `None` if the line sum is not whole.
    fn new(numbers: &'a [u32; 12], givens: &Star) -> Option<Self> {
        let allowed = givens.map(|given| {
            let fits =
                |number| if given == 0 { !givens.contains(number) } else { *number == given };
            numbers.iter().positions(fits).map(|i| 1 << i).sum()
        });
        let mut buckets = [0; BUCKETS];
        for (i, &number) in numbers.iter().enumerate() {
            buckets[number as usize % BUCKETS] |= 1 << i;
        }
        let total: u32 = numbers.iter().sum();
        (total % 3 == 0).then_some(Self { numbers, line_sum: total / 3, allowed, buckets })
    }

    fn run(&self, mut each: impl FnMut(Star)) {
        for (first, used) in self.choices(1, 0) {
            let mut star = [0; 12];
            star[1] = first;
            self.fill_line([1, 2, 3, 4], &mut star, used, |star, used| {
                self.fill_line([1, 5, 8, 11], star, used, |star, used| {
                    self.fill_last_two([4, 11, 6, 9], star, used, |star, used| {
                        if self.fill_tips(star, used).is_some() {
                            each(*star);
                        }
                    })
                })
            });
        }
    }

    /// Calls `then` for every way to complete a line whose first cell is filled.
    fn fill_line(
        &self,
        line: [usize; 4],
        star: &mut Star,
        used: Set,
        mut then: impl FnMut(&mut Star, Set),
    ) {
        for (number, used) in self.choices(line[1], used) {
            star[line[1]] = number;
            self.fill_last_two(line, star, used, &mut then);
        }
    }

    /// The same where its first two cells are filled.
    fn fill_last_two(
        &self,
        [first, second, third, last]: [usize; 4],
        star: &mut Star,
        used: Set,
        mut then: impl FnMut(&mut Star, Set),
    ) {
        let lacking = self.line_sum.saturating_sub(star[first] + star[second]);
        for (number, used) in self.choices(third, used) {
            if let Some(used) = self.put(last, lacking.saturating_sub(number), star, used) {
                star[third] = number;
                then(star, used);
            }
        }
    }

    /// Adding the lines 0-2-5-7 and 0-3-6-10 and taking away 7-8-9-10 leaves cell 0 twice and no
    /// other tip. The halving is exact, and the bottom line right, whenever all three tips find a
    /// place: the six lines together hold twice the total, and five of them have their share.
    fn fill_tips(&self, star: &mut Star, used: Set) -> Option<Set> {
        let (left, right, bottom) = (star[2] + star[5], star[3] + star[6], star[8] + star[9]);
        let top = (self.line_sum + bottom).saturating_sub(left + right) / 2;
        let used = self.put(0, top, star, used)?;
        let used = self.put(7, self.line_sum.saturating_sub(top + left), star, used)?;
        self.put(10, self.line_sum.saturating_sub(top + right), star, used)
    }

    /// Puts `number` in `cell` if it may go there, and returns what is used then. A line that is
    /// over its sum asks for 0, which may go nowhere.
    fn put(&self, cell: usize, number: u32, star: &mut Star, used: Set) -> Option<Set> {
        let candidates = self.buckets[number as usize % BUCKETS] & self.allowed[cell] & !used;
        let i = members(candidates).find(|&i| self.numbers[i] == number)?;
        star[cell] = number;
        Some(used | 1 << i)
    }

    /// Each number that `cell` may take, with what is used then.
    fn choices(&self, cell: usize, used: Set) -> impl Iterator<Item = (u32, Set)> + '_ {
        members(self.allowed[cell] & !used).map(move |i| (self.numbers[i], used | 1 << i))
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
