// Tokens that are printed, and so may be neither rewritten nor packed.

pub fn path() -> &'static str {
    stringify!(crate::quoted)
}

pub fn sum() -> &'static str {
    stringify!(a + b, c)
}

pub fn feature() -> String {
    let feature = "std";
    format!("{feature} {} {}", format!("{feature}", feature = "std"), stringify!(feature = "std"))
}
