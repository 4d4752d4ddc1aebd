//! Wythoff's game: take any amount from one of two stacks, or the same amount from both.
//!
//! The lost pairs are (⌊kφ⌋, ⌊kφ⌋ + k), where φ is the golden ratio. Each height is in exactly one, and each
//! difference k too. Under misère (0, 1) and (2, 2) take the place of the first two.

use std::iter::successors;

use num_bigint::BigUint;

use crate::engine::{
    AnyGame, Basis, Family, Found, PlayedOn, Player, Ruleset, Search, Solve, Words, WrittenPosition,
};
use crate::families::Entry;
use crate::support::words::joined;
use crate::support::{Budget, Meter, Natural, Refusal, invalid};

pub(in crate::families) const ENTRY: Entry = Entry { names: "wythoff", read };

// A closure in the constant would be compiled again, with the whole solver, in each program.
fn read(name: &str, is_misere: bool, budget: Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>> {
    let solver = || Pairs(Search::new(Wythoff, budget).with_misere(is_misere));
    (name == "wythoff").then(|| Ok(<dyn AnyGame>::new(solver())))
}

struct Wythoff;

type Stacks = Vec<Natural>;

impl Ruleset for Wythoff {
    type Position = Stacks;
    /// The stacks that it leaves.
    type Move = Stacks;

    fn moves(&self, stacks: &Stacks, _: Player) -> impl Iterator<Item = Stacks> {
        [[1, 0], [0, 1], [1, 1]].into_iter().flat_map(|takes: [u64; 2]| {
            let lower = move |stacks: &Stacks| {
                let less = |(it, take): (&Natural, u64)| {
                    it.is_at_least(take).then(|| Natural(&it.0 - take))
                };
                stacks.iter().zip(takes).map(less).collect()
            };
            successors(lower(stacks), lower)
        })
    }

    fn after(&self, _: &Stacks, _: Player, next: &Stacks) -> Stacks {
        next.clone()
    }

    fn is_legal(&self, stacks: &Stacks, _: Player, next: &Stacks) -> bool {
        let ([a, b], [c, d]) = (&stacks[..], &next[..]) else { return false };
        c <= a && d <= b && stacks != next && (a == c || b == d || &a.0 - &c.0 == &b.0 - &d.0)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn canonical(&self, mut stacks: Stacks) -> Stacks {
        stacks.sort_unstable();
        stacks
    }

    fn heap_bytes(&self, stacks: &Stacks) -> usize {
        stacks.iter().map(|stack| 32 + stack.0.bits() as usize / 8).sum()
    }
}

impl Family for Wythoff {
    const PLAYED_ON: PlayedOn = PlayedOn::Stacks;
    const WORDS: Words = Words::MOVE_TO;

    fn name(&self) -> String {
        "wythoff".into()
    }

    fn moves_in_words(&self) -> String {
        "Take any amount from one of two stacks, or the same amount from both.".into()
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<Stacks, Refusal> {
        match given.stacks()? {
            pair @ [_, _] => Ok(pair.into()),
            _ => invalid!(OutOfRange, "wythoff is played on two stacks, written like 7,10"),
        }
    }

    fn summary(&self, stacks: &Stacks) -> String {
        format!("the stacks {}", joined(stacks, ","))
    }

    fn pieces(&self, stacks: &Stacks) -> Option<Vec<u64>> {
        stacks.iter().map(Natural::to_u64).collect()
    }

    fn drawing(&self, stacks: &Stacks) -> String {
        format!("Stacks: {}", joined(stacks, " "))
    }
}

/// ⌊kφ⌋, exactly.
fn golden(k: &BigUint) -> BigUint {
    (k + (k * k * 5_u8).sqrt()) >> 1
}

/// The height that makes a lost pair with this one.
fn partner(height: &BigUint, is_misere: bool) -> BigUint {
    if let (Ok(small @ ..=2), true) = (usize::try_from(height), is_misere) {
        return BigUint::from([1_u8, 0, 2][small]);
    }
    // So many pairs after the first have their lower stack at most this high.
    let k = golden(&(height + 1_u8)) - height - 1_u8;
    if golden(&k) == *height { height + k } else { k }
}

/// The lower stack of the lost pair with this difference.
fn lower(difference: &BigUint, is_misere: bool) -> BigUint {
    match (usize::try_from(difference), is_misere) {
        (Ok(small @ ..=1), true) => BigUint::from([2_u8, 0][small]),
        _ => golden(difference),
    }
}

struct Pairs(Search<Wythoff>);

impl Solve for Pairs {
    type Game = Wythoff;

    fn rules(&self) -> &Wythoff {
        &Wythoff
    }

    fn search(&mut self) -> &mut Search<Wythoff> {
        &mut self.0
    }

    fn winning_moves(&mut self, at: &Stacks, player: Player) -> Found<Vec<Stacks>> {
        let is_misere = self.0.is_misere();
        let a = &at[0].0;
        let b = &at[1].0;
        let (mut moves, basis) = if self.meter().budget.is_search_only {
            Solve::winning_moves(&mut self.0, at, player)?
        } else {
            // A square root takes about the square of the number of words.
            self.meter().spend((a.bits().max(b.bits()) / 16).pow(2))?;
            let least = a.min(b);
            let lower = lower(&(a.max(b) - a.min(b)), is_misere);
            let lost = [
                [a - least + &lower, b - least + &lower],
                [partner(b, is_misere), b.clone()],
                [a.clone(), partner(a, is_misere)],
            ];
            let lost = lost.into_iter().map(|pair| pair.map(Natural).to_vec());
            (lost.filter(|next| Wythoff.is_legal(at, player, next)).collect(), Basis::Formula)
        };
        moves.sort_unstable();
        Ok((moves, basis))
    }
}
