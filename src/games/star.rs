//! The star operator on vector subtraction games.
//!
//! A game is a set of move vectors, and its star is the game whose moves are its lost positions.
//! Whether a position is lost depends only on the moves below it, so inside a box every iterate is
//! exact. What holds outside the box is not known.
//!
//! ```
//! use marbles::Budget;
//! use marbles::games::star::{Convention, Orbit};
//!
//! let orbit = Orbit::new(&"4,9".parse()?, 20, Convention::Misere, Budget::default())?;
//! let lost: Vec<_> = orbit.iterate(1)?.members().flatten().collect();
//! assert_eq!(lost, [4, 5, 6, 7, 12, 17, 18, 19]);
//! # Ok::<(), marbles::Refusal>(())
//! ```

use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

use crate::budget::Meter;
use crate::refusal::invalid;
use crate::{Budget, Limit, Refusal, notation};

const MAX_DIMENSIONS: usize = 3;

/// Who wins when no move fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The player to move loses. The position 0 is left out of the star, since it is no move.
    Normal,
    /// The player to move wins.
    Misere,
}

/// Move vectors in one to three dimensions, written like `4,9` or `4x0,0x3`.
///
/// A coordinate may be a range: `1-9x0,0x1-9` is two-pile Nim up to 9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vectors(Vec<Vec<RangeInclusive<u64>>>);

impl Vectors {
    /// The number of coordinates.
    pub fn dimensions(&self) -> usize {
        self.0[0].len()
    }
}

impl FromStr for Vectors {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut vectors: Vec<Vec<_>> = Vec::new();
        for item in text.split(',') {
            let vector = item
                .split('x')
                .map(|part| notation::range(part, 0))
                .collect::<Result<Vec<_>, _>>()?;
            let (size, first) = (vector.len(), vectors.first().unwrap_or(&vector).len());
            if size > MAX_DIMENSIONS {
                invalid!(
                    "the move '{item}' has {size} coordinates; at most {MAX_DIMENSIONS} are \
                     allowed"
                );
            }
            if size != first {
                invalid!(
                    "the move '{item}' has another number of coordinates than the first, which \
                     has {first}"
                );
            }
            if vector.iter().all(|range| range.contains(&0)) {
                invalid!("the move '{item}' may take nothing; a move needs a coordinate above 0");
            }
            vectors.push(vector);
        }
        Ok(Self(vectors))
    }
}

/// The moves of one iterate that lie inside the box.
#[derive(Clone, PartialEq, Eq)]
pub struct Iterate {
    dimensions: usize,
    /// The box is planes × rows × columns, with a side of 1 for a dimension that is not used.
    sides: [usize; MAX_DIMENSIONS],
    /// A bit for each column, and whole words for each row.
    words: Vec<u64>,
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
    fn at(&self, plane: usize, row: usize) -> usize {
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
    fn star_of(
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
                let (word, bit) = (start + column / 64, column % 64);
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

/// Where the iterates stop changing inside the box. The count of steps belongs to that box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stable {
    /// The first iterate that comes back.
    pub iterate: Iterate,
    /// The number of steps to it.
    pub steps: u64,
    /// The other game of the 2-cycle, which is how normal play ends. Misère ends in a fixed point.
    pub partner: Option<Iterate>,
}

/// A game, its star, the star of that, and so on.
pub struct Orbit {
    /// The newest iterate comes first.
    latest: [Iterate; 3],
    steps: u64,
    convention: Convention,
    meter: Meter,
}

impl Orbit {
    /// Starts from `moves`, in the box of the positions whose coordinates are all below `below`.
    ///
    /// # Errors
    /// If `below` is 0, or the box would pass the budget.
    pub fn new(
        moves: &Vectors,
        below: u64,
        convention: Convention,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        if below == 0 {
            invalid!("the box is empty; its side must be at least 1");
        }
        let (dimensions, mut meter) = (moves.dimensions(), Meter::new(budget));
        let rows = below.saturating_pow(dimensions as u32 - 1);
        meter.spend(rows.saturating_mul(below))?;
        // The notes on each row that a step keeps.
        meter.claim(rows.saturating_mul(72))?;
        let words = rows.saturating_mul(below.div_ceil(64));

        let unused = MAX_DIMENSIONS - dimensions;
        let sides = core::array::from_fn(|axis| if axis < unused { 1 } else { below as usize });
        if words > meter.room_for::<u64>() as u64 / 3 {
            return Err(Limit::Memory.into());
        }
        let mut empty = || meter.filled(0, words).map(|words| Iterate { dimensions, sides, words });
        let [mut first, second, third] = [empty()?, empty()?, empty()?];
        for vector in &moves.0 {
            let along = |axis: usize| {
                axis.checked_sub(unused).map_or(0..1, |i| {
                    *vector[i].start()..vector[i].end().saturating_add(1).min(below)
                })
            };
            for (plane, row) in along(0).flat_map(|plane| along(1).map(move |row| (plane, row))) {
                meter.spend(1 + along(2).end.saturating_sub(along(2).start))?;
                let start = first.at(plane as usize, row as usize);
                along(2).for_each(|column| {
                    first.words[start + column as usize / 64] |= 1 << (column % 64)
                });
            }
        }
        Ok(Self { latest: [first, second, third], steps: 0, convention, meter })
    }

    /// Takes one step, and returns the length of the cycle that it closes, if it closes one.
    fn step(&mut self) -> Result<Option<u64>, Refusal> {
        self.latest.rotate_right(1);
        let [new, last, before] = &mut self.latest;
        new.star_of(last, self.convention, &mut self.meter)
            .map_err(|limit| limit.after(self.steps, "iterates"))?;
        self.steps += 1;
        Ok(if new == last { Some(1) } else { (self.steps > 1 && new == before).then_some(2) })
    }

    /// The game after `steps` stars.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn iterate(mut self, mut steps: u64) -> Result<Iterate, Refusal> {
        while self.steps < steps {
            if let Some(cycle) = self.step()? {
                steps = self.steps + (steps - self.steps) % cycle;
            }
        }
        let [iterate, ..] = self.latest;
        Ok(iterate)
    }

    /// Iterates until a game comes back.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn stabilize(mut self) -> Result<Stable, Refusal> {
        loop {
            if let Some(cycle) = self.step()? {
                let [iterate, last, _] = self.latest;
                return Ok(Stable {
                    iterate,
                    steps: self.steps - cycle,
                    partner: (cycle == 2).then_some(last),
                });
            }
        }
    }
}

impl fmt::Debug for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Orbit").field("steps", &self.steps).finish_non_exhaustive()
    }
}
