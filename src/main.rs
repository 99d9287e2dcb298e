//! The `ashdeck` command.

fn main() -> std::process::ExitCode {
    ashdeck::cli::main(&ashdeck::site::Site::builtin())
}
