fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(feature = "cli")]
    ashdeck::site::compile_module("nim_module", &[], "nim")?;
    Ok(())
}
