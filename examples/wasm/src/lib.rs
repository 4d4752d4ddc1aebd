//! The look-up as a WebAssembly module. `docs/embedding.md` says how to build and call it.

/// The winning takes as a mask in which bit t − 1 stands for the take t, or −1 for a bad k.
#[unsafe(no_mangle)]
pub extern "C" fn winning_moves(k: u32, n: u64) -> i32 {
    marbles::winning_moves(k, n).map_or(-1, |moves| moves.bits() as i32)
}
