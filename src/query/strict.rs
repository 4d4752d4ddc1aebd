//! The contest's own limits and layout.

use super::decode::Symbol;
use super::fault::{Fault, Reason};
use super::reader::Token;

pub(super) const MAX_K: u64 = 10;
pub(super) const MAX_Q: u64 = 9000;
pub(super) const MAX_N: u64 = 9000;

pub(super) const LAYOUT: &str =
    "'k q' and then one n a line, in plain digits with no leading zero, each line ended by LF";

/// Whether `symbol` may come next, after the digits `so_far` of the current number.
pub(super) fn admits(symbol: Symbol, so_far: &[u8], is_first_number: bool) -> bool {
    match symbol {
        Symbol::Char('0'..='9') => so_far != b"0",
        Symbol::Char(' ') => !so_far.is_empty() && is_first_number,
        Symbol::Char('\n') => !so_far.is_empty() && !is_first_number,
        _ => false,
    }
}

pub(super) fn check_range(token: &Token<u64>, name: char, max: u64) -> Result<(), Fault> {
    if (1..=max).contains(&token.value) {
        return Ok(());
    }
    Err(token.fault(Reason::StrictRange { name, max }))
}
