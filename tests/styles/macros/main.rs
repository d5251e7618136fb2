#[macro_use]
extern crate proconio;
extern crate alloc;
extern crate itertools as it;

#[macro_use]
mod macros {
    /// `helper` is whichever the caller has.
    macro_rules! twice {
        ($value:expr) => {
            helper($value)
        };
    }

    #[macro_export]
    macro_rules! show {
        ($values:expr, $method:ident) => {{
            use it::{join, Itertools};
            println!("{}", join($crate::owned($values).$method(), " "))
        }};
    }

    macro_rules! unit {
        ($name:ident, $symbol:literal) => {
            pub struct $name(pub u32);
            impl std::fmt::Display for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    write!(f, "{} {}", self.0, $symbol)
                }
            }
        };
    }
}

mod units {
    unit!(Metres, "m");
}
use units::*;

thread_local!(static NEXT: core::cell::Cell<u32> = core::cell::Cell::new(first()));

fn first() -> u32 {
    1
}

fn owned(values: &[u32]) -> alloc::vec::IntoIter<u32> {
    values.to_vec().into_iter()
}

fn helper(value: u32) -> u32 {
    2 * value
}

fn main() {
    input! { values: [u32] }
    crate::show!(&values, unique);
    println!("{}\n{}", twice!(values[1]), Metres(7));
    let next = || NEXT.with(|next| next.replace(next.get() + 1));
    println!("{} {}", next(), next());
}
