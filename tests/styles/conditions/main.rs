use proconio::input;

#[cfg(test)]
use unheard_of::Mock;

#[cfg_attr(test, derive(Mock))]
struct Settings {
    #[cfg(test)]
    mock: Mock,
    size: u32,
}

#[cfg(not(test))]
fn place() -> &'static str {
    "judge"
}

#[cfg(test)]
fn place() -> &'static str {
    "only_in_tests"
}

#[cfg(all(debug_assertions, not(test)))]
const PROFILE: &str = "debug";
#[cfg(not(debug_assertions))]
const PROFILE: &str = "release";

fn main() {
    input!(size: u32);
    #[cfg(test)]
    unheard_of::trace("only_in_tests");
    let settings = Settings { size: if cfg!(test) { 0 } else { size } };
    println!("{} {} {PROFILE}", settings.size, place());
}

#[test]
fn only_in_tests() {}

// These tests stay at home.
#[cfg(test)]
mod tests {
    #[test]
    fn only_in_tests() {}
}
