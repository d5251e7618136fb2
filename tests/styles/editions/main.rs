use proconio::input;

static mut CALLS: Vec<u8> = Vec::new();

extern "C" {
    fn abs(x: i32) -> i32;
}

mod random {
    pub fn gen(seed: u64) -> u32 {
        seed.try_into().unwrap()
    }
}
use random::gen;

#[allow(static_mut_refs)]
fn main() {
    input!(n: u64);
    let words: Vec<String> = [String::from("a"), String::from("b")].into_iter().collect();
    let calls = unsafe {
        CALLS.push(0);
        CALLS.len()
    };
    let longest = words.iter().map(String::len).collect::<Vec<_>>();
    let (first, _) = longest.iter().enumerate().find(|(_, &length)| length > 0).unwrap();
    if first > 0 {
        return;
    }
    [-1].into_iter().for_each(|x: i32| assert_eq!(unsafe { abs(x) }, 1));
    let (fits, gen) = (u8::try_from(n).is_ok(), gen(n));
    println!("{fits} {gen} {} {:?} {calls}", words.len(), Vec::from_iter(1..3));
}
