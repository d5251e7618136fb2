use itertools::{izip, Itertools};
use proconio::input;

fn main() {
    input! { n: usize, a: [i32; n] }
    let orders = a.iter().unique().sorted().permutations(3).map(|order| order.iter().join(""));
    println!("{}", orders.format(" "));
    println!("{:?}", a.iter().sorted_unstable().dedup_with_count().collect_vec());
    println!("{:?}", a.iter().tuple_windows().map(|(x, y)| y - x).collect_vec());
    let equal_or_far = a.iter().tuple_combinations().filter(|&(x, y)| x - y == 2).count();
    println!("{} {}", equal_or_far + 1, a.iter().rposition(|&x| x == 3).unwrap());
    let sums = izip!(&a, 0.., [0, 3, -2, -1]).map(|(x, index, y)| x + index + y);
    println!("{:?}", sums.collect::<Vec<_>>());
}
