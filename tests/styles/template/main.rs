macro_rules! prelude {
    () => {
        #[allow(unused_imports)]
        use proconio::{input, marker::*};
    };
}

macro_rules! show {
    ($values:expr) => {{
        use itertools::*;
        println!("{}", $values.iter().sorted().join(" "));
    }};
}

macro_rules! methods {
    ($($name:ident => $value:expr),*) => {
        $(fn $name(&self) -> usize { $value })*
    };
}

trait Shape {
    methods!(corners => 0);

    fn sides(&self) -> usize {
        0
    }

    fn edges(&self) -> usize {
        0
    }
}

impl Shape for () {
    methods!(corners => 3, sides => 3, edges => 3);
}

mod solution {
    prelude!();

    pub fn solve(extra: usize) {
        input! { mut values: [Usize1] }
        values.push(extra);
        show!(values);
    }
}

fn main() {
    solution::solve(().sides());
}
