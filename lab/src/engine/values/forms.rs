//! A store of canonical forms, with their order and their sums.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use hashbrown::HashMap;

use super::Class;
use super::dyadic::Dyadic;
use crate::engine::Player;
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Budget, Limit, Meter, Refusal};

/// The most levels of braces in a form. It bounds the recursion, so that a small stack is enough.
pub(super) const MAX_DEPTH: u8 = 100;

/// The refusal of work on forms. No budget lifts the limits of their size.
pub(super) fn refusal(limit: Limit) -> Refusal {
    const SIZES: &str = "a value holds 100 levels, nimbers up to *100, and numbers below 2^21 whose denominators divide 2^40";
    if limit == Limit::Size { limit.because(0, SIZES) } else { limit.into() }
}

/// A game, as its place in the [`Forms`] that made it. Two values are equal exactly if the games are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);

impl Value {
    /// The game in which nobody can move.
    pub const ZERO: Self = Self(0);
}

/// Left's options and Right's, each in ascending order of place.
pub(super) type Options = [Rc<[Value]>; 2];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// A number plus a nimber.
    Simple(Dyadic, u8),
    Braces(Options),
}

pub(super) struct PlayedOn {
    pub(super) shape: Shape,
    /// The number that play reaches when Left starts, and when Right does.
    pub(super) stops: [Dyadic; 2],
    depth: u8,
}

/// Makes canonical forms, and remembers how they compare and add.
///
/// # Errors
/// Every operation ends in [`Refusal::Unknown`] if the budget, which they share, runs out. So does a
/// form with over 100 levels of braces, a nimber above 100, or a number past 2^21 or finer than 2^−40.
///
/// # Panics
/// A [`Value`] from another store gives a wrong answer or a panic.
pub struct Forms {
    pub(super) forms: Vec<PlayedOn>,
    /// The value of each shape that has been seen, canonical or not.
    pub(super) known: HashMap<Shape, Value>,
    order: HashMap<[Value; 2], bool>,
    sums: HashMap<[Value; 2], Value>,
    negatives: HashMap<Value, Value>,
    pub(crate) meter: Meter,
}

impl Forms {
    /// A store that holds only 0.
    pub fn new(budget: Budget) -> Self {
        let shape = Shape::Simple(Dyadic::ZERO, 0);
        Self {
            known: HashMap::from([(shape.clone(), Value::ZERO)]),
            forms: vec![PlayedOn { shape, stops: [Dyadic::ZERO; 2], depth: 0 }],
            order: HashMap::new(),
            sums: HashMap::new(),
            negatives: HashMap::new(),
            meter: Meter::new(budget),
        }
    }

    /// Does some work in a new store, as a part of a question.
    pub(crate) fn lent<T>(meter: &mut Meter, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut forms = Self::new(meter.budget);
        meter.temporary(|meter| {
            std::mem::swap(&mut forms.meter, meter);
            let result = work(&mut forms);
            std::mem::swap(&mut forms.meter, meter);
            result
        })
    }

    /// The game with these options for Left and for Right.
    pub fn form(&mut self, left: &[Value], right: &[Value]) -> Result<Value, Refusal> {
        self.canonical([left.into(), right.into()]).map_err(refusal)
    }

    /// The game in which a turn is a move in either of two.
    pub fn sum(&mut self, first: Value, second: Value) -> Result<Value, Refusal> {
        self.add(first, second).map_err(refusal)
    }

    /// The game with the players' roles exchanged.
    pub fn negative(&mut self, game: Value) -> Result<Value, Refusal> {
        self.negate(game).map_err(refusal)
    }

    /// The sum of so many copies of a game, or of its negative.
    pub fn multiple(&mut self, game: Value, times: i64) -> Result<Value, Refusal> {
        let game = if times < 0 { self.negative(game)? } else { game };
        let mut sum = Value::ZERO;
        for bit in (0..i64::BITS - times.unsigned_abs().leading_zeros()).rev() {
            sum = self.sum(sum, sum)?;
            if times.unsigned_abs() >> bit & 1 == 1 {
                sum = self.sum(sum, game)?;
            }
        }
        Ok(sum)
    }

    /// A player's options in the canonical form, from the lowest stops up, and numbers and nimbers first.
    pub fn options_for(&mut self, game: Value, player: Player) -> Result<Vec<Value>, Refusal> {
        let mut options = self.all_options(game, player as usize)?.to_vec();
        options.sort_by_key(|&it| match self.get(it) {
            PlayedOn { shape: Shape::Simple(_, nimber), stops, .. } => (false, *stops, *nimber),
            PlayedOn { stops, depth, .. } => (true, *stops, *depth),
        });
        Ok(options)
    }

    /// How two games compare for Left. It is none if they are confused with each other.
    pub fn compare(&mut self, first: Value, second: Value) -> Result<Option<Ordering>, Refusal> {
        Ok(match (self.is_at_most(first, second)?, self.is_at_most(second, first)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// Who wins the game.
    pub fn class(&mut self, game: Value) -> Result<Class, Refusal> {
        Ok(Class::of([!self.is_at_most(game, Value::ZERO)?, !self.is_at_most(Value::ZERO, game)?]))
    }

    pub(super) fn get(&self, value: Value) -> &PlayedOn {
        &self.forms[value.0 as usize]
    }

    /// Gives a game an equal shape that is simpler.
    pub(super) fn reshape(&mut self, game: Value, shape: Shape) {
        let (stops, depth) = self.measure(&shape);
        self.forms[game.0 as usize] = PlayedOn { shape, stops, depth };
    }

    /// The stops and the depth.
    fn measure(&self, shape: &Shape) -> ([Dyadic; 2], u8) {
        match shape {
            &Shape::Simple(number, nimber) => ([number; 2], nimber),
            Shape::Braces([left, right]) => {
                let left_stop = left.iter().map(|&option| self.get(option).stops[1]).max();
                let right_stop = right.iter().map(|&option| self.get(option).stops[0]).min();
                let depths = left.iter().chain(&**right).map(|&option| self.get(option).depth + 1);
                let stops = [left_stop, right_stop].map(|stop| stop.expect("else it is a number"));
                (stops, depths.fold(0, u8::max))
            }
        }
    }

    /// Gives a shape a place, without asking whether it has one. Braces must not equal a number.
    pub(super) fn push(&mut self, shape: Shape) -> Result<Value, Limit> {
        let (stops, depth) = self.measure(&shape);
        if depth > MAX_DEPTH {
            return Err(Limit::Size);
        }
        let value = Value(self.forms.len().try_into().map_err(|_| Limit::Size)?);
        if self.forms.len() == self.forms.capacity() {
            let capacity = 2 * self.forms.len();
            self.meter.reserve(&mut self.forms, capacity)?;
        }
        self.forms.push(PlayedOn { shape, stops, depth });
        Ok(value)
    }

    pub(super) fn learn(&mut self, shape: Shape, value: Value) -> Result<Value, Limit> {
        let bytes = match &shape {
            Shape::Simple(..) => 0,
            Shape::Braces([left, right]) => 64 + 4 * (left.len() + right.len()) as u64,
        };
        remember(&mut self.known, shape, value, bytes, &mut self.meter).map(|()| value)
    }

    pub(super) fn simple(&mut self, number: Dyadic, nimber: u8) -> Result<Value, Limit> {
        self.place(Shape::Simple(number, nimber))
    }

    /// The value of a shape that is canonical.
    pub(super) fn place(&mut self, shape: Shape) -> Result<Value, Limit> {
        match self.known.get(&shape) {
            Some(&value) => Ok(value),
            None => self.push(shape.clone()).and_then(|value| self.learn(shape, value)),
        }
    }

    /// The options of side 0, Left, or side 1. A number is given none: beside a game that is no
    /// number, nobody needs to move in it.
    pub(super) fn options(&mut self, game: Value, side: usize) -> Result<Rc<[Value]>, Limit> {
        match self.get(game).shape {
            Shape::Braces(ref options) => Ok(options[side].clone()),
            Shape::Simple(number, nimber) => {
                (0..nimber).map(|less| self.simple(number, less)).collect()
            }
        }
    }

    pub(crate) fn is_at_most(&mut self, lower: Value, upper: Value) -> Result<bool, Limit> {
        self.meter.spend(1)?;
        let (low, high) = (self.get(lower), self.get(upper));
        if lower == upper || low.stops[0] < high.stops[1] {
            return Ok(true);
        }
        let are_simple =
            matches!((&low.shape, &high.shape), (Shape::Simple(..), Shape::Simple(..)));
        if are_simple || low.stops[0] > high.stops[0] || low.stops[1] > high.stops[1] {
            return Ok(false);
        }
        self.meter.spend(LOOK_UP_STEPS / 2)?;
        if let Some(&holds) = self.order.get(&[lower, upper]) {
            return Ok(holds);
        }
        let lefts = self.options(lower, 0)?;
        let rights = self.options(upper, 1)?;
        let objections = lefts.iter().map(|&left| (upper, left));
        let mut holds = true;
        for (smaller, larger) in objections.chain(rights.iter().map(|&right| (right, lower))) {
            if self.is_at_most(smaller, larger)? {
                holds = false;
                break;
            }
        }
        remember(&mut self.order, [lower, upper], holds, 0, &mut self.meter)?;
        Ok(holds)
    }

    pub(crate) fn add(&mut self, first: Value, second: Value) -> Result<Value, Limit> {
        let pair @ [first, second] = [first.min(second), first.max(second)];
        if first == Value::ZERO {
            return Ok(second);
        }
        self.meter.spend(LOOK_UP_STEPS / 2)?;
        if let Some(&sum) = self.sums.get(&pair) {
            return Ok(sum);
        }
        let sum = match (&self.get(first).shape, &self.get(second).shape) {
            (&Shape::Simple(x, m), &Shape::Simple(y, n)) => self.simple(x.plus(y)?, m ^ n)?,
            _ => {
                let mut options = [Vec::new(), Vec::new()];
                for (side, options) in options.iter_mut().enumerate() {
                    for (moved, other) in [(first, second), (second, first)] {
                        for &option in &*self.options(moved, side)? {
                            options.push(self.add(option, other)?);
                        }
                    }
                }
                self.canonical(options)?
            }
        };
        remember(&mut self.sums, pair, sum, 0, &mut self.meter).map(|()| sum)
    }

    pub(crate) fn negate(&mut self, game: Value) -> Result<Value, Limit> {
        self.meter.spend(LOOK_UP_STEPS / 4)?;
        if let Some(&negative) = self.negatives.get(&game) {
            return Ok(negative);
        }
        let negative = match self.get(game).shape.clone() {
            Shape::Simple(number, nimber) => self.simple(-number, nimber)?,
            Shape::Braces([left, right]) => {
                let mut negated = |options: &[Value]| {
                    options.iter().map(|&option| self.negate(option)).collect::<Result<_, _>>()
                };
                let options = [negated(&right)?, negated(&left)?];
                self.canonical(options)?
            }
        };
        remember(&mut self.negatives, game, negative, 0, &mut self.meter).map(|()| negative)
    }
}

impl fmt::Debug for Forms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Forms").field("stored", &self.forms.len()).finish_non_exhaustive()
    }
}
