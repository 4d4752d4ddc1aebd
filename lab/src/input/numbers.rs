//! Numbers as spreadsheets and people write them.

use marbles::query::Escaped;

use super::cells::delimiter;
use crate::support::{Refusal, invalid};

/// What people put between thousands.
fn is_mark(character: char) -> bool {
    matches!(
        character,
        ',' | '.' | ' ' | '\'' | '’' | '\u{A0}' | '\u{2006}'..='\u{200A}' | '\u{202F}'
    )
}

/// The number in groups of three digits, such as `1,200`, with which the text starts, and its mark.
fn grouped(text: &str) -> Option<(&str, char)> {
    let digits = |text: &str| text.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let lead = Some(digits(text)).filter(|it| (1..=3).contains(it) && !text.starts_with('0'))?;
    let mark = text[lead..].chars().next().filter(|&it| is_mark(it))?;
    let mut rest = &text[lead..];
    while let Some(group) = rest.strip_prefix(mark).filter(|group| digits(group) == 3)
        && !group[3..].starts_with(|next: char| next.is_alphabetic() || "_^".contains(next))
    {
        rest = &group[3..];
    }
    Some((&text[..text.len() - rest.len()], mark)).filter(|(number, _)| number.len() > lead)
}

/// Refuses a row in which a gap between numbers may be a thousands separator.
///
/// Any count of piles is likely. But `100,200` and `100 200` are how two stacks are written.
pub(super) fn refuse_thousands(row: &str, are_stacks: bool) -> Result<(), Refusal> {
    let row = row.trim();
    let is_gap = |it: char| it.is_whitespace() || ",;\"".contains(it);
    let has_other_gaps = row.contains(|it| is_gap(it) && it != ',');
    let is_delimited = delimiter(row).is_some();
    let is_in_doubt = |&(number, mark): &(&str, char)| match mark {
        _ if number.split(mark).any(|group| group.starts_with('0')) => true,
        ',' => !are_stacks || has_other_gaps,
        ' ' => is_delimited || row.starts_with('"') || !are_stacks && number == row,
        _ => true,
    };
    let mut rest = row;
    while !rest.is_empty() {
        let found = grouped(rest);
        if let Some((number, _)) = found.filter(is_in_doubt) {
            invalid!(
                Malformed,
                "'{}' may hold a thousands separator; write one number in digits alone, or put a comma and a space between two",
                Escaped(number.as_bytes())
            );
        }
        let end = found.map_or(0, |(number, _)| number.len());
        rest = rest[end..].split_once(is_gap).map_or("", |(_, next)| next);
    }
    Ok(())
}

/// A cell without the `.0` or `,0` of a column of decimals.
pub(super) fn whole_part(cell: &str) -> Result<&str, Refusal> {
    let Some((whole, fraction)) = cell.split_once(['.', ',']) else { return Ok(cell) };
    if let Some((decimals, exponent)) = fraction.split_once("E+").or(fraction.split_once("e+"))
        && exponent.parse().is_ok_and(|exponent: usize| exponent > decimals.len())
    {
        invalid!(
            Malformed,
            "'{}' may have been rounded by a spreadsheet; write all its digits",
            Escaped(cell.as_bytes())
        );
    }
    let is_whole = !whole.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    Ok(if is_whole { whole } else { cell })
}
