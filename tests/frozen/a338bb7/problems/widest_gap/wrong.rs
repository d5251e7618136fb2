//! Wrong: the smallest starts at 0, which shows only where all numbers are positive.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut smallest = 0;
    let mut largest = i32::MIN;
    for word in text.split_whitespace() {
        let number: i32 = word.parse().unwrap();
        smallest = smallest.min(number);
        largest = largest.max(number);
    }
    println!("{}", largest - smallest);
}
