//! What the test crates share. Each of them uses only a part.
#![allow(dead_code)]

#[path = "../../../tests/common/mod.rs"]
mod core;
pub mod expression;
pub mod plain;

#[allow(unused_imports)]
pub use self::core::{oracle, process, property};

/// The program `marbles`. Cargo builds it for the tests only if they are those of both packages.
#[cfg(feature = "cli")]
pub fn marbles() -> std::path::PathBuf {
    use std::path::Path;
    use std::process::Command;

    let name = format!("marbles{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_BIN_EXE_marbles-lab")).with_file_name(name);
    if !program.exists() {
        process::run(Command::new(env!("CARGO")).args(["build", "-p", "marbles"]), "").answers();
    }
    program
}
