fn main() {
    proconio::input! { a: u64, b: u64 }
    println!("{}", a + b);
}
