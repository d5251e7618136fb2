fn main() -> std::process::ExitCode {
    frontier_judge::internal::main()
}
