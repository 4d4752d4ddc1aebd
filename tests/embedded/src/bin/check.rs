//! Exits with 0 if the target's answers are the slow solver's.
#![no_std]
#![no_main]

#[path = "../runtime.rs"]
mod runtime;

use core::hint::black_box;

include!("../checksum.rs");
include!(concat!(env!("OUT_DIR"), "/expected.rs"));

mod emitted {
    include!(env!("EMITTED"));
}

const fn answer(k: u32, n: u64) -> u64 {
    match marbles::winning_moves(k, n) {
        Ok(moves) => moves.bits(),
        Err(_) => u64::MAX,
    }
}

const _: () = assert!(answer(4, 6) == 0b101);

#[unsafe(no_mangle)]
extern "C" fn _start() -> u32 {
    // The perfect hashes were made on the host, so they too must suit this byte order.
    let has_lines =
        marbles::winning_moves(4, black_box(6)).is_ok_and(|moves| moves.as_str().len() == 3);
    let built_in = |k, n| answer(k, black_box(n));
    let emitted = |k, n| if k == 10 { emitted::winning_moves(black_box(n)) } else { answer(k, n) };
    let is_right = checksum(HUGE, built_in) == EXPECTED && checksum(HUGE, emitted) == EXPECTED;
    let status = u32::from(!(is_right && has_lines));
    #[cfg(target_arch = "powerpc")]
    // SAFETY: `exit` takes no memory, and does not return.
    unsafe {
        core::arch::asm!("sc", in("r0") 1, in("r3") status)
    };
    status
}
