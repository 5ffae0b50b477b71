use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    for sdk in ["cuda", "rocm"] {
        if env::var_os(format!("CARGO_FEATURE_{}", sdk.to_uppercase())).is_some() {
            let bindings = sdkbind::Builder::sdk(sdk).generate()?;
            bindings.write_to_file(Path::new(&out).join(format!("{sdk}_bindings.rs")))?;
        }
    }
    Ok(())
}
