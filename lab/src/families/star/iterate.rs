//! One game inside the box, and its star.

use std::fmt;

use super::vectors::MAX_DIMENSIONS;
use crate::support::{Limit, Meter};

/// Who wins when no move fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The player to move loses. The position 0 is left out of the star, since it is no move.
    Normal,
    /// The player to move wins.
    Misere,
}

/// The moves of one iterate that lie inside the box.
#[derive(Clone, PartialEq, Eq)]
pub struct Iterate {
    pub(super) dimensions: usize,
    /// The box is planes × rows × columns, with a side of 1 for a dimension that is not used.
    pub(super) sides: [usize; MAX_DIMENSIONS],
    /// A bit for each column, and whole words for each row.
    pub(super) words: Vec<u64>,
}

impl Iterate {
    /// The move vectors in lexicographic order.
    pub fn members(&self) -> impl Iterator<Item = Vec<u64>> + '_ {
        self.rows().flat_map(move |([plane, row], words)| {
            let columns =
                (0..self.sides[2]).filter(|column| words[column / 64] >> (column % 64) & 1 == 1);
            columns.map(move |column| {
                [plane, row, column].map(|x| x as u64)[MAX_DIMENSIONS - self.dimensions..].to_vec()
            })
        })
    }

    fn row_words(&self) -> usize {
        self.sides[2].div_ceil(64)
    }

    /// The first word of a row.
    pub(super) fn at(&self, plane: usize, row: usize) -> usize {
        (plane * self.sides[1] + row) * self.row_words()
    }

    fn rows(&self) -> impl Iterator<Item = ([usize; 2], &[u64])> {
        let rows = self.words.chunks_exact(self.row_words()).enumerate();
        rows.map(|(index, words)| ([index / self.sides[1], index % self.sides[1]], words))
    }

    /// Replaces `self` by the star of `moves`.
    ///
    /// The bits first mark the positions that have a move to a lost one. Each row is then turned
    /// into its lost positions, as these pass their marks on to the positions above them.
    pub(super) fn star_of(
        &mut self,
        moves: &Self,
        convention: Convention,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let [planes, rows, columns] = self.sides;
        let width = self.row_words();
        meter.spend((planes * rows * (columns + 8)) as u64)?;
        let used =
            |words: &[u64]| words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let move_rows: Vec<_> = moves
            .rows()
            .map(|(at, words)| (at, &words[..used(words)]))
            .filter(|(_, words)| !words.is_empty())
            .collect();
        // For each row, the first column from which some move fits.
        let mut first_live: Vec<usize> = Vec::with_capacity(planes * rows);
        self.words.fill(0);

        for (index, ([plane, row], own_moves)) in moves.rows().enumerate() {
            let own = own_moves
                .iter()
                .position(|&word| word != 0)
                .map(|word| 64 * word + own_moves[word].trailing_zeros() as usize);
            let inherited = [
                (plane > 0).then(|| first_live[index - rows]),
                (row > 0).then(|| first_live[index - 1]),
            ];
            first_live.push(inherited.into_iter().chain([own]).flatten().fold(columns, usize::min));
            let first = if convention == Convention::Misere { first_live[index] } else { 0 };

            let start = self.at(plane, row);
            for column in first..columns {
                let word = start + column / 64;
                let bit = column % 64;
                self.words[word] ^= 1 << bit;
                if self.words[word] >> bit & 1 == 0 {
                    continue;
                }
                let mut steps = 0;
                for &([up, across], words) in
                    move_rows.iter().take_while(|([up, _], _)| plane + up < planes)
                {
                    steps += 2;
                    if row + across < rows {
                        let to = self.at(plane + up, row + across);
                        steps +=
                            or_shifted(&mut self.words[to + column / 64..to + width], words, bit);
                    }
                }
                meter.spend(steps)?;
            }
            if columns % 64 > 0 {
                self.words[start + width - 1] &= (1 << (columns % 64)) - 1;
            }
        }
        self.words[0] &= !1;
        Ok(())
    }
}

/// ORs `source`, moved up by fewer than 64 bits, into `target`. Returns the steps that it took.
fn or_shifted(target: &mut [u64], source: &[u64], shift: usize) -> u64 {
    target.iter_mut().zip(source).for_each(|(to, word)| *to |= word << shift);
    // The bits that spill into the next word. Two shifts, since one of 64 would overflow.
    target[1..].iter_mut().zip(source).for_each(|(to, word)| *to |= word >> 1 >> (63 - shift));
    target.len().min(source.len()) as u64 / 2 + 1
}

impl fmt::Debug for Iterate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.members()).finish()
    }
}
