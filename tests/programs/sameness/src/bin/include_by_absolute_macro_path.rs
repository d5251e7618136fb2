// `include_str!` is expanded however its path is written.
// prints: true true
fn main() {
    let texts = [::std::include_str!("../../Cargo.toml"), core::include_str!("../../Cargo.toml")];
    println!("{} {}", texts[0].contains("[package]"), texts[0] == texts[1]);
}
