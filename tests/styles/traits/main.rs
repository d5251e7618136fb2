use geometry::Point;
use proconio::input;
use shapes::*;

mod geometry {
    use proconio::source::{Readable, Source};
    use std::io::BufRead;
    use std::ops::Add;

    #[derive(Clone, Copy, Default)]
    pub struct Point<T>(pub T, pub T);

    pub type Whole = Point<i64>;

    impl Readable for Whole {
        type Output = Self;

        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self {
            Point(i64::read(source), i64::read(source))
        }
    }

    impl<T: Add<Output = T>> Add for Point<T> {
        type Output = Self;

        fn add(self, other: Self) -> Self {
            Self(self.0 + other.0, self.1 + other.1)
        }
    }

    impl<T> Point<T> {
        pub const AXES: usize = 2;
    }
}

mod shapes {
    pub use self::hidden::Norm as _;

    mod hidden {
        pub trait Norm {
            fn norm(&self) -> i64;

            fn kind(&self) -> &'static str {
                "point"
            }

            fn overridden(&self) {}
        }

        impl Norm for crate::Point<i64> {
            fn norm(&self) -> i64 {
                self.0 * self.0 + self.1 * self.1
            }

            fn overridden(&self) {}
        }
    }
}

fn main() {
    input! { points: [Point<i64>] }
    let sum = points.into_iter().fold(Point::default(), |sum, point| sum + point);
    println!("({}, {}) {} {} {}", sum.0, sum.1, sum.norm(), sum.kind(), <Point<i64>>::AXES);
}
