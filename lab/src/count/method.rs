//! Counts a family of compositions by the method that suits it.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::automaton::Automaton;
use super::job::Job;
use super::ledger::Ledger;
use super::{Compositions, Statistic, adjacent, classical, listing, repeats, shuffle};
use crate::support::{Budget, Limit, Natural, Refusal};

/// Each combination of the statistics' values that occurs, in ascending order, with its count.
pub type Joint = Vec<(Vec<u64>, Natural)>;

impl Compositions {
    /// How many have the sum `n`. The empty composition is the one of 0.
    pub fn count(&self, n: u64, budget: Budget) -> Result<Natural, Refusal> {
        Ok(Natural(self.weigh(n..=n, &[], budget)?.0.pop().unwrap_or_default()))
    }

    /// How many have each sum from 0 to `n`.
    pub fn counts(&self, n: u64, budget: Budget) -> Result<Vec<Natural>, Refusal> {
        Ok(self.weigh(0..=n, &[], budget)?.0.into_iter().map(Natural).collect())
    }

    /// How many with the sum `n` have each value of the statistic, from 0 to the largest that occurs.
    ///
    /// # Errors
    /// Also if the statistic's pattern has a dash.
    pub fn distribution(
        &self,
        n: u64,
        statistic: &Statistic,
        budget: Budget,
    ) -> Result<Vec<Natural>, Refusal> {
        let mut counts = vec![Natural::default()];
        for (values, count) in
            self.joint_distribution(n, std::slice::from_ref(statistic), budget)?
        {
            counts.resize(values[0] as usize, Natural::default());
            counts.push(count);
        }
        Ok(counts)
    }

    /// How many with the sum `n` have each combination of values of up to seven statistics.
    ///
    /// # Errors
    /// Also if a statistic is named twice, or its pattern has a dash.
    pub fn joint_distribution(
        &self,
        n: u64,
        statistics: &[Statistic],
        budget: Budget,
    ) -> Result<Joint, Refusal> {
        Ok(self.tabulate(n..=n, statistics, budget)?.next().unwrap_or_default())
    }

    /// The joint distribution of each sum from 0 to `n`.
    pub fn triangle(
        &self,
        n: u64,
        statistics: &[Statistic],
        budget: Budget,
    ) -> Result<impl Iterator<Item = Joint> + use<>, Refusal> {
        self.tabulate(0..=n, statistics, budget)
    }

    fn tabulate(
        &self,
        sums: RangeInclusive<u64>,
        statistics: &[Statistic],
        budget: Budget,
    ) -> Result<impl Iterator<Item = Joint> + use<>, Refusal> {
        Statistic::check(statistics)?;
        // The parts are one more than the rises, levels and drops together, which saves a dimension.
        let place =
            |wanted: Statistic| statistics.iter().position(|statistic| *statistic == wanted);
        let pairs: Option<Vec<_>> = [Statistic::Rises, Statistic::Levels, Statistic::Drops]
            .map(place)
            .into_iter()
            .collect();
        let implied = place(Statistic::Parts).zip(pairs);
        let counted = statistics
            .iter()
            .filter(|&statistic| implied.is_none() || *statistic != Statistic::Parts);
        let (packed, sizes) = self.weigh(sums.clone(), &Vec::from_iter(counted), budget)?;
        let slot = slot_bits(*sums.end()) as usize / 8;
        Ok(sums.zip(packed).map(move |(sum, packed)| {
            let unpack = |(mut index, count): (u64, &[u8])| {
                let digit = |size: &u64| {
                    let value = index % size;
                    index /= size;
                    value
                };
                let mut values = Vec::from_iter(sizes.iter().map(digit));
                if let Some((parts, pairs)) = &implied {
                    values.insert(*parts, u64::from(sum > 0));
                    values[*parts] += pairs.iter().map(|&at| values[at]).sum::<u64>();
                }
                (values, Natural::from_le_bytes(count))
            };
            let bytes = packed.to_bytes_le();
            let occurring = (0..)
                .zip(bytes.chunks(slot))
                .filter(|(_, count)| count.iter().any(|&byte| byte > 0));
            let mut joint = Vec::from_iter(occurring.map(unpack));
            joint.sort_unstable();
            joint
        }))
    }

    /// The packed distribution of each sum, and how many values it allows each statistic.
    fn weigh(
        &self,
        sums: RangeInclusive<u64>,
        statistics: &[&Statistic],
        budget: Budget,
    ) -> Result<(Vec<BigUint>, Vec<u64>), Refusal> {
        let (first, n) = sums.into_inner();
        Ledger::run(n, budget, |ledger, last| {
            let parts = self.parts.up_to(n, &mut ledger.meter)?;
            let least = parts.iter().next().unwrap_or(1);
            let mut shifts = Vec::new();
            let mut sizes = Vec::new();
            let mut shift = slot_bits(n);
            for &statistic in statistics {
                // Each rise or drop has a part of its own that is not the least.
                let size = 1 + match statistic {
                    Statistic::Rises | Statistic::Drops => n / (least + 1),
                    Statistic::Occurrences(pattern) => n / least / pattern.len() as u64,
                    _ => n / least,
                };
                shifts.push((statistic, shift));
                sizes.push(size);
                shift =
                    shift.checked_mul(size).filter(|&shift| shift < 1 << 60).ok_or(Limit::Size)?;
            }
            let job = Job { family: self, parts, first: first as usize, last, shifts };
            Ok((run(&job, ledger)?, sizes))
        })
    }
}

/// Enough bits for any count of compositions of `n` or less, in whole words.
fn slot_bits(n: u64) -> u64 {
    (n / 64 + 1) * 64
}

fn run(job: &Job, ledger: &mut Ledger) -> Result<Vec<BigUint>, Limit> {
    let Compositions { is_palindromic, substrings, patterns, .. } = job.family;
    let automaton = Automaton::new(job);
    match (job.needs_automaton(), is_palindromic) {
        (false, false) if !job.compares_neighbours() => return adjacent::by_sum(job, ledger),
        (true, true) => return listing::count(job, ledger),
        _ if automaton.is_of_neighbours() => {
            return adjacent::by_last_part(job, &automaton.slopes(&mut ledger.meter)?, ledger);
        }
        _ => {}
    }
    let counts_only_parts = job.shifts.iter().all(|(statistic, _)| **statistic == Statistic::Parts);
    if let [pattern] = &patterns[..]
        && (!job.family.is_carlitz || pattern.most_repeats() == Some(1))
        && substrings.is_empty()
        && counts_only_parts
    {
        if let Some(most) = pattern.most_repeats() {
            return repeats::count(job, most, ledger);
        }
        if pattern.is_classical_of_three() {
            return classical::count(job, ledger);
        }
        if job.shifts.is_empty()
            && let Some(shuffle) = pattern.as_shuffle()
        {
            return shuffle::count(job, shuffle, ledger);
        }
    }
    automaton.count(job, ledger)
}
