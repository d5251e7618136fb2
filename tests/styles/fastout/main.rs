use proconio::{fastout, input};

#[fastout]
fn main() {
    input!(n: usize);
    println!("start");
    for i in 1..=n {
        print!("{i} ");
    }
    println!();
    for i in 1.. {
        if i * 2 > n {
            println!("stop at {}", i);
            return;
        }
    }
}
