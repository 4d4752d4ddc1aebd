//! Partially ordered patterns.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::support::{Refusal, invalid};

const MAX_LETTERS: usize = 64;

/// A partially ordered pattern, such as `123`, `1-2-3`, `1'21''` or `12-1'2'`.
///
/// An occurrence picks a part for each letter, from left to right: adjacent parts within a block,
/// and any gap at a dash. A letter is a digit with any number of primes.
///
/// - Letters with the same primes compare as their digits do. Equal letters need equal parts.
/// - A pivot compares with every letter. It is a block of one letter, with no prime and a digit
///   that is used nowhere else, like the 2 in the shuffle pattern `1'-2-1''`.
/// - Any letter without primes compares with primed letters of another digit, unless each block
///   but the pivots has its own number of primes, as in a multi-pattern.
/// - Other letters are incomparable, and impose nothing.
#[derive(Clone, Debug)]
pub struct Pattern {
    letters: Vec<Letter>,
    /// For each letter, how each earlier letter compares with it.
    pub(super) order: Vec<Vec<Option<Ordering>>>,
    pub(super) blocks: Vec<Range<usize>>,
}

impl PartialEq for Pattern {
    /// Patterns that are spelt differently are equal if they make the same comparisons.
    fn eq(&self, other: &Self) -> bool {
        (&self.order, &self.blocks) == (&other.order, &other.blocks)
    }
}

impl Eq for Pattern {}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for block in &self.blocks {
            f.write_str(if block.start > 0 { "-" } else { "" })?;
            for Letter { digit, primes } in &self.letters[block.clone()] {
                write!(f, "{digit}{}", "'".repeat(*primes))?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
struct Letter {
    digit: char,
    primes: usize,
}

impl FromStr for Pattern {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        const PLAYED_ON: &str =
            "a pattern is digits 1 to 9, each with any primes, and dashes between blocks";
        let mut letters = Vec::<Letter>::new();
        let mut blocks = Vec::new();
        let mut start = 0;
        for (place, character) in (1..).zip(text.chars()) {
            let is_in_block = letters.len() > start;
            match (character, letters.last_mut()) {
                (digit @ '1'..='9', _) => letters.push(Letter { digit, primes: 0 }),
                ('\'' | '′' | '’', Some(letter)) if is_in_block => letter.primes += 1,
                ('"' | '″', Some(letter)) if is_in_block => letter.primes += 2,
                ('-', _) if is_in_block => {
                    blocks.push(std::mem::replace(&mut start, letters.len())..letters.len())
                }
                _ => invalid!(
                    Malformed,
                    "character {place}: found '{}'; {PLAYED_ON}",
                    character.escape_debug()
                ),
            }
            if letters.len() > MAX_LETTERS {
                invalid!(
                    OutOfRange,
                    "character {place}: a pattern may have at most {MAX_LETTERS} letters"
                );
            }
        }
        if letters.len() == start {
            invalid!(
                Malformed,
                "character {}: a letter is missing; {PLAYED_ON}",
                text.chars().count() + 1
            );
        }
        blocks.push(start..letters.len());

        let is_pivot = |i: usize| {
            let is_unique =
                letters.iter().filter(|other| other.digit == letters[i].digit).count() == 1;
            letters[i].primes == 0 && is_unique && blocks.contains(&(i..i + 1))
        };
        let others = || (0..letters.len()).filter(|&i| !is_pivot(i));
        let has_own_primes = |block: &Range<usize>| {
            others()
                .all(|i| (letters[i].primes == letters[block.start].primes) == block.contains(&i))
        };
        let is_multi = blocks.iter().all(|block| is_pivot(block.start) || has_own_primes(block));
        let compare = |i: usize, j: usize| {
            let (a, b) = (letters[i], letters[j]);
            let is_bridged = !is_multi && a.primes.min(b.primes) == 0 && a.digit != b.digit;
            (a.primes == b.primes || is_pivot(i) || is_pivot(j) || is_bridged)
                .then(|| a.digit.cmp(&b.digit))
        };
        let earlier = |j: usize| (0..j).map(|i| compare(i, j)).collect();
        let order = (0..letters.len()).map(earlier).collect();
        Ok(Self { letters, order, blocks })
    }
}

impl Pattern {
    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    pub(super) fn is_segmented(&self) -> bool {
        self.blocks.len() == 1
    }

    /// Whether the parts fit as many of the first letters.
    pub(super) fn starts_with(&self, parts: &[usize]) -> bool {
        let fits = |(order, part): (&Vec<Option<Ordering>>, &usize)| {
            order
                .iter()
                .zip(parts)
                .all(|(order, earlier)| order.is_none_or(|order| earlier.cmp(part) == order))
        };
        self.order.iter().zip(parts).all(fits)
    }

    fn block(&self, letters: &Range<usize>) -> Self {
        let order =
            self.order[letters.clone()].iter().map(|row| row[letters.start..].to_vec()).collect();
        let blocks = std::iter::once(0..letters.len()).collect();
        Self { letters: self.letters[letters.clone()].to_vec(), order, blocks }
    }

    /// Whether all the `earlier` letters compare with all the `later` ones in this way.
    fn relates(
        &self,
        earlier: Range<usize>,
        later: &Range<usize>,
        order: Option<Ordering>,
    ) -> bool {
        self.order[later.clone()]
            .iter()
            .all(|row| row[earlier.clone()].iter().all(|&found| found == order))
    }

    /// The blocks, if no two have comparable letters. A segmented pattern has one.
    pub(super) fn as_multi_pattern(&self) -> Option<Vec<Self>> {
        let is_multi = self.blocks.iter().all(|block| self.relates(0..block.start, block, None));
        is_multi.then(|| self.blocks.iter().map(|block| self.block(block)).collect())
    }

    /// The outer blocks of p-m-q, if they are incomparable and m is one letter above or below all
    /// others. It also says whether m is above.
    pub(super) fn as_shuffle(&self) -> Option<([Self; 2], bool)> {
        let [p, m, q] = &self.blocks[..] else { return None };
        let order = self.order[m.start][0].filter(|order| order.is_ne())?;
        let is_shuffle = m.len() == 1
            && self.relates(p.clone(), m, Some(order))
            && self.relates(m.clone(), q, Some(order.reverse()))
            && self.relates(p.clone(), q, None);
        is_shuffle.then(|| ([self.block(p), self.block(q)], order.is_lt()))
    }

    /// How often a part may occur, if the pattern is like 1-1 or 1-1-1.
    pub(super) fn most_repeats(&self) -> Option<usize> {
        let is_constant = self.order.iter().flatten().all(|&order| order == Some(Ordering::Equal));
        (is_constant && self.blocks.len() == self.len()).then(|| self.len() - 1)
    }

    /// Whether how neighbours compare implies all the rest, as in 123, 112 or a peak, but not in 132.
    pub(super) fn is_of_neighbours(&self) -> bool {
        let implied = |earlier: usize, later: usize| {
            (earlier..later).try_fold(Ordering::Equal, |so_far, at| {
                self.order[at + 1][at]
                    .filter(|&step| step.is_eq() || step != so_far.reverse())
                    .map(|step| so_far.then(step))
            })
        };
        let holds =
            |later: usize, earlier: usize| self.order[later][earlier] == implied(earlier, later);
        (0..self.len()).all(|later| {
            (0..later).all(|earlier| self.order[later][earlier].is_none() || holds(later, earlier))
        })
    }

    /// Whether it is like 1-2-3 or 2-3-1.
    pub(super) fn is_classical_of_three(&self) -> bool {
        let differ = |order: &Option<Ordering>| order.is_some_and(Ordering::is_ne);
        self.len() == 3 && self.blocks.len() == 3 && self.order.iter().flatten().all(differ)
    }
}
