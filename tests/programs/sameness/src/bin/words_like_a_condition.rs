// `feature = "std"` is no condition in a `let`, a format argument or `stringify!`.
// prints: std std feature = "std"
fn main() {
    println!("{}", library::quoted::feature());
}
