mod itertools {
    pub fn join() -> &'static str {
        "mine"
    }
}

mod libs {
    pub fn frontier(a: u32, b: u32) -> u32 {
        itertools::fold([a, b], 1, |a, b| a * b)
    }
}

macro_rules! input {
    () => {
        proconio::read_value!(u32)
    };
}

fn main() {
    let (either, proconio) = (input!(), input!());
    println!("{} {}", itertools::join(), ::itertools::join([either, proconio], "+"));
    let itertools = either + proconio;
    println!("{itertools} {} {}", libs::frontier(either, proconio), either);
}
