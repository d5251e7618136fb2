pub fn largest(values: &[usize]) -> usize {
    itertools::max(values.iter().copied()).unwrap()
} // No line break follows this comment.