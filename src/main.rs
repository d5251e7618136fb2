//! The `judge` command. Its code is in the library, so that tests and benchmarks can share it.

fn main() -> std::process::ExitCode {
    frontier_judge::internal::main()
}
