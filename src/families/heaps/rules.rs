//! The positions and moves of a take-and-break game.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use num_bigint::BigUint;

use super::code::Code;
use crate::engine::{Player, Ruleset};
use crate::families::pile::Rules;
use crate::lookup::Outcome;
use crate::support::notation::number;
use crate::support::{Natural, Refusal, Set, invalid};

#[derive(Clone)]
pub struct HeapRules {
    pub(super) code: Code,
    pub is_misere: bool,
}

/// A move. It is written `TAKE:A+B`, `TAKE:A` or `TAKE:0`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Break {
    pub take: u64,
    /// In ascending order, and none is empty.
    pub leaves: Vec<Natural>,
}

impl Break {
    /// The size of the heap that it is made on.
    pub fn heap(&self) -> Natural {
        Natural(self.leaves.iter().map(|heap| &heap.0).sum::<BigUint>() + self.take)
    }

    /// The move that takes from `heap`, and splits off `part` unless that is 0.
    pub(super) fn of(heap: &Natural, take: u64, part: u64) -> Self {
        let leaves = [part.into(), Natural(&heap.0 - take - part)];
        Self { take, leaves: leaves.into_iter().filter(|heap| heap.is_at_least(1)).collect() }
    }
}

impl HeapRules {
    /// None if the text is not meant as such a game.
    pub fn read(text: &str) -> Option<Result<Self, Refusal>> {
        let (code, option) = text.split_once('/').map_or((text, None), |(a, b)| (a, Some(b)));
        Some(Code::read(code)?.and_then(|code| match option {
            None | Some("misere" | "misère") => Ok(Self { code, is_misere: option.is_some() }),
            Some(_) => invalid!(Malformed, "the only option of {code} is /misere"),
        }))
    }

    /// The games that have names.
    pub fn names() -> String {
        Code::names()
    }

    pub fn in_words(&self) -> String {
        let result = if self.is_misere { "wins" } else { "loses" };
        format!("{} A player with no move {result}.", self.code.in_words())
    }

    pub fn largest_take(&self) -> u64 {
        self.code.digits.len() as u64 - 1
    }

    /// The number of takes after which a split may follow.
    pub fn splitting_takes(&self) -> u64 {
        self.code.takes(Code::TWO).count() as u64
    }

    /// The same game as a set of takes, if it is one.
    pub fn plain(&self) -> Option<Rules> {
        let whole = Code::NONE | Code::ONE;
        self.code.digits.iter().all(|&digit| digit == 0 || digit == whole).then_some(())?;
        let rules = Rules::new(Set::from_iter(self.code.takes(whole))).ok()?;
        Some(if self.is_misere { rules.misere() } else { rules })
    }

    /// Each take that fits a heap, with the parts that it may split off. The part 0 means no split.
    pub(super) fn parts(
        &self,
        heap: &Natural,
    ) -> impl Iterator<Item = (u64, core::ops::Range<u64>)> {
        let size = heap.to_u64().unwrap_or(u64::MAX);
        (0..=size).zip(&self.code.digits).map(move |(take, digit)| {
            let (rest, may_split) = (size - take, digit & Code::TWO != 0);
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
                .flat_map(move |(take, parts)| parts.map(move |part| Break::of(heap, take, part)))
        })
    }

    fn after(&self, heaps: &Vec<Natural>, _: Player, made: &Break) -> Vec<Natural> {
        let at = heaps.binary_search(&made.heap()).expect("a legal move is made on a heap");
        let mut next = [&heaps[..at], &made.leaves, &heaps[at + 1..]].concat();
        next.sort();
        next
    }

    fn ending(&self, _: &Vec<Natural>, _: Player) -> Outcome {
        Outcome::win_if(self.is_misere)
    }

    fn is_legal(&self, heaps: &Vec<Natural>, _: Player, made: &Break) -> bool {
        let digit = usize::try_from(made.take).ok().and_then(|take| self.code.digits.get(take));
        let is_barred = self.code.is_unequal && made.leaves.first() == made.leaves.last();
        digit.is_some_and(|digit| made.leaves.len() <= 2 && digit >> made.leaves.len() & 1 == 1)
            && !is_barred
            && heaps.contains(&made.heap())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// A heap with no move changes nothing.
    fn canonical(&self, mut heaps: Vec<Natural>) -> Vec<Natural> {
        heaps.retain(|heap| self.parts(heap).any(|(_, parts)| !parts.is_empty()));
        heaps
    }

    fn heap_bytes(&self, heaps: &Vec<Natural>) -> usize {
        heaps.iter().map(|heap| 2 * size_of::<Natural>() + heap.0.bits() as usize / 8).sum()
    }

    fn check(&self, heaps: &Vec<Natural>, _: Player) -> Result<u64, Refusal> {
        Ok((heaps.len() * self.code.digits.len()) as u64)
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.code, if self.is_misere { "/misere" } else { "" })
    }
}

impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.take, self.leaves.first().unwrap_or(&0.into()))?;
        self.leaves.iter().skip(1).try_for_each(|heap| write!(f, "+{heap}"))
    }
}

impl FromStr for Break {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let Some((take, leaves)) = text.split_once(':') else {
            invalid!(Malformed, "a move is written TAKE:A+B, TAKE:A or TAKE:0")
        };
        let mut leaves: Vec<Natural> =
            leaves.split('+').map(|heap| heap.trim().parse()).collect::<Result<_, _>>()?;
        leaves.retain(|heap| heap.is_at_least(1));
        leaves.sort();
        Ok(Self { take: number(take.trim(), 0)?, leaves })
    }
}
