use marbles_lab::emit::{self, Language};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = "1-4/if:t != last and t != own".parse()?;
    let source = emit::source(&rules, Language::Rust, "table", marbles_lab::Budget::default())?;
    std::fs::write(std::env::var("OUT_DIR")? + "/table.rs", source)?;
    Ok(())
}
