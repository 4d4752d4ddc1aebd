//! The least program around one call. `--cfg` picks the call.
#![no_std]
#![no_main]
#![allow(unexpected_cfgs, unused_variables)]

#[path = "../runtime.rs"]
mod runtime;

#[cfg(emitted)]
mod emitted {
    include!(env!("EMITTED"));
}

#[unsafe(no_mangle)]
extern "C" fn _start(k: u32, n: u64, game: usize) -> u64 {
    #[cfg(winning_moves)]
    return marbles::winning_moves(k, n).map_or(0, |moves| moves.bits());
    #[cfg(table)]
    return marbles::Table::new(marbles::Game::ALL[game % 4], k)
        .map_or(0, |table| table.winning_moves(n).bits());
    #[cfg(as_str)]
    return marbles::winning_moves(k, n).map_or(0, |moves| moves.as_str().as_ptr() as u64);
    #[cfg(emitted)]
    return emitted::winning_moves(n);
    #[cfg(baseline)]
    return n;
}
