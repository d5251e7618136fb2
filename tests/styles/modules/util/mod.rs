pub use itertools::Itertools as Joinable;

pub mod numbers {
    mod deep;
    pub use deep::*;
}

const WIDTH: usize = 3;
const OPEN: char = '[';

pub fn boxed(value: usize) -> String {
    format!("{OPEN}{value:>WIDTH$}]")
}
