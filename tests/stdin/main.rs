//! The binary `marbles` and its engine.
#![cfg(feature = "full-tables")]

#[path = "../common/mod.rs"]
mod common;
mod engine;

mod answers;
mod forms;
mod kernels;
#[cfg(target_os = "linux")]
mod streams;
#[cfg(unix)]
mod threads;

fn marbles() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_marbles"))
}
