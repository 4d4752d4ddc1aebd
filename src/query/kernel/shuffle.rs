//! Gathers short piles with a shuffle of 16 bytes, which AVX2 and NEON both have.

use super::vector::{BLOCK, Slots, Window, Word, gather_one_by_one};

pub(super) trait Shuffle: Copy {
    /// The bytes of `text` at the `places`, which are below 16.
    fn shuffle(self, text: [u8; 16], places: [u8; 16]) -> [Word; 4];

    /// As [`Vector::gather`](super::vector::Vector::gather).
    #[inline(always)]
    fn gather_by_shuffles<const WORDS: usize>(
        self,
        window: &Window,
        ends: u64,
        mut planes: [&mut Slots; WORDS],
    ) {
        // Long piles are few to a block, so that it is quicker to go to each.
        let [slots] = &mut planes[..] else { return gather_one_by_one(window, ends, planes) };
        for at in (0..BLOCK).step_by(8) {
            let slot = (ends & ((1 << at) - 1)).count_ones() as usize;
            let text = *window[BLOCK + at - 8..].first_chunk().unwrap();
            let words = self.shuffle(text, PLACES.0[usize::from((ends >> at) as u8)]);
            slots[slot..slot + 4].copy_from_slice(&words);
        }
    }
}

#[repr(align(16))]
struct Places([[u8; 16]; 256]);

/// For the ends among the last 8 of 16 bytes, the places of the four bytes before each.
static PLACES: Places = {
    let mut places = [[0; 16]; 256];
    let mut index = 0;
    while index < 256 {
        let mut ends = index as u8;
        let mut byte = 0;
        while byte < 16 {
            places[index][byte] = (ends.trailing_zeros() as usize + 4 + byte % 4) as u8;
            if byte % 4 == 3 {
                ends &= ends.wrapping_sub(1);
            }
            byte += 1;
        }
        index += 1;
    }
    Places(places)
};
