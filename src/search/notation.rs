//! How numbers and ranges are written.

use core::ops::RangeInclusive;

use super::{Refusal, invalid};

/// Parses one whole number of at least `least`.
pub(crate) fn number(text: &str, least: u64) -> Result<u64, Refusal> {
    match text.trim().parse() {
        Ok(number) if number >= least => Ok(number),
        _ => invalid!(
            Malformed,
            "'{}' is not a whole number from {least} to 2^64 - 1",
            text.escape_debug()
        ),
    }
}

/// Parses `N` or `FIRST-LAST`, of at least `least`.
pub(crate) fn range(text: &str, least: u64) -> Result<RangeInclusive<u64>, Refusal> {
    let ends = text.split_once('-').filter(|(first, last)| !first.is_empty() && !last.is_empty());
    let (first, last) = ends.unwrap_or((text, text));
    let (first, last) = (number(first, least)?, number(last, least)?);
    if first > last {
        invalid!(Malformed, "the range {first}-{last} runs backwards; write {last}-{first}");
    }
    Ok(first..=last)
}
