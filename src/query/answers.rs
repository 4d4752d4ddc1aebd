//! Ready-made answer lines, and the buffer that they are copied to.

use crate::lookup::{Moves, Period, Table};

/// The most bytes that a session reads at once.
pub const MAX_INPUT: usize = 1 << 16;
/// At least the number of rows in any folded table.
const MAX_ROWS: usize = 2048;
/// The most piles that a vector path works on together.
pub(super) const BATCH: usize = 512;
/// The size of a [`Line`], and so of each copy.
pub(super) const LINE_SIZE: usize = 16;
/// A pile takes two bytes or more, but two may be left from the read before. So this never fills.
const MAX_OUTPUT: usize = (MAX_INPUT / 2 + 2) * LINE_SIZE;

/// An answer line with its LF. Its length fills the other bytes, so any load that gets all of the
/// text and more also gets the length.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Line(pub(super) [u8; LINE_SIZE]);

impl Line {
    /// Writes the digits by hand, since `core::fmt` would cost page faults at start-up.
    fn new(moves: Moves) -> Self {
        let mut bytes = [0; LINE_SIZE];
        let mut len = 0;
        for take in moves.iter().chain(moves.is_empty().then_some(0)) {
            bytes[len] = b'0' + take as u8 / 10;
            len += usize::from(take >= 10);
            bytes[len] = b'0' + take as u8 % 10;
            bytes[len + 1] = b' ';
            len += 2;
        }
        bytes[len - 1] = b'\n';
        Self(core::array::from_fn(|i| if i < len { bytes[i] } else { len as u8 }))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0[LINE_SIZE - 1].into()
    }
}

/// All the memory of a session. It starts as zeros, so in a static only the pages in use cost.
#[repr(C)]
pub struct Workspace {
    words: [u32; BATCH],
    lines: [Line; MAX_ROWS],
    output: [u8; MAX_OUTPUT],
}

impl Workspace {
    pub const EMPTY: Self = Self {
        words: [0; BATCH],
        lines: [Line([0; LINE_SIZE]); MAX_ROWS],
        output: [0; MAX_OUTPUT],
    };
}

/// The lines of one folded table, and the answers that wait to be written.
pub(super) struct Answers<'a> {
    /// Scratch space for a vector path, kept here because clearing it on the stack takes time.
    #[cfg_attr(not(all(target_arch = "x86_64", target_feature = "sse2")), expect(dead_code))]
    pub(super) words: &'a mut [u32; BATCH],
    /// One for each pile below the end of `period`, once a table is loaded.
    pub(super) lines: &'a mut [Line; MAX_ROWS],
    pub(super) longest: usize,
    pub(super) period: Period,
    /// ⌊(2^64 − 1) / length⌋, to divide by multiplying.
    reciprocal: u64,
    pub(super) output: &'a mut [u8],
    pub(super) len: usize,
}

impl<'a> Answers<'a> {
    pub(super) fn new(Workspace { words, lines, output }: &'a mut Workspace) -> Self {
        Self {
            words,
            lines,
            longest: 0,
            period: Period { start: 0, length: 1 },
            reciprocal: u64::MAX,
            output,
            len: 0,
        }
    }

    pub(super) fn load(&mut self, table: &Table) {
        self.period = table.period();
        self.reciprocal = u64::MAX / self.period.length;
        for (line, pile) in self.lines[..self.period.end() as usize].iter_mut().zip(0..) {
            *line = Line::new(table.winning_moves(pile));
            self.longest = self.longest.max(line.len());
        }
    }

    /// Appends the answer for one pile.
    #[inline]
    pub(super) fn push(&mut self, pile: u64) {
        let Period { start, length } = self.period;
        let past = pile.saturating_sub(start);
        // The quotient is right or one short.
        let quotient = ((u128::from(past) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = past - quotient * length;
        self.push_row((pile.min(start) + rest.min(rest.wrapping_sub(length))) as usize);
    }

    #[inline]
    pub(super) fn push_row(&mut self, row: usize) {
        let line = &self.lines[row];
        self.output[self.len..][..LINE_SIZE].copy_from_slice(&line.0);
        self.len += line.len();
    }

    /// The answers since the last call.
    pub(super) fn take(&mut self) -> &[u8] {
        &self.output[..core::mem::take(&mut self.len)]
    }
}
