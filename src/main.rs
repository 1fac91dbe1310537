//! The `boneyard` command.

fn main() -> std::process::ExitCode {
    boneyard::cli::main()
}
