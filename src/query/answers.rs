//! Answers piles from a built-in table, into a buffer.

use super::kernel::{Batch, Kernel, Run};
use super::lines::{GROUP, LINE_SIZE, Lines, MAX_LINE, ROOM};
use super::protocol::Respondent;
use super::reader::Token;
use crate::lookup::{Game, MAX_K, Table};

/// The most bytes that a session reads at once.
pub const MAX_INPUT: usize = 256 << 10;
/// A pile takes two bytes or more, but two may be left from the read before. A copy needs room for
/// a whole group. So this never fills.
const MAX_OUTPUT: usize = (MAX_INPUT / 2 + 2) * MAX_LINE + GROUP * ROOM;
const OUTPUT_SIZE: usize =
    (MAX_OUTPUT + Batch::SHORT_PILES_OFFSET).next_multiple_of(4096) - Batch::SHORT_PILES_OFFSET;

/// The memory for answering. It starts as zeros, so in a static only the pages in use cost anything.
#[repr(C, align(4096))]
pub struct Workspace {
    /// Its size lets the part of the batch that short piles use share one page with the lines.
    output: [u8; OUTPUT_SIZE],
    batch: Batch,
    lines: Lines,
}

impl Workspace {
    pub const EMPTY: Self =
        Self { batch: Batch::EMPTY, lines: Lines::EMPTY, output: [0; OUTPUT_SIZE] };
}

/// The answers that wait to be written.
pub(super) struct Answers<'a> {
    game: Game,
    pub(super) table: Option<Table>,
    workspace: &'a mut Workspace,
    length: usize,
}

impl<'a> Answers<'a> {
    pub(super) fn new(game: Game, workspace: &'a mut Workspace) -> Self {
        Self { game, table: None, workspace, length: 0 }
    }

    /// Answers at most `wanted` plain piles, from where `run` has got to.
    pub(super) fn extend(&mut self, kernel: Kernel, input: &[u8], run: &mut Run, wanted: u64) {
        let Workspace { batch, lines, output } = self.workspace;
        self.length += kernel.answer(input, run, wanted, lines, batch, &mut output[self.length..]);
    }

    /// The answers since the last call.
    pub(super) fn take(&mut self) -> &[u8] {
        &self.workspace.output[..core::mem::take(&mut self.length)]
    }
}

impl Respondent for Answers<'_> {
    type Pile = u64;
    const MAX_K: u64 = MAX_K as u64;

    fn begin(&mut self, k: u64) {
        self.table = Table::new(self.game, k as u32).ok();
        self.table.iter().for_each(|table| self.workspace.lines.load(table));
    }

    #[inline]
    fn answer(&mut self, pile: &Token<u64>) {
        let Workspace { lines, output, .. } = self.workspace;
        let place = lines.period.fold(pile.value) as u32 * LINE_SIZE as u32;
        self.length += lines.copy(&[place.to_le_bytes()], &mut output[self.length..]);
    }
}
