//! Answers `k q` and q piles from the built-in tables.
//!
//! Where `build.rs` sets `freestanding`, this is a program without std or a C library: at the
//! contest's size, starting those would take longer than answering.

#![cfg_attr(all(freestanding, not(test)), no_std)]
#![cfg_attr(freestanding, no_main)]

#[cfg(all(freestanding, panic = "unwind", not(test)))]
compile_error!("this build unwinds on a panic, which needs std: turn on the feature `std-main`");

// The core is included rather than linked. So nothing that the library depends on, with whatever
// features, can bring std into this program.
#[allow(dead_code, unused_imports)]
#[path = "../../lookup/mod.rs"]
mod lookup;
#[allow(dead_code, unused_imports)]
#[path = "../../query/mod.rs"]
mod query;

mod chunks;
mod exit;
mod options;
mod program;
mod threads;

#[cfg_attr(freestanding, path = "system/linux/mod.rs", allow(unsafe_code))]
#[cfg_attr(not(freestanding), path = "system/hosted.rs")]
mod system;

#[cfg(freestanding)]
#[allow(unsafe_code)]
mod entry;

#[cfg(not(freestanding))]
fn main() -> std::process::ExitCode {
    use std::sync::{Mutex, PoisonError};

    static MEMORY: Mutex<program::Memory> = Mutex::new(program::Memory::EMPTY);
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let mut memory = MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
    program::run(arguments.iter().map(AsRef::as_ref), query::SignalStack::UNKNOWN, &mut memory)
        .into()
}
