//! The `life` command.

fn main() -> std::process::ExitCode {
    life::main()
}
