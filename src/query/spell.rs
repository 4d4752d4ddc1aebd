//! Spells an answer line, at build time too.

use crate::lookup::Moves;

/// An answer line with its LF, the first byte lowest, and its length.
pub(super) const fn spell(mut moves: Moves) -> (u128, usize) {
    let mut text = 0;
    let mut length = 0;
    loop {
        let take = if let Some(take) = moves.first() { take } else { 0 };
        moves = moves.without(take);
        let after = if moves.is_empty() { b'\n' } else { b' ' };
        let word = u32::from_le_bytes([b'0' + take as u8 / 10, b'0' + take as u8 % 10, after, 0]);
        let (word, bytes) = if take < 10 { (word >> 8, 2) } else { (word, 3) };
        (text, length) = (text | (word as u128) << (8 * length), length + bytes);
        if moves.is_empty() {
            return (text, length);
        }
    }
}
