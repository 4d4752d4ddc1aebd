//! The network of a family of compositions.

use hashbrown::HashMap;

use super::GeneratingFunction;
use super::network::{Builder, Network, SINK, SOURCE};
use super::polynomial::{Powers, power_of_x, times};
use crate::count::automaton::Automaton;
use crate::count::family::Parts;
use crate::count::job::Job;
use crate::count::{Compositions, Statistic};
use crate::support::{Budget, Limit, Meter, Refusal};

/// One part raises a statistic by 1 at most, so a shift has a byte to spare for each.
const FIELD: usize = 8;

/// Among endless parts, all that no substring names are alike. The least of those above the named
/// ones stands for itself and all that follow, `step` apart.
#[derive(Clone, Copy)]
struct Tail {
    part: u64,
    step: u64,
}

impl Compositions {
    /// The generating function in x for the sum, and in a further variable for each statistic.
    ///
    /// # Errors
    /// Also unknown with [`Limit::Size`] if the parts are unbounded, and a filter or a statistic
    /// compares them. The function is then seldom rational.
    pub fn generating_function(
        &self,
        statistics: &[Statistic],
        budget: Budget,
    ) -> Result<GeneratingFunction, Refusal> {
        Statistic::check(statistics)?;
        let shifts = statistics
            .iter()
            .enumerate()
            .map(|(index, statistic)| (statistic, 1 << (FIELD * index)))
            .collect();
        let tail = match self.parts {
            Parts::Listed(_) => None,
            Parts::Named(_) => {
                return Err(Limit::Size
                    .because(0, "no rational generating function is known for those parts"));
            }
            _ if self.is_carlitz
                || !self.patterns.is_empty()
                || statistics.iter().any(|statistic| *statistic != Statistic::Parts) =>
            {
                let why =
                    "no rational generating function is known where unbounded parts are compared";
                return Err(Limit::Size.because(0, why));
            }
            Parts::Endless { first, step } => {
                let named = self.substrings.iter().flatten().fold(0, |most, &part| part.max(most));
                Some(Tail {
                    part: first.saturating_add(named.div_ceil(step).saturating_mul(step)),
                    step,
                })
            }
        };
        GeneratingFunction::of(budget, statistics.is_empty(), |meter| {
            let most = tail.map_or(u64::MAX, |tail| tail.part);
            let parts = self.parts.up_to(most, meter)?;
            power_of_x(parts.largest())?;
            let job = Job { family: self, parts, first: 0, last: 0, shifts };
            let words = words(&job, meter)?.merged(meter)?;
            if self.is_palindromic {
                palindromes(&words, tail, meter)
            } else {
                with_tail(&words, tail, meter)
            }
        })
    }
}

/// The automaton itself. A term of an edge is one part, which is its power of x.
fn words(job: &Job, meter: &mut Meter) -> Result<Network, Limit> {
    let automaton = Automaton::new(job);
    Builder::build([automaton.start()], meter, |builder, state, from| {
        builder.meter.claim(2 * state.bytes())?;
        builder.edge(from, None, Powers::default())?;
        for part in job.parts.iter() {
            builder.meter.spend(2 * automaton.cost(state))?;
            let mut next = state.clone();
            if let Some(shift) = automaton.read(&mut next, part as usize, usize::MAX) {
                let mut powers = power_of_x(part)?;
                powers[1..]
                    .iter_mut()
                    .zip(shift.to_le_bytes())
                    .for_each(|(power, byte)| *power = byte.into());
                builder.edge(from, Some(next), powers)?;
            }
        }
        Ok(())
    })
}

/// Each part that leaves a state, the state that it reaches, and its weight.
fn letters(words: &Network, from: usize) -> impl Iterator<Item = (u64, usize, &Powers)> {
    let edges = words.0[from].iter().filter(|&(&to, _)| to != SINK);
    edges
        .flat_map(|(&to, weight)| weight.0.keys().map(move |powers| (powers[0].into(), to, powers)))
}

/// A state that the tail has just reached has a loop, which makes that part as large as it is to be.
fn with_tail(words: &Network, tail: Option<Tail>, meter: &mut Meter) -> Result<Network, Limit> {
    let starts = words.0[SOURCE].keys().map(|&start| (start, None));
    Builder::build(starts, meter, |builder, name @ &(state, growth), from| {
        builder.edge(from, None, Powers::default())?;
        if let Some(step) = growth {
            builder.edge(from, Some(*name), power_of_x(step)?)?;
        }
        letters(words, state).try_for_each(|(part, to, &powers)| {
            builder.edge(from, Some((to, growth_of(tail, part))), powers)
        })
    })
}

fn growth_of(tail: Option<Tail>, part: u64) -> Option<u64> {
    tail.filter(|tail| tail.part == part).map(|tail| tail.step)
}

/// Reads a palindrome from both ends at once.
///
/// A state is the automaton's state after the left half so far, and a guess at its state before the
/// right half. The two must meet in the middle, and then there is no pair any more. The automaton is
/// deterministic, so just one line of guesses is right.
fn palindromes(words: &Network, tail: Option<Tail>, meter: &mut Meter) -> Result<Network, Limit> {
    let inner = SINK + 1..words.0.len();
    let mut before = HashMap::<_, Vec<_>>::new();
    for from in inner.clone() {
        letters(words, from).for_each(|(part, to, powers)| {
            before.entry((to, part)).or_default().push((from, powers))
        });
    }
    let starts = words.0[SOURCE]
        .keys()
        .flat_map(|&start| inner.clone().map(move |end| (Some((start, end)), None)));
    Builder::build(starts, meter, |builder, name @ &(pair, growth), from| {
        if let Some(step) = growth {
            builder.edge(from, Some(*name), power_of_x(step)?)?;
        }
        let Some((left, right)) = pair else { return builder.edge(from, None, Powers::default()) };
        if left == right {
            builder.edge(from, None, Powers::default())?;
        }
        for (part, next, powers) in letters(words, left) {
            let growth = growth_of(tail, part);
            builder.meter.spend(16)?;
            if next == right {
                builder.edge(from, Some((None, growth)), *powers)?;
            }
            for &(earlier, mirrored) in before.get(&(right, part)).into_iter().flatten() {
                builder.edge(
                    from,
                    Some((Some((next, earlier)), growth.map(|step| 2 * step))),
                    times(powers, mirrored)?,
                )?;
            }
        }
        Ok(())
    })
}
