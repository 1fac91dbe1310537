//! The `boneyard` command.

fn main() -> std::process::ExitCode {
    boneyard::cli::run(std::env::args_os().collect()).into()
}
