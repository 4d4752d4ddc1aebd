//! Checks a solver's counterexample against the rules, at any height.
//!
//! A position is lost exactly if it has no lost option. A counterexample is one where the claim says
//! otherwise. It may have far too many options to list, so they are ruled out a region at a time.

use num_bigint::BigInt;

use super::Claim;
use super::game::{Game, Rules};
use crate::expression::{Interval, bounds};
use crate::support::{Limit, Meter, Natural};

/// The positions whose stacks each lie in an interval.
type Region = Vec<Interval>;

fn only(stacks: &[BigInt]) -> Region {
    stacks.iter().cloned().map(Interval::point).collect()
}

/// The stacks in the order in which a claim takes them.
fn position(game: &Game, stacks: impl Iterator<Item = BigInt>) -> Vec<BigInt> {
    let mut stacks = Vec::from_iter(stacks);
    if game.is_sorted() {
        stacks.sort_unstable();
    }
    stacks
}

/// Regions that hold all the options of a position, and nothing else.
fn options<'a>(game: &'a Game, stacks: &'a [BigInt]) -> Box<dyn Iterator<Item = Region> + 'a> {
    let count = stacks.len();
    let regions: Box<dyn Iterator<Item = Region>> = match &game.rules {
        // A window can be moved on until it begins at a stack that is lowered.
        Rules::Circular(rules) => Box::new((0..count).map(move |start| {
            let mut region = only(stacks);
            (start..start + rules.window).for_each(|at| region[at % count].low = BigInt::ZERO);
            region[start].high -= 1;
            region
        })),
        Rules::Slow(rules) => {
            let is_move = |mask: &u32| rules.sizes.contains(mask.count_ones().into());
            Box::new((1..1 << count).filter(is_move).map(move |mask| {
                only(&position(game, (0..count).map(|at| &stacks[at] - (mask >> at & 1))))
            }))
        }
    };
    Box::new(regions.filter(|region| region.iter().all(|it| it.high >= BigInt::ZERO)))
}

struct Check<'a> {
    claim: &'a Claim,
    meter: &'a mut Meter,
    /// The length of the highest stack, in words of 64 bits.
    words: u64,
}

impl Check<'_> {
    /// Whether the positions of a region meet the claim in their own order, if its bounds show that.
    fn truth(&mut self, region: &Region) -> Result<Option<bool>, Limit> {
        let expr = &self.claim.expression.expr;
        self.meter.spend((expr.cost() + region.len() as u64) * (60 + self.words.pow(2)))?;
        let total = Interval {
            low: region.iter().map(|it| &it.low).sum(),
            high: region.iter().map(|it| &it.high).sum(),
        };
        Ok(bounds(expr, &[&region[..], &[total]].concat()).and_then(|it| it.truth()))
    }

    /// Whether some position of a region meets the claim in its own order. The widest interval is halved
    /// until the bounds tell.
    fn is_met_in(&mut self, region: Region) -> Result<bool, Limit> {
        let bytes = 2 * region.len() as u64 * (48 + 8 * self.words);
        self.meter.claim(bytes)?;
        let mut waiting = vec![region];
        while let Some(mut lower) = waiting.pop() {
            self.meter.release(bytes);
            match self.truth(&lower)? {
                Some(true) => return Ok(true),
                Some(false) => continue,
                None => self.meter.claim(2 * bytes)?,
            }
            let wide = (0..lower.len()).filter(|&at| lower[at].low < lower[at].high);
            let at = wide.max_by_key(|&at| &lower[at].high - &lower[at].low).ok_or(Limit::Size)?;
            let mut upper = lower.clone();
            lower[at].high = (&lower[at].low + &lower[at].high) / 2;
            upper[at].low = &lower[at].high + 1;
            waiting.extend([upper, lower]);
        }
        Ok(false)
    }

    fn is_any_claimed(&mut self, regions: impl IntoIterator<Item = Region>) -> Result<bool, Limit> {
        for region in regions {
            for order in &self.claim.game.readings {
                if self.is_met_in(order.iter().map(|&at| region[at].clone()).collect())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Whether the claim misjudges these stacks or one of their options. A claimed option is hard to find, so
/// the solver's `hint` is tried first.
pub(super) fn refutes(
    claim: &Claim,
    stacks: &[Natural],
    hint: &[Natural],
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let game = &claim.game;
    let [stacks, hint] =
        [stacks, hint].map(|all| position(game, all.iter().map(|it| it.0.clone().into())));
    let words = stacks.iter().map(BigInt::bits).fold(0, u64::max).div_ceil(64);
    let mut check = Check { claim, meter, words };
    let holds_hint =
        |region: Region| region.iter().zip(&hint).all(|(it, stack)| it.contains(stack));
    let is_hint_legal = hint.len() == stacks.len() && options(game, &stacks).any(holds_hint);
    let should_be_won = (game.about.is_misere && options(game, &stacks).next().is_none())
        || (is_hint_legal && check.is_any_claimed([only(&hint)])?)
        || check.is_any_claimed(options(game, &stacks))?;
    Ok(check.is_any_claimed([only(&stacks)])? == should_be_won)
}
