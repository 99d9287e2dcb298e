use ashdeck::site::Site;

fn main() -> std::process::ExitCode {
    ashdeck::cli::main(&Site::default().with(&ashdeck_nim::catalog(), ashdeck::include_module!("nim")))
}
