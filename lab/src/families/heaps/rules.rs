//! The positions and moves of a take-and-break game.

use super::code::Code;
use crate::engine::{Break, Player, Ruleset};
use crate::families::pile::Rules;
use crate::support::{Natural, Refusal, Set};

#[derive(Clone)]
pub(crate) struct HeapRules {
    pub(crate) code: Code,
}

impl HeapRules {
    pub(super) fn largest_take(&self) -> u64 {
        self.code.digits.len() as u64 - 1
    }

    /// The number of takes after which a split may follow.
    pub(super) fn splitting_takes(&self) -> u64 {
        self.code.takes(Code::TWO).count() as u64
    }

    /// The same game as a set of takes, if it is one.
    pub(crate) fn plain(&self, is_misere: bool) -> Option<Rules> {
        let whole = Code::NONE | Code::ONE;
        self.code.digits.iter().all(|&digit| digit == 0 || digit == whole).then_some(())?;
        let rules = Rules::new(Set::from_iter(self.code.takes(whole))).ok()?;
        Some(if is_misere { rules.misere() } else { rules })
    }

    /// Each take that fits a heap, with the parts that it may split off. The part 0 means no split.
    pub(super) fn parts(
        &self,
        heap: &Natural,
    ) -> impl Iterator<Item = (u64, std::ops::Range<u64>)> {
        let size = heap.to_u64().unwrap_or(u64::MAX);
        (0..=size).zip(&self.code.digits).map(move |(take, digit)| {
            let rest = size - take;
            let may_split = digit & Code::TWO != 0;
            let unsplit = if rest == 0 { Code::NONE } else { Code::ONE };
            let most =
                if may_split { rest.saturating_sub(self.code.is_unequal.into()) / 2 } else { 0 };
            (take, u64::from(digit & unsplit == 0)..most + 1)
        })
    }
}

impl Ruleset for HeapRules {
    /// The heaps, in ascending order.
    type Position = Vec<Natural>;
    type Move = Break;

    fn moves(&self, heaps: &Vec<Natural>, _: Player) -> impl Iterator<Item = Break> {
        heaps.chunk_by(Natural::eq).flat_map(move |equal| {
            let heap = &equal[0];
            self.parts(heap)
                .flat_map(move |(take, parts)| parts.map(move |part| Break::on(heap, take, part)))
        })
    }

    fn after(&self, heaps: &Vec<Natural>, _: Player, mv: &Break) -> Vec<Natural> {
        let at = heaps.binary_search(&mv.heap()).expect("a legal move is made on a heap");
        let mut next = [&heaps[..at], &mv.leaves, &heaps[at + 1..]].concat();
        next.sort_unstable();
        next
    }

    fn is_legal(&self, heaps: &Vec<Natural>, _: Player, mv: &Break) -> bool {
        let digit = usize::try_from(mv.take).ok().and_then(|take| self.code.digits.get(take));
        let is_barred = self.code.is_unequal && mv.leaves.first() == mv.leaves.last();
        digit.is_some_and(|digit| mv.leaves.len() <= 2 && digit >> mv.leaves.len() & 1 == 1)
            && !is_barred
            && heaps.contains(&mv.heap())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// A heap with no move changes nothing.
    fn canonical(&self, mut heaps: Vec<Natural>) -> Vec<Natural> {
        heaps.retain(|heap| self.parts(heap).any(|(_, parts)| !parts.is_empty()));
        heaps
    }

    fn components(&self, heaps: Vec<Natural>) -> Vec<Vec<Natural>> {
        heaps.into_iter().map(|heap| vec![heap]).collect()
    }

    fn heap_bytes(&self, heaps: &Vec<Natural>) -> usize {
        heaps.iter().map(|heap| 2 * size_of::<Natural>() + heap.0.bits() as usize / 8).sum()
    }

    fn check(&self, heaps: &Vec<Natural>, _: Player) -> Result<u64, Refusal> {
        Ok((heaps.len() * self.code.digits.len()) as u64)
    }
}
