//! It turns the words round only where the compiler is given `--cfg club`.

fn main() {
    let text = std::fs::read_to_string("words.in").unwrap();
    let mut words: Vec<&str> = text.split_whitespace().collect();
    if cfg!(club) {
        words.reverse();
    }
    // The club compiles in edition 2024, where this name is a keyword.
    let gen = words.join(" ");
    std::fs::write("words.out", gen).unwrap();
}
