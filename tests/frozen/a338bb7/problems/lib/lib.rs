//! Your own library. A bundle takes only what its solution reaches.

pub fn digit_sum(number: u64) -> u64 {
    if number == 0 {
        return 0;
    }
    number % 10 + digit_sum(number / 10)
}

/// The divisors in rising order.
pub fn divisors(number: u64) -> Vec<u64> {
    (1..=number).filter(|divisor| number % divisor == 0).collect()
}
