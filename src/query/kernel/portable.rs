//! Reads plain lines eight bytes at a time, in ordinary registers.

use crate::query::answers::Answers;

/// The bytes that hold any plain line.
const WINDOW: usize = 26;
const POWERS_OF_TEN: [u64; 9] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const fn each_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

pub(super) fn answer_lines(
    input: &[u8],
    at: &mut usize,
    wanted: u64,
    answers: &mut Answers,
) -> u64 {
    let mut rest = &input[*at..];
    let mut done = 0;
    while done < wanted
        && let Some((pile, length)) = rest.first_chunk().and_then(read_line)
    {
        answers.push(pile);
        rest = &rest[length..];
        done += 1;
    }
    *at = input.len() - rest.len();
    done
}

/// The pile on a plain line, and the length of the line.
#[inline]
fn read_line(window: &[u8; WINDOW]) -> Option<(u64, usize)> {
    let (mut pile, mut length) = (0_u64, 0);
    for &word in window.as_chunks().0 {
        let values = u64::from_le_bytes(word) ^ each_byte(b'0');
        // Adding 118 sets the top bit of a value above 9. Carries spoil only the bytes after it.
        let strays = (values.wrapping_add(each_byte(118)) | values) & each_byte(0x80);
        let digits = strays.trailing_zeros() as usize / 8;
        if digits > 0 {
            let part = eight_digits(values << (64 - 8 * digits));
            pile = pile.checked_mul(POWERS_OF_TEN[digits])?.checked_add(part)?;
            length += digits;
        }
        if digits < 8 {
            break;
        }
    }
    match window[length..] {
        _ if length == 0 => None,
        [b'\n', ..] => Some((pile, length + 1)),
        [b'\r', b'\n', ..] => Some((pile, length + 2)),
        _ => None,
    }
}

/// Joins eight digit values, the most significant in the low byte: in pairs, fours, then all.
#[inline]
fn eight_digits(values: u64) -> u64 {
    let pairs = values.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
