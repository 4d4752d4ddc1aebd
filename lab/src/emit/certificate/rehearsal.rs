//! Does the work of `window.py.in` beforehand, where the rules read the past.
//!
//! That proof waits for the values after every past to repeat. They may take far longer than those of
//! the fresh piles, so no period tells how long it runs.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::engine::Sequence;
use crate::engine::quantity::{Mex, Quantity};
use crate::families::pile::Rules;
use crate::families::pile::condition::Name;
use crate::support::{Limit, Meter, Refusal, Set};

pub(super) struct Rehearsal {
    /// For each past that play reaches: its legal takes in ascending order, and the pasts that they leave.
    moves: Vec<Vec<[u32; 2]>>,
    largest_take: usize,
    is_misere: bool,
}

impl Rehearsal {
    /// It fails where the condition does.
    pub(super) fn new(rules: &Rules, takes: &Set, meter: &mut Meter) -> Result<Self, Refusal> {
        let [reads_last, reads_own, reads_first] =
            [Name::Last, Name::Own, Name::First].map(|name| rules.reads(name));
        let mut pasts = vec![[0, 0, 1]];
        let mut places: HashMap<_, _> = HashMap::from([(pasts[0], 0)]);
        let mut moves = Vec::new();
        while let Some(&[last, own, first]) = pasts.get(moves.len()) {
            meter.spend(takes.len() * rules.cost())?;
            meter.claim(128 + 8 * takes.len())?;
            let mut legal = Vec::with_capacity(takes.len() as usize);
            for take in takes.iter().map(|take| take as i64) {
                if rules.allows(&[take, take, last, own, first])? {
                    let after = [
                        if reads_last || reads_own { take } else { 0 },
                        if reads_own { last } else { 0 },
                        if reads_first { 1 - first } else { 1 },
                    ];
                    let place = places.entry(after).or_insert_with(|| {
                        pasts.push(after);
                        pasts.len() as u32 - 1
                    });
                    legal.push([take as u32, *place]);
                }
            }
            moves.push(legal);
        }
        Ok(Self { moves, largest_take: takes.largest() as usize, is_misere: rules.is_misere() })
    }

    /// How many piles the proof of a sequence solves. It stops at `most`.
    pub(super) fn piles(&self, of: Sequence, most: u64, meter: &mut Meter) -> Result<u64, Limit> {
        let depth = self.largest_take + 1;
        meter.claim(2 * depth as u64 * (32 + 4 * self.moves.len() as u64))?;
        // The latest row comes first.
        let mut window = VecDeque::<Vec<u32>>::new();
        let mut marked = VecDeque::new();
        for piles in 1..most {
            let mut steps = 16;
            let row = self.moves.iter().map(|moves| self.value(of, moves, &window, &mut steps));
            let row = row.collect();
            window.push_front(row);
            window.truncate(depth);
            meter.spend(steps)?;
            if marked.len() == depth && window == marked {
                return Ok(piles);
            }
            if piles.is_power_of_two() {
                marked.clone_from(&window);
            }
        }
        Ok(most)
    }

    /// The Grundy value, or else 1 for a win.
    fn value(
        &self,
        of: Sequence,
        moves: &[[u32; 2]],
        window: &VecDeque<Vec<u32>>,
        steps: &mut u64,
    ) -> u32 {
        let mut options = moves
            .iter()
            .map_while(|&[take, past]| Some(window.get(take as usize - 1)?[past as usize]))
            .inspect(|_| *steps += 1)
            .peekable();
        if of == Sequence::Grundy {
            let mut mex = Mex::default();
            options.for_each(|value| mex.add(value));
            return mex.value();
        }
        (self.is_misere && options.peek().is_none() || options.any(|value| value == 0)).into()
    }
}
