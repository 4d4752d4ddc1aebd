//! Searches a misère sum, whose parts have no values to add.
//!
//! Each component that play can reach is numbered first. A position of the sum is then only the sorted
//! numbers, so equal parts are solved once.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::parts::{Parts, in_part};
use crate::engine::{Made, Opaque, Player, Ruleset, Search, Solve};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Meter, Refusal};

/// For each component, the components that each of its moves leaves.
struct Numbered(Vec<Vec<Vec<u32>>>);

impl Ruleset for Numbered {
    type Position = Vec<u32>;
    /// The place of a component, and the index of its move.
    type Move = (usize, usize);

    fn moves(&self, all: &Vec<u32>, _: Player) -> impl Iterator<Item = (usize, usize)> {
        let places = (0..all.len()).filter(|&at| at == 0 || all[at - 1] != all[at]);
        places.flat_map(|at| (0..self.0[all[at] as usize].len()).map(move |made| (at, made)))
    }

    fn after(&self, all: &Vec<u32>, _: Player, &(at, made): &(usize, usize)) -> Vec<u32> {
        [&all[..at], &self.0[all[at] as usize][made], &all[at + 1..]].concat()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn canonical(&self, mut all: Vec<u32>) -> Vec<u32> {
        all.retain(|&component| !self.0[component as usize].is_empty());
        all.sort_unstable();
        all
    }

    fn heap_bytes(&self, all: &Vec<u32>) -> usize {
        16 + size_of_val(&all[..])
    }
}

#[derive(Default)]
struct Numbering {
    numbers: HashMap<(usize, Opaque), u32>,
    /// By number, each with the index of its game.
    components: Vec<(usize, Opaque)>,
}

impl Numbering {
    fn of(
        &mut self,
        parts: &Parts,
        game: usize,
        at: &Opaque,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Refusal> {
        let mut numbers = Vec::new();
        for component in parts.games[game].components(at) {
            meter.spend(2 * LOOK_UP_STEPS)?;
            let (key, next) = ((game, component), self.components.len() as u32);
            numbers.push(self.numbers.get(&key).copied().unwrap_or(next));
            if numbers.last() == Some(&next) {
                let [steps, bytes] = parts.games[game].check(&key.1, Player::Left)?;
                meter.spend(steps + bytes / 8)?;
                remember(&mut self.numbers, key.clone(), next, 2 * (128 + bytes), meter)?;
                self.components.push(key);
            }
        }
        meter.claim(64 + size_of_val(&numbers[..]) as u64)?;
        Ok(numbers)
    }

    /// Each move from a position of one game, with the components that it leaves.
    fn options(
        &mut self,
        parts: &Parts,
        game: usize,
        at: &Opaque,
        meter: &mut Meter,
    ) -> Result<Vec<(Made, Vec<u32>)>, Refusal> {
        let rules = &parts.games[game];
        let option = |made: Made| {
            meter.spend(made.bytes() / 4)?;
            let left = self.of(parts, game, &rules.after(at, Player::Left, &made), meter)?;
            Ok((made, left))
        };
        rules.moves(at, Player::Left).map(option).collect()
    }
}

pub(super) fn winning_moves(
    parts: &Parts,
    at: &[Opaque],
    meter: &mut Meter,
) -> Result<Vec<Made>, Refusal> {
    let (mut numbering, mut whole, mut first) = (Numbering::default(), Vec::new(), Vec::new());
    for (&game, at) in parts.of.iter().zip(at) {
        whole.push(numbering.of(parts, game, at, meter)?);
        first.push(numbering.options(parts, game, at, meter)?);
    }
    let mut options = Vec::new();
    while let Some((game, at)) = numbering.components.get(options.len()).cloned() {
        let own = numbering.options(parts, game, &at, meter)?;
        options.push(own.into_iter().map(|(_, left)| left).collect());
    }
    Search::reversed_if(true, Numbered(options), meter.budget).borrowing(meter, |search| {
        let mut winning = Vec::new();
        for (part, options) in first.into_iter().enumerate() {
            for (made, left) in options {
                let next = [whole[..part].concat(), left, whole[part + 1..].concat()].concat();
                search.meter().spend(next.len() as u64)?;
                let made = in_part(part)(made);
                if !search.outcome(&next, Player::Left)?.is_win() && !winning.contains(&made) {
                    winning.push(made);
                }
            }
        }
        Ok(winning)
    })
}
