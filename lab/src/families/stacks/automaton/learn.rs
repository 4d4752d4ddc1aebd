//! Guesses an automaton from the lost positions of a box.
//!
//! A **prefix** is the first digits of each stack. Two prefixes lead to one state if the same further digits
//! make both lost, as far as the box shows. The positions with so many further digits are a block of the box.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::automata::{Dfa, Letter, Numeration, State};
use crate::families::stacks::search::{Bits, mixed};
use crate::support::{Limit, Meter};

/// With more states than this, there is little hope that they will settle.
const MAX_STATES: usize = 1 << 15;

/// The digits of each stack, as bits. It is none once no position begins with them.
type Prefix = Option<Vec<u64>>;

pub(super) struct Learner<'a> {
    pub(super) lost: &'a Bits,
    pub(super) numeration: Numeration,
    /// The stacks of the box have at most so many.
    pub(super) digits: usize,
    pub(super) count: usize,
}

impl Learner<'_> {
    /// The number of states that were found, and the automaton unless some state has no digits left to add.
    pub(super) fn guess(&self, meter: &mut Meter) -> Result<(usize, Option<Dfa>), Limit> {
        let weights = self.numeration.weights();
        // By the number of further digits and their fingerprint, the first state that has it.
        let mut known = HashMap::<(usize, u64), State>::new();
        let mut accepting = Vec::new();
        let mut waiting = VecDeque::new();
        let mut state_of = |prefix: Prefix, waiting: &mut VecDeque<Prefix>, meter: &mut Meter| {
            let prints = self.fingerprints(&prefix, &weights, meter)?;
            if let Some(&state) = known.get(&(prints.len() - 1, prints[prints.len() - 1])) {
                return Ok(state);
            }
            let state = accepting.len() as State;
            meter.claim(100 * prints.len() as u64 + (8 << self.count))?;
            accepting.push(prints[0] != 0);
            prints.into_iter().enumerate().for_each(|print| _ = known.try_insert(print, state));
            waiting.push_back(prefix);
            if accepting.len() > MAX_STATES { Err(Limit::Size) } else { Ok(state) }
        };
        let start = Some(vec![0; self.count]);
        state_of(start.clone(), &mut waiting, meter)?;
        let dead = state_of(None, &mut waiting, meter)?;
        let mut edges = Vec::new();
        while let Some(prefix) = waiting.pop_front() {
            if self.digits_left(&prefix) == 0 {
                return Ok((accepting.len(), None));
            }
            for letter in 0..1 << self.count {
                edges.push(match self.extended(&prefix, letter) {
                    None => dead,
                    longer if longer == start => 0,
                    longer => state_of(longer, &mut waiting, meter)?,
                });
            }
        }
        let step = |&state: &State, letter, _: &mut Meter| {
            Ok(edges[((state << self.count) + letter) as usize])
        };
        let dfa =
            Dfa::explore((0..self.count).collect(), 0, meter, step, |&it| accepting[it as usize])?;
        Ok((accepting.len(), Some(dfa)))
    }

    fn extended(&self, prefix: &Prefix, letter: Letter) -> Prefix {
        let extend = |(track, digits): (usize, &u64)| {
            let digits = digits << 1 | u64::from(letter >> track & 1);
            (self.numeration == Numeration::Binary || digits & 3 != 3).then_some(digits)
        };
        prefix.as_ref()?.iter().enumerate().map(extend).collect()
    }

    fn digits_left(&self, prefix: &Prefix) -> usize {
        let any = prefix.iter().flatten().fold(0, |any, digits| any | digits);
        self.digits - (u64::BITS - any.leading_zeros()) as usize
    }

    /// For each number of further digits, a hash of which positions are lost with up to so many. It is 0 if none is.
    fn fingerprints(
        &self,
        prefix: &Prefix,
        weights: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Limit> {
        let mut prints = vec![0; self.digits_left(prefix) + 1];
        let Some(prefix) = prefix else { return Ok(prints) };
        let mut hash = 0;
        for (further, print) in prints.iter_mut().enumerate() {
            let value = |digits: &u64| {
                (0..self.digits - further)
                    .map(|it| (digits >> it & 1) * weights[it + further])
                    .sum()
            };
            // In Zeckendorf's system a 0 must follow a 1.
            let is_held =
                |digits: &u64| self.numeration == Numeration::Zeckendorf && digits & 1 == 1;
            let side = |digits: &u64| weights[further.saturating_sub(is_held(digits).into())];
            let [corner, sides] = [&value as &dyn Fn(&u64) -> u64, &side]
                .map(|it| Vec::from_iter(prefix.iter().map(it)));
            let (block, steps) = self.lost.fingerprint(&corner, &sides);
            meter.spend(40 + steps)?;
            hash = if block == 0 { hash } else { mixed(mixed(hash, further as u64), block) };
            *print = hash;
        }
        Ok(prints)
    }
}
