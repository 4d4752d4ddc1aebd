//! Reduces a game to its canonical form. Side 0 is Left, and side 1 is Right.

use std::ops::Bound;
use std::rc::Rc;

use super::dyadic::Dyadic;
use super::forms::{Forms, Options, Shape, Value};
use crate::support::Limit;
use crate::support::memo::LOOK_UP_STEPS;

impl Forms {
    pub(crate) fn canonical(&mut self, [left, right]: [Vec<Value>; 2]) -> Result<Value, Limit> {
        self.meter.spend(3 * LOOK_UP_STEPS)?;
        let options = [self.undominated(left, 0)?, self.undominated(right, 1)?];
        let (low, high) = (self.bound(&options[0], 0)?, self.bound(&options[1], 1)?);
        // The simplicity theorem: if a number fits between the options, the game is the simplest such.
        if let Some(number) = Dyadic::simplest(low, high)? {
            return self.simple(number, 0);
        }
        let given = Shape::Braces(options.clone());
        if let Some(&value) = self.known.get(&given) {
            return Ok(value);
        }

        // The game needs a place, so that options can be compared with it.
        let game = self.push(given.clone())?;
        let reduced =
            [self.irreversible(game, &options[0], 0)?, self.irreversible(game, &options[1], 1)?];
        let reduced = self.shape_of(reduced);
        let value = match self.known.get(&reduced) {
            Some(&value) => value,
            None => {
                self.reshape(game, reduced.clone());
                self.learn(reduced.clone(), game)?
            }
        };
        if reduced == given { Ok(value) } else { self.learn(given, value) }
    }

    /// Whether that side likes `better` at least as much as `worse`.
    fn prefers(&mut self, side: usize, better: Value, worse: Value) -> Result<bool, Limit> {
        if side == 0 { self.is_at_most(worse, better) } else { self.is_at_most(better, worse) }
    }

    fn undominated(&mut self, mut options: Vec<Value>, side: usize) -> Result<Rc<[Value]>, Limit> {
        options.sort_unstable();
        options.dedup();
        let mut best = Vec::new();
        'options: for option in options {
            for &other in &best {
                if self.prefers(side, other, option)? {
                    continue 'options;
                }
            }
            for at in (0..best.len()).rev() {
                if self.prefers(side, option, best[at])? {
                    best.remove(at);
                }
            }
            best.push(option);
        }
        Ok(best.into())
    }

    /// The bound on the numbers that none of one side's options is as good as.
    fn bound(&mut self, options: &[Value], side: usize) -> Result<Bound<Dyadic>, Limit> {
        let stops = options.iter().map(|&option| self.get(option).stops[1 - side]);
        let Some(stop) = (if side == 0 { stops.max() } else { stops.min() }) else {
            return Ok(Bound::Unbounded);
        };
        let number = self.simple(stop, 0)?;
        for &option in options {
            if self.prefers(side, option, number)? {
                return Ok(Bound::Excluded(stop));
            }
        }
        Ok(Bound::Included(stop))
    }

    /// An option is reversible if the opponent has a reply that leaves the mover no better off than
    /// in `game`. The mover's options from that reply then take its place.
    fn irreversible(
        &mut self,
        game: Value,
        options: &[Value],
        side: usize,
    ) -> Result<Rc<[Value]>, Limit> {
        let mut untried = options.to_vec();
        let mut kept = Vec::new();
        'options: while let Some(option) = untried.pop() {
            for &reply in &*self.all_options(option, 1 - side)? {
                if self.prefers(side, game, reply)? {
                    untried.extend(&*self.all_options(reply, side)?);
                    continue 'options;
                }
            }
            kept.push(option);
        }
        self.undominated(kept, side)
    }

    /// Like `options`, but a number has its own.
    pub(super) fn all_options(&mut self, game: Value, side: usize) -> Result<Rc<[Value]>, Limit> {
        let Shape::Simple(number, 0) = self.get(game).shape else {
            return self.options(game, side);
        };
        let option = match side {
            0 => number.left_option(),
            _ => (-number).left_option().map(|option| -option),
        };
        option.into_iter().map(|option| self.simple(option, 0)).collect()
    }

    /// Recognises x + *n, whose options are x + *m for each m below n, for both sides.
    fn shape_of(&self, options: Options) -> Shape {
        let number = self.get(options[0][0]).stops[0];
        let count = options[0].len();
        let is_below = |option: &Value| matches!(self.get(*option).shape, Shape::Simple(x, m) if x == number && usize::from(m) < count);
        if options[0] == options[1] && options[0].iter().all(is_below) {
            return Shape::Simple(number, count as u8);
        }
        Shape::Braces(options)
    }
}
