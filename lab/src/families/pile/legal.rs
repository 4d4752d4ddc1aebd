//! Puts a condition to many takes at once.

use super::Rules;
use super::condition::{Facts, Name};
use super::listed::candidates;
use crate::expression::{Expr, LANES};
use crate::support::{Limit, Meter, Refusal};

/// Fewer takes than this are better tried one by one.
pub(super) const MANY_TAKES: usize = 64;

/// The takes of the rules up to `most`, which is below 2^32. The meter holds their memory.
pub(super) fn list_takes(
    rules: &Rules,
    most: u64,
    takes: &mut Vec<u32>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let most = most.min(rules.largest_take());
    let set = meter.temporary(|meter| rules.numbers().up_to(most, meter))?;
    takes.clear();
    meter.reserve(takes, set.len() as usize)?;
    takes.extend(set.iter().map(|take| take as u32));
    Ok(())
}

/// Those of the ascending `takes` that the condition allows. It fails at the least on which that does.
pub(super) fn legal_among(
    rules: &Rules,
    expr: &Expr,
    facts: Facts,
    takes: &[u32],
    steps: &mut u64,
) -> Result<Vec<u32>, Refusal> {
    let mut ranges = facts.map(|fact| [fact; 2]);
    ranges[Name::Take as usize] = [1, takes[takes.len() - 1].into()];
    let mut sieve = Halving { rules, expr, facts, cost: rules.cost(), steps, legal: Vec::new() };
    // A fault at a take that is not listed must still show.
    if let Some(mut few) =
        candidates(expr, &facts, sieve.steps).filter(|_| expr.bounds(&ranges).is_some())
    {
        let has_gaps = takes.len() as i64 != ranges[Name::Take as usize][1];
        few.retain(|&it| {
            if has_gaps {
                takes.binary_search(&it).is_ok()
            } else {
                (1..=takes.len()).contains(&(it as usize))
            }
        });
        few.sort_unstable();
        few.dedup();
        *sieve.steps += 16 * few.len() as u64;
        return sieve.try_each(&few).map(|()| sieve.legal);
    }
    sieve.legal.reserve(takes.len());
    sieve.keep_legal(takes).map(|()| sieve.legal)
}

/// Halves the takes until the bounds decide them all, or one column holds them.
struct Halving<'a> {
    rules: &'a Rules,
    expr: &'a Expr,
    facts: Facts,
    cost: u64,
    steps: &'a mut u64,
    legal: Vec<u32>,
}

impl Halving<'_> {
    fn keep_legal(&mut self, takes: &[u32]) -> Result<(), Refusal> {
        let facts = self.facts;
        let mut ranges = self.facts.map(|fact| [fact; 2]);
        ranges[Name::Take as usize] = [takes[0].into(), takes[takes.len() - 1].into()];
        *self.steps += 2 * self.cost;
        let bounds = self.expr.bounds(&ranges);
        if let Some(is_true) = bounds.and_then(|it| it.truth()) {
            self.legal.extend_from_slice(if is_true { takes } else { &[] });
        } else if takes.len() > LANES {
            let (low, high) = takes.split_at(takes.len() / 2);
            self.keep_legal(low)?;
            self.keep_legal(high)?;
        } else if bounds.is_some_and(|it| it.is_narrow) {
            let truths = &mut [0; LANES][..takes.len()];
            self.expr.fill(truths, &|name, values| match Name::ALL[name] {
                Name::Take => fill(values, takes, |take| take),
                _ => values.fill(facts[name] as i32),
            });
            *self.steps += self.expr.cost_of_lanes(takes.len()) + takes.len() as u64 / 4;
            self.legal
                .extend(takes.iter().zip(truths).filter(|(_, truth)| **truth != 0).map(|it| it.0));
        } else {
            self.try_each(takes)?;
        }
        Ok(())
    }

    fn try_each(&mut self, takes: &[u32]) -> Result<(), Refusal> {
        *self.steps += self.cost * takes.len() as u64;
        let mut facts = self.facts;
        for &take in takes {
            facts[Name::Take as usize] = take.into();
            self.legal.extend(self.rules.allows(&facts)?.then_some(take));
        }
        Ok(())
    }
}

/// The ascending `takes` from a pile, without some after which the rules allow the `reply` to them. A reply
/// of 0 is none.
pub(super) fn unanswered(
    rules: &Rules,
    [pile, _, last, _, first]: Facts,
    takes: &[u32],
    reply: impl Fn(u32) -> u32,
    steps: &mut u64,
) -> Vec<u32> {
    let [least, most] = [takes[0], takes[takes.len() - 1]].map(i64::from);
    let ranges = [[pile - most, pile - least], [1, pile], [least, most], [last; 2], [1 - first; 2]];
    let expr = rules.condition().map_or(Expr::Number(1), |it| it.expr.within(&ranges));
    *steps += 16 * rules.cost();
    if !expr.bounds(&ranges).is_some_and(|it| it.is_narrow) {
        return takes.into();
    }
    *steps += expr.cost_of_lanes(takes.len()) + takes.len() as u64 / 2;
    let has_ban = rules.is_no_repeat();
    let mut kept = Vec::new();
    let [mut replies, mut truths] = [[0; LANES]; 2];
    for takes in takes.chunks(LANES) {
        let replies = &mut replies[..takes.len()];
        let truths = &mut truths[..takes.len()];
        fill(replies, takes, &reply);
        expr.fill(truths, &|name, values| match Name::ALL[name] {
            Name::Pile => fill(values, takes, |take| pile as u32 - take),
            Name::Take => values.copy_from_slice(replies),
            Name::Last => fill(values, takes, |take| take),
            Name::Own | Name::First => values.fill(ranges[name][0] as i32),
        });
        let lanes = takes.iter().zip(&*replies).zip(&*truths);
        let lanes = lanes.map(|((&take, &reply), &truth)| {
            (take, (truth == 0) | (reply == 0) | (has_ban & (reply as u32 == take)))
        });
        // Few are kept, and this test runs on whole vectors.
        if lanes.clone().fold(false, |any, (_, is_kept)| any | is_kept) {
            kept.extend(lanes.filter_map(|(take, is_kept)| is_kept.then_some(take)));
        }
    }
    kept
}

#[inline(always)]
pub(super) fn fill(values: &mut [i32], takes: &[u32], value: impl Fn(u32) -> u32) {
    values.iter_mut().zip(takes).for_each(|(it, &take)| *it = value(take) as i32);
}

/// The Grundy value of the pile after those in `values`, whose ascending `takes` are legal.
#[inline(never)]
pub(super) fn mex_of_takes(values: &[u32], takes: &[u32]) -> u32 {
    const BLOCK: usize = 64;
    let mut blocks = vec![[false; BLOCK]; takes.len() / BLOCK + 1];
    let is_seen = blocks.as_flattened_mut();
    let mut see =
        |value: u32| is_seen.get_mut(value as usize).into_iter().for_each(|it| *it = true);
    let place = |take: u32| values.len() - take as usize;
    for takes in takes.chunks(BLOCK) {
        let run = &values[place(takes[takes.len() - 1])..=place(takes[0])];
        // Takes without a gap leave piles that lie side by side.
        match <&[u32; BLOCK]>::try_from(run) {
            Ok(run) if takes.len() == BLOCK => run.iter().for_each(|&value| see(value)),
            _ => takes.iter().for_each(|&take| see(values[place(take)])),
        }
    }
    let full = BLOCK * blocks.iter().take_while(|&&block| block == [true; BLOCK]).count();
    (full + blocks.as_flattened()[full..].iter().take_while(|&&it| it).count()) as u32
}
