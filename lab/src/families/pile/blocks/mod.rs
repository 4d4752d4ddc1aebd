//! The main game for any k and any pile, without waiting for its answers to repeat.
//!
//! `docs/dev/blocks.md` gives the argument. In short, with m = k + 1:
//!
//! - A **block** runs from one lost pile to just before the next, and has m or m + 1 piles.
//! - The pile r past its start is won by the take r. Call r **fragile** if no other take wins.
//! - Each block's fragile offsets follow from those of the block before, by `rule`.
//! - The lengths soon repeat, in **rounds** of a few blocks. `round` proves that every round then
//!   only permutes and negates some bits, and `waves` follows those for any number of rounds.

mod round;
mod rule;
mod solver;
mod waves;

pub(super) use solver::Blocks;
