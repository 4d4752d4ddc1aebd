//! How numbers, ranges and lists are written.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Refusal, RefusalKind, invalid};

/// The largest exponent, and the most digits that a power may have.
const MAX_EXPONENT: u32 = 100_000;

/// Parses a whole number of any size: `1000000`, `1_000_000`, `1e6`, `2.5e6` or `10^6`. A power
/// may have a number added or taken away, as in `2^64-1`.
pub(crate) fn whole(text: &str) -> Result<BigUint, Refusal> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let sign = text
        .rfind(['+', '-'])
        .filter(|&at| text[..at].ends_with(|last: char| last.is_ascii_digit()));
    let value = match sign.map(|at| text.split_at(at)) {
        Some((power, offset)) if power.contains(['^', 'e', 'E', '*']) => {
            product(power)?.zip(digits(&offset[1..])).and_then(|(power, small)| {
                if offset.starts_with('+') {
                    Some(power + small)
                } else {
                    (power >= small).then(|| power - small)
                }
            })
        }
        _ => product(text)?,
    };
    match value {
        Some(value) => Ok(value),
        None => invalid!(
            Malformed,
            "expected a whole number from 0 up, written like 1000000, 1_000_000, 1e6 or 10^6"
        ),
    }
}

/// Digits, a power or scientific notation.
fn product(text: &str) -> Result<Option<BigUint>, Refusal> {
    let power = |base: BigUint, exponent: BigUint| {
        // A base below 2 has small powers, but the limit on the exponent holds for it too.
        let small = u32::try_from(exponent).ok().filter(|&exponent| exponent <= MAX_EXPONENT);
        match small
            .filter(|&exponent| base.bits() * u64::from(exponent) <= 4 * u64::from(MAX_EXPONENT))
        {
            Some(exponent) => Ok(base.pow(exponent)),
            None => invalid!(
                OutOfRange,
                "the power is too large; the limit is 10^{MAX_EXPONENT}, and larger numbers need all their digits"
            ),
        }
    };
    if let Some((base, exponent)) = text.split_once('^').or(text.split_once("**")) {
        return digits(base)
            .zip(digits(exponent))
            .map(|(base, exponent)| power(base, exponent))
            .transpose();
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return Ok(digits(text)) };
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent));
    let exponent =
        exponent.filter(|exponent| *exponent >= fraction.len().into() && !integer.is_empty());
    let parts = digits(&[integer, fraction].concat()).zip(exponent);
    parts
        .map(|(mantissa, exponent)| Ok(mantissa * power(10_u8.into(), exponent - fraction.len())?))
        .transpose()
}

/// Digits, which may have an underscore before each three.
fn digits(text: &str) -> Option<BigUint> {
    let mut groups = text.split('_');
    let is_grouped = !groups.next()?.is_empty() && groups.all(|group| group.len() == 3);
    let plain = String::from_iter(text.split('_'));
    (is_grouped && plain.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| from_digits(plain.as_bytes()))
}

/// Works by halves, since digit by digit a million digits would take quadratic time.
fn from_digits(digits: &[u8]) -> BigUint {
    if digits.len() <= 19 {
        return digits.iter().fold(0, |sum, digit| 10 * sum + u64::from(digit - b'0')).into();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    from_digits(high) * BigUint::from(10_u8).pow(low.len() as u32) + from_digits(low)
}

/// Parses one whole number of at least `least`.
pub(crate) fn number(text: &str, least: u64) -> Result<u64, Refusal> {
    match whole(text.trim()).ok().and_then(|number| number.try_into().ok()) {
        Some(number) if number >= least => Ok(number),
        _ => invalid!(
            Malformed,
            "'{}' is not a whole number from {least} to 2^64 - 1; write numbers and ranges like 2,4,7 or 1-3,7",
            text.escape_debug()
        ),
    }
}

/// Parses `N`, or `FIRST-LAST` or `FIRST..LAST` with both ends included, of at least `least`.
pub(crate) fn range(text: &str, least: u64) -> Result<RangeInclusive<u64>, Refusal> {
    let ends = ["..=", "..", "-", "–"].iter().find_map(|mark| text.split_once(mark));
    let ends = ends.filter(|(first, last)| !first.trim().is_empty() && !last.is_empty());
    let (first, last) = ends.unwrap_or((text, text));
    let (first, last) = (number(first, least)?, number(last, least)?);
    if first > last {
        invalid!(Malformed, "the range {first}-{last} runs backwards; write {last}-{first}");
    }
    Ok(first..=last)
}

/// The items of a list, which has commas between them and may stand in brackets or braces.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    let inside = |(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close);
    let text = [('[', ']'), ('{', '}')].into_iter().find_map(inside).map_or(text, str::trim);
    text.split(',').skip(text.is_empty().into())
}

/// The items of a list of numbers and ranges, without their spaces.
///
/// `1,4,100` is a list. But a comma is as likely to be a thousands separator in `2,048`, in the
/// range `1-2,500`, in the spaced list `7, 9,500`, and against the order in `7,1,500`. Those fail.
pub(crate) fn numeric_items(text: &str) -> Result<Vec<&str>, Refusal> {
    let items = Vec::from_iter(items(text));
    let is_spaced = items.iter().any(|item| item.starts_with(char::is_whitespace));
    let mut previous = None;
    for (before, after) in items.iter().zip(items.iter().skip(1)) {
        let own = number(before, 0).ok();
        if may_group(before, after) {
            let joined = [*before, *after].concat();
            let is_range = joined.contains(['-', '–', '.'])
                && (range(&joined, 0).is_ok() || open_range(&joined).is_some());
            let is_out_of_order = own.is_some() && own <= previous && own < number(after, 0).ok();
            if after.starts_with('0') || is_spaced || is_range || is_out_of_order {
                return Err(grouped(before, after));
            }
        }
        previous = range(before, 0).ok().map(|range| *range.end());
    }
    Ok(items.into_iter().map(str::trim).collect())
}

/// Parses `FIRST-` or `FIRST..`, which has no end.
pub(crate) fn open_range(text: &str) -> Option<RangeInclusive<u64>> {
    let first = text.strip_suffix('-').or(text.strip_suffix(".."))?;
    number(first, 1).ok().map(|first| first..=u64::MAX)
}

/// Whether a comma between these stands as a thousands separator does: after up to three digits, and before three.
pub(crate) fn may_group(before: &str, after: &str) -> bool {
    (1..=3).contains(&last_digits(before).len()) && first_digits(after).len() == 3
}

/// The refusal of such a comma.
pub(crate) fn grouped(before: &str, after: &str) -> Refusal {
    let high = last_digits(before);
    let low = first_digits(after);
    let text = format!(
        "'{high},{low}' may hold a thousands separator; write {high}{low} for one number, or put a space after the comma for two"
    );
    Refusal::invalid(RefusalKind::Malformed, text)
}

fn first_digits(text: &str) -> &str {
    text.split(|it: char| !it.is_ascii_digit()).next().unwrap_or_default()
}

fn last_digits(text: &str) -> &str {
    text.rsplit(|it: char| !it.is_ascii_digit()).next().unwrap_or_default()
}
