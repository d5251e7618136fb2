//! The input formats. A pair is where the farmer stands, then the cow.

use frontier::{try_input, Input, Result, Whole};

const MAX_POSITION: u64 = 1_000_000_000_000_000_000;
/// Lower, because a route may visit every position on the way.
const MAX_ROUTE_POSITION: u64 = 10_000_000;

pub fn pairs(input: &mut Input, mut each: impl FnMut(u64, u64) -> Result) -> Result {
    loop {
        let (farmer, cow) = pair(input, MAX_POSITION)?;
        each(farmer, cow)?;
        if !input.has_more() {
            return Ok(());
        }
    }
}

pub fn counted_pairs(input: &mut Input, mut each: impl FnMut(u64, u64) -> Result) -> Result {
    try_input! { from input, count: with Whole("T", 0..=u32::MAX) }
    for _ in 0..count {
        let (farmer, cow) = pair(input, MAX_POSITION)?;
        each(farmer, cow)?;
    }
    Ok(())
}

pub fn route_pair(input: &mut Input) -> Result<(u64, u64)> {
    pair(input, MAX_ROUTE_POSITION)
}

fn pair(input: &mut Input, max: u64) -> Result<(u64, u64)> {
    try_input! { from input, farmer: with Whole("N", 0..=max), cow: with Whole("K", 0..=max) }
    Ok((farmer, cow))
}
