use crate::util::Joinable;

pub fn line(values: &[usize]) {
    println!("{}: {}", std::include_str!("label.txt").trim(), values.iter().join(" "));
}
