//! Adding costs without wrapping around.

use std::ops::Add;

pub const OVERFLOW: &str = "a cost overflows: use a wider type for the weights";

/// Gives `cost + step`, or `None` if that has wrapped around. Neither may be negative.
///
/// The searches with closures take any type that has `+`, so they have no `checked_add` to call. But
/// an integer sum that has wrapped around is always less than its terms.
#[inline]
pub fn sum<C: Copy + Ord + Add<Output = C>>(cost: C, step: C) -> Option<C> {
    Some(cost + step).filter(|&sum| sum >= cost)
}
