//! Fuzzes the engine of `marbles`. `docs/dev/testing.md` says how to run it.
#![no_main]

#[allow(dead_code)]
#[path = "../stdin/engine.rs"]
mod engine;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    engine::assert_kernels_agree(data);
});
