#![forbid(unsafe_code)]
use itertools::*;
use prelude::*;
use proconio::{marker::*, *};

mod prelude {
    pub use std::fmt::Write as _;
    pub use std::{collections::*, convert::*};
    pub use Side::*;

    pub enum Side {
        West,
        East,
    }
}

fn main() {
    input! { n: usize, order: [Usize1; n], word: Chars }
    // A comment that the bundle keeps.
    println!("{}", sorted(order.clone()).join("-"));
    let mut text = String::new();
    write!(text, "{}", word.iter().format("|")).unwrap();
    println!("{text}");
    let side = if order.iter().collect::<BTreeSet<_>>().len() == n { West } else { East };
    let choice = if matches!(side, West) { Either::Left(identity(order[0])) } else { Either::Right(0) };
    println!("{}", choice.either(|x| format!("left {x}"), |x| format!("right {x}")));
    println!("{} {}", chain!(0..n, [9]).count(), iproduct!(0..n, 0..2).count());
}
