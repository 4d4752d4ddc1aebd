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

use std::process::Command;

#[cfg(not(could_be_freestanding))]
fn marbles() -> Command {
    Command::new(env!("CARGO_BIN_EXE_marbles"))
}

/// Tests unwind, and so does the program that Cargo builds for them. The one without a C library cannot.
/// It links no crate, so one call of the compiler builds it.
#[cfg(could_be_freestanding)]
fn marbles() -> Command {
    const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/marbles");
    static BUILD: std::sync::Once = std::sync::Once::new();
    BUILD.call_once(|| {
        // Another process of the tests may be running an earlier copy.
        let draft = format!("{PROGRAM}-{}", std::process::id());
        let mut rustc = Command::new(env!("RUSTC"));
        rustc.args([
            "src/bin/marbles/main.rs",
            "--crate-name=marbles",
            "--edition=2024",
            "-o",
            &draft,
        ]);
        rustc.args([
            "-Cpanic=abort",
            "-Copt-level=1",
            "-Clto=off",
            "-Ccodegen-units=2",
            "-Cdebug-assertions",
        ]);
        rustc.args([
            "--cfg=freestanding",
            "--cfg=tables_are_built",
            r#"--cfg=feature="full-tables""#,
        ]);
        rustc.args(cfg!(avx512).then_some("--cfg=avx512")).env("OUT_DIR", env!("OUT_DIR"));
        rustc.args(env!("FREESTANDING_LINK_ARGS").split('\t').map(|it| format!("-Clink-arg={it}")));
        common::process::run(&mut rustc, "").answers();
        assert!(!std::fs::read(&draft).unwrap().windows(7).any(|bytes| bytes == b"libc.so"));
        std::fs::rename(draft, PROGRAM).unwrap();
    });
    Command::new(PROGRAM)
}
