//! Finds the value of a position as the sum of the values of its parts.
//!
//! The stack is on the heap, since a game may have thousands of moves.

use std::array::from_fn;

use hashbrown::HashMap;

use super::masks::Masks;
use super::vertices::{Key, Position, each};
use crate::engine::values::{Forms, Value};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Meter};

/// The values of games with K sides.
pub(super) trait Arithmetic<const K: usize> {
    type Value: Copy;
    const ZERO: Self::Value;

    fn meter(&mut self) -> &mut Meter;
    fn of_options(&mut self, options: [Vec<Self::Value>; K]) -> Result<Self::Value, Limit>;
    /// The sum, or the difference if `is_negated`.
    fn plus(
        &mut self,
        sum: Self::Value,
        term: Self::Value,
        is_negated: bool,
    ) -> Result<Self::Value, Limit>;
    /// Whether `side` wins a game of this value when the other side starts.
    fn wins_second(&mut self, value: Self::Value, side: usize) -> Result<bool, Limit>;
}

/// Grundy values.
pub(super) struct Nimbers<'a>(pub(super) &'a mut Meter);

impl Arithmetic<1> for Nimbers<'_> {
    type Value = u32;
    const ZERO: u32 = 0;

    fn meter(&mut self) -> &mut Meter {
        self.0
    }

    fn of_options(&mut self, [options]: [Vec<u32>; 1]) -> Result<u32, Limit> {
        // The options are few, so this mex needs no set of bits.
        Ok((0..).take_while(|value| options.contains(value)).count() as u32)
    }

    fn plus(&mut self, sum: u32, term: u32, _: bool) -> Result<u32, Limit> {
        Ok(sum ^ term)
    }

    fn wins_second(&mut self, value: u32, _: usize) -> Result<bool, Limit> {
        Ok(value == 0)
    }
}

impl Arithmetic<2> for &mut Forms {
    type Value = Value;
    const ZERO: Value = Value::ZERO;

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn of_options(&mut self, options: [Vec<Value>; 2]) -> Result<Value, Limit> {
        self.canonical(options)
    }

    fn plus(&mut self, sum: Value, term: Value, is_negated: bool) -> Result<Value, Limit> {
        let term = if is_negated { self.negate(term)? } else { term };
        self.add(sum, term)
    }

    fn wins_second(&mut self, value: Value, side: usize) -> Result<bool, Limit> {
        let ends = [Value::ZERO, value];
        self.is_at_most(ends[side], ends[1 - side])
    }
}

pub(super) struct SumOfParts<'a, const N: usize, const K: usize, A: Arithmetic<K>> {
    masks: &'a Masks<N>,
    pub(super) arithmetic: A,
    values: HashMap<Key<N, K>, A::Value>,
    /// Most parts are small, and have the value of any other with the same pattern of rivals.
    patterns: HashMap<u32, A::Value>,
}

/// A part whose value is being worked out.
struct Frame<const N: usize, const K: usize, V> {
    part: Position<N, K>,
    pattern: Option<u32>,
    untried: Position<N, K>,
    /// Whose option is being tried.
    side: usize,
    options: [Vec<V>; K],
    /// The rest of the position that waits for the part, and the sum so far.
    waiting: (Position<N, K>, V),
    is_negated: bool,
}

impl<'a, const N: usize, const K: usize, A: Arithmetic<K>> SumOfParts<'a, N, K, A> {
    pub(super) fn new(masks: &'a Masks<N>, arithmetic: A) -> Self {
        Self { masks, arithmetic, values: HashMap::new(), patterns: HashMap::new() }
    }

    pub(super) fn solved(&self) -> usize {
        self.values.len() + self.patterns.len()
    }

    /// The value, and each side's winning placements.
    pub(super) fn solve(
        &mut self,
        position: Position<N, K>,
    ) -> Result<(A::Value, [Vec<usize>; K]), Limit> {
        let value = self.value(position)?;
        let mut winning = from_fn(|_| Vec::new());
        for (side, winning) in winning.iter_mut().enumerate() {
            if self.arithmetic.wins_second(value, K - 1 - side)? {
                continue;
            }
            for vertex in position[side].members() {
                let option = self.value(self.masks.after(position, side, vertex))?;
                winning.extend(self.arithmetic.wins_second(option, side)?.then_some(vertex));
            }
        }
        Ok((value, winning))
    }

    fn value(&mut self, mut rest: Position<N, K>) -> Result<A::Value, Limit> {
        let mut stack = Vec::<Frame<N, K, A::Value>>::new();
        let mut sum = A::ZERO;
        loop {
            if let Some((vertices, steps)) = self.masks.first_part(&rest) {
                let part = each(rest, |open| open & vertices);
                rest = each(rest, |open| open - vertices);
                let pattern = self.masks.pattern::<K>(&vertices);
                let (part, is_negated, more_steps) = match pattern {
                    Some(_) => (part, false, 0),
                    None => self.masks.symmetry.least_part(part),
                };
                self.arithmetic.meter().spend(LOOK_UP_STEPS + steps + more_steps)?;
                let known = pattern.map_or_else(
                    || self.values.get(&Key(part)),
                    |pattern| self.patterns.get(&pattern),
                );
                if let Some(&value) = known {
                    sum = self.arithmetic.plus(sum, value, is_negated)?;
                    continue;
                }
                let options = part.map(|open| Vec::with_capacity(open.len()));
                stack.push(Frame {
                    part,
                    pattern,
                    untried: part,
                    side: 0,
                    options,
                    waiting: (rest, sum),
                    is_negated,
                });
            } else {
                let Some(frame) = stack.last_mut() else { return Ok(sum) };
                frame.options[frame.side].push(sum);
            }
            let frame = stack.last_mut().expect("both branches leave one");
            let next = (0..K).find_map(|side| Some((side, frame.untried[side].pop_first()?)));
            (rest, sum) = match next {
                Some((side, vertex)) => {
                    frame.side = side;
                    (self.masks.after(frame.part, side, vertex), A::ZERO)
                }
                None => {
                    let Frame { part, pattern, options, waiting: (rest, sum), is_negated, .. } =
                        stack.pop().expect("it is there");
                    let value = self.arithmetic.of_options(options)?;
                    let meter = self.arithmetic.meter();
                    match pattern {
                        Some(pattern) => remember(&mut self.patterns, pattern, value, 0, meter)?,
                        None => remember(&mut self.values, Key(part), value, 0, meter)?,
                    }
                    (rest, self.arithmetic.plus(sum, value, is_negated)?)
                }
            };
        }
    }
}
