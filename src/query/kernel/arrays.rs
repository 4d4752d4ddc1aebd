//! The operations on plain arrays. They say what the instructions do, and run on any machine.

use core::array::from_fn;

use super::vector::{Arithmetic, BLOCK, Word};
use super::wide::Bytes;

/// Vectors of `N` lanes.
#[derive(Clone, Copy)]
pub(super) struct Arrays<const N: usize>;

macro_rules! lane_by_lane {
    ($(fn $name:ident($a:ident $(, $b:ident)?) $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $a: [u32; N] $(, $b: [u32; N])?) -> [u32; N] {
            from_fn(|lane| {
                let $a = $a[lane];
                $(let $b = $b[lane];)?
                $body
            })
        }
    )*};
}

impl<const N: usize> Arithmetic for Arrays<N> {
    type Lanes = [u32; N];

    #[inline(always)]
    fn load(self, words: &[Word]) -> [u32; N] {
        words.first_chunk().unwrap().map(u32::from_le_bytes)
    }

    #[inline(always)]
    fn store(self, lanes: [u32; N], words: &mut [Word]) {
        words[..N].copy_from_slice(&lanes.map(u32::to_le_bytes));
    }

    #[inline(always)]
    fn splat(self, value: u32) -> [u32; N] {
        [value; N]
    }

    #[inline(always)]
    fn shift_right(self, a: [u32; N], bits: u32) -> [u32; N] {
        from_fn(|lane| a[lane] >> bits)
    }

    lane_by_lane! {
        fn add(a, b) { a.wrapping_add(b) }
        fn sub(a, b) { a.wrapping_sub(b) }
        fn mul(a, b) { a.wrapping_mul(b) }
        fn min(a, b) { a.min(b) }
        fn or(a, b) { a | b }
        fn without(a, b) { a & !b }
        // Every digit has bit 4, and no blank has.
        fn blanks(text) { (!text >> 4 & 0x0101_0101) * 0xFF }
        fn join(digits) {
            let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF;
            pairs.wrapping_mul(100 << 16 | 1) >> 16
        }
    }
}

impl Bytes for Arrays<16> {
    fn load_bytes(self, bytes: &[u8; BLOCK]) -> [u32; 16] {
        from_fn(|lane| u32::from_le_bytes(bytes.as_chunks().0[lane]))
    }

    fn to_bytes(self, lanes: [u32; 16]) -> [u8; BLOCK] {
        from_fn(|at| lanes[at / 4].to_le_bytes()[at % 4])
    }

    fn between(self, bytes: [u32; 16], first: u8, last: u8) -> u64 {
        let bytes = self.to_bytes(bytes);
        (0..BLOCK).map(|at| u64::from((first..=last).contains(&bytes[at])) << at).sum()
    }

    fn compress(self, bytes: [u32; 16], mask: u64) -> [u32; 16] {
        let bytes = self.to_bytes(bytes);
        let mut kept = (0..BLOCK).filter(|at| mask >> at & 1 == 1).map(|at| bytes[at]);
        self.load_bytes(&bytes.map(|own| kept.next().unwrap_or(own)))
    }

    fn look_up(
        self,
        table: [u32; 16],
        places: [u32; 16],
        mask: u64,
        otherwise: [u32; 16],
    ) -> [u32; 16] {
        let [table, places, otherwise] =
            [table, places, otherwise].map(|lanes| self.to_bytes(lanes));
        self.load_bytes(&from_fn(|at| {
            if mask >> at & 1 == 1 { table[usize::from(places[at]) % BLOCK] } else { otherwise[at] }
        }))
    }

    fn look_up_in_two(self, table: [[u32; 16]; 2], places: [u32; 16]) -> [u32; 16] {
        let table = table.map(|half| self.to_bytes(half));
        let table = table.as_flattened();
        self.load_bytes(&self.to_bytes(places).map(|place| table[usize::from(place) % table.len()]))
    }
}
