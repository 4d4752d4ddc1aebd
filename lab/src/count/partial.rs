//! Follows any pattern through a composition, one part at a time.
//!
//! All that matters of a partial occurrence is which parts it allows for each letter still to come.
//! One that allows no more than another is dropped, so few are kept.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::Pattern;

/// The first blocks of an occurrence.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Partial {
    /// The next block to be found.
    block: usize,
    /// The parts that have been read since the block before, as far as the next one could use them.
    gap: usize,
    /// The least and the largest part for each letter from that block on.
    allowed: Vec<[usize; 2]>,
}

/// What may still follow.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) sum: usize,
    pub(super) largest: usize,
}

impl Partial {
    pub(super) fn empty(pattern: &Pattern) -> Self {
        Self { block: 0, gap: 0, allowed: vec![[1, usize::MAX]; pattern.len()] }
    }

    /// How many of the latest parts it could still use.
    pub(super) fn reach(&self) -> usize {
        self.gap
    }

    pub(super) fn bytes(&self) -> usize {
        64 + size_of_val(&self.allowed[..])
    }

    /// This with its next block on the latest parts, if they fit.
    fn extended(&self, pattern: &Pattern, latest: &[usize]) -> Option<Self> {
        let letters = pattern.blocks[self.block].clone();
        if self.gap + 1 != letters.len() {
            return None;
        }
        let parts = &latest[latest.len().checked_sub(letters.len())?..];
        let fits = |part: &usize, [least, largest]: &[usize; 2]| (least..=largest).contains(&part);
        if !fits(&parts[0], &self.allowed[0]) {
            return None;
        }
        let mut allowed = self.allowed.clone();
        for (letter, &part) in letters.zip(parts) {
            if !fits(&part, &allowed.remove(0)) {
                return None;
            }
            for ([least, largest], order) in allowed.iter_mut().zip(&pattern.order[letter + 1..]) {
                let [low, high] = match order[letter] {
                    Some(Less) => [part + 1, usize::MAX],
                    Some(Equal) => [part, part],
                    Some(Greater) => [1, part - 1],
                    None => continue,
                };
                (*least, *largest) = (low.max(*least), high.min(*largest));
            }
        }
        Some(Self { block: self.block + 1, gap: 0, allowed })
    }

    /// Forgets the bounds that no part can pass, and says whether it can still be completed.
    fn fit(&mut self, room: Room, used: usize) -> bool {
        // The parts of the gap are in the sum already.
        let sum = room.sum.saturating_add(used);
        let top = room.largest.min(sum);
        self.allowed
            .iter_mut()
            .filter(|[_, largest]| *largest >= top)
            .for_each(|[_, largest]| *largest = usize::MAX);
        self.allowed.iter().all(|&[least, largest]| least <= largest.min(top))
            && self.allowed.iter().map(|[least, _]| least).sum::<usize>() <= sum
    }

    /// Whether it is completed whenever the other is.
    fn covers(&self, other: &Self) -> bool {
        let allows =
            |(own, other): (&[usize; 2], &[usize; 2])| own[0] <= other[0] && own[1] >= other[1];
        self.block == other.block
            && self.gap >= other.gap
            && self.allowed.iter().zip(&other.allowed).all(allows)
    }
}

/// Reads the last of the `latest` parts, and says whether the pattern is still avoided.
pub(super) fn advance(
    partials: &mut Vec<Partial>,
    pattern: &Pattern,
    latest: &[usize],
    room: Room,
) -> bool {
    for index in 0..partials.len() {
        match partials[index].extended(pattern, latest) {
            Some(longer) if longer.allowed.is_empty() => return false,
            longer => partials.extend(longer),
        }
        let Partial { block, gap, .. } = &mut partials[index];
        *gap = (*gap + 1).min(pattern.blocks[*block].len() - 1);
    }
    partials
        .retain_mut(|partial| partial.fit(room, latest[latest.len() - partial.gap..].iter().sum()));
    for index in (0..partials.len()).rev() {
        if (0..partials.len())
            .any(|other| other != index && partials[other].covers(&partials[index]))
        {
            partials.swap_remove(index);
        }
    }
    partials.sort_unstable();
    true
}
