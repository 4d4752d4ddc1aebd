//! The binary `marbles` and its engine.
#![cfg(feature = "full-tables")]

#[path = "../common/mod.rs"]
mod common;
mod engine;

mod answers;
mod forms;
mod paths;
#[cfg(target_os = "linux")]
mod streams;

fn marbles() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_marbles"))
}
