//! Prints the value of a script in a bare QuickJS: the baseline of `suites/kernels.mjs`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let script = std::fs::read(std::env::args().nth(1).ok_or("name a script")?)?;
    let context = rquickjs::Context::full(&rquickjs::Runtime::new()?)?;
    println!("{}", context.with(|scope| scope.eval::<f64, _>(script))?);
    Ok(())
}
