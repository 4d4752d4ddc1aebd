//! Limits on any input, and the contest's own limits and layout.

use super::decode::Symbol;

pub(super) const MAX_TITLES: u32 = 10;
pub(super) const MAX_TITLE_LENGTH: usize = 4096;

/// The largest values of a test file, which must also keep the strict layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub k: u64,
    pub q: u64,
    pub n: u64,
    /// What a message calls them.
    pub name: &'static str,
}

impl Limits {
    pub const CONTEST: Self = Self { k: 10, q: 9000, n: 9000, name: "--strict" };
}

pub(super) const STRICT_LAYOUT: &str =
    "'k q' and then one n a line, in plain digits with no leading zero, each line ended by LF";

/// Whether `symbol` may come next, after the digits `so_far` of the current number.
pub(super) fn strict_admits(symbol: Symbol, so_far: &[u8], is_first_number: bool) -> bool {
    match symbol {
        Symbol::Char('0'..='9') => so_far != b"0",
        Symbol::Char(' ') => !so_far.is_empty() && is_first_number,
        Symbol::Char('\n') => !so_far.is_empty() && !is_first_number,
        _ => false,
    }
}
