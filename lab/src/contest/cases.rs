//! A seeded set of tests.

use fastrand::Rng;
use hashbrown::HashSet;
use marbles::Game;
use marbles::query::Limits;

use super::judge::Test;
use super::misreading::Misreading;
use super::mistakes::Solved;
use crate::families::pile::{Pile, Rules, Solver};
use crate::support::words::answer_line;
use crate::support::{Budget, Refusal, Set};

/// Every k up to this gets tests. Above it, a sample does.
const EVERY_K: u64 = 100;
const SAMPLED_KS: usize = 20;
/// How many of the smallest piles each k gets, and among which the mistakes are sought.
const SMALL_PILES: u64 = 60;

/// One test. Its files are made only when they are asked for, since they may be large.
pub struct Case {
    game: Game,
    pub(super) k: u64,
    /// These come first, and random piles make up the count.
    chosen: Vec<u64>,
    count: u64,
    largest: u64,
    seed: u64,
}

/// The smallest test, and then for each k the telling piles and a test of full size.
pub fn cases(game: Game, limits: Limits, seed: u64, budget: Budget) -> Result<Vec<Case>, Refusal> {
    let mut rng = Rng::with_seed(seed);
    let sample = (0..SAMPLED_KS).map(|_| rng.u64(1..=limits.k));
    let ks = Set::from_iter((1..=limits.k.min(EVERY_K)).chain(sample).chain([limits.k]));
    let mut case =
        |k, chosen, count| Case { game, k, chosen, count, largest: limits.n, seed: rng.u64(..) };
    let mut cases = vec![case(1, vec![1], 1)];
    for k in ks.iter() {
        let piles = telling_piles(game, k, limits, budget)?;
        let parts = piles.chunks(limits.q.try_into().unwrap_or(usize::MAX));
        cases.extend(parts.map(|part| case(k, part.to_vec(), part.len() as u64)));
        // The largest pile comes first, so that a recursion finds nothing solved yet.
        cases.push(case(k, vec![limits.n], limits.q));
    }
    Ok(cases)
}

/// The smallest piles and those around k, after one that exposes each known mistake.
fn telling_piles(game: Game, k: u64, limits: Limits, budget: Budget) -> Result<Vec<u64>, Refusal> {
    let mut solver = Solver::new(Rules::named(game, k)?, budget);
    let small = (1..=SMALL_PILES).chain(k.max(2) - 1..=k + 4).filter(|&pile| pile <= limits.n);
    let answer = |pile| Ok((pile, solver.winning_takes(&Pile::fresh(pile))?));
    let answers = Set::from_iter(small).iter().map(answer).collect::<Result<Vec<_>, Refusal>>()?;

    let mistakes = if k <= EVERY_K { &Misreading::ALL[..] } else { &[] };
    let exposing = mistakes.iter().filter_map(|mistake| {
        let mut solve = mistake.solver(game, k);
        answers.iter().find(|(pile, right)| solve(*pile).is_some_and(|takes| takes != *right))
    });
    // A lost pile exposes an empty line, and beside a won one it exposes a shared row.
    let [lost, won] =
        [true, false].map(|is_lost| answers.iter().rfind(|(_, takes)| takes.is_empty() == is_lost));
    let mut seen = HashSet::new();
    let piles = exposing.chain(lost).chain(won).chain(&answers).map(|(pile, _)| *pile);
    // With few piles to a test, the small ones would take very many tests.
    let most = limits.q.saturating_mul(2).max(8).try_into().unwrap_or(usize::MAX);
    Ok(piles.filter(|&pile| seen.insert(pile)).take(most).collect())
}

impl Case {
    /// As much of a test as keeps the limits.
    pub(super) fn sample(game: Game, k: u64, piles: &[u64], limits: Limits) -> Self {
        let mut chosen = Vec::from_iter(piles.iter().map(|&pile| pile.min(limits.n)));
        chosen.dedup();
        chosen.truncate(limits.q.min(piles.len() as u64) as usize);
        let count = chosen.len() as u64;
        Self { game, k: k.min(limits.k), chosen, count, largest: limits.n, seed: 0 }
    }

    /// Orders the tests from the cheapest to solve.
    pub(super) fn weight(&self) -> (bool, bool) {
        (self.k > EVERY_K, self.chosen.iter().any(|&pile| pile > SMALL_PILES + EVERY_K))
    }

    /// The piles that are not random, with their answers.
    pub(super) fn chosen(&self, budget: Budget) -> Result<Vec<Solved>, Refusal> {
        let mut solve = Test { k: self.k, piles: Vec::new() }.solver(self.game, budget)?;
        self.chosen.iter().map(|&pile| Ok((pile, solve(pile)?))).collect()
    }

    /// The input and the right output.
    pub fn files(&self, budget: Budget) -> Result<[String; 2], Refusal> {
        let mut rng = Rng::with_seed(self.seed);
        let random = (self.chosen.len() as u64..self.count).map(|_| rng.u64(1..=self.largest));
        let test = Test { k: self.k, piles: self.chosen.iter().copied().chain(random).collect() };
        let mut input = format!("{} {}\n", test.k, test.piles.len());
        input.extend(test.piles.iter().map(|pile| format!("{pile}\n")));
        let mut solve = test.solver(self.game, budget)?;
        let lines = test.piles.iter().map(|&pile| Ok(answer_line(&solve(pile)?) + "\n"));
        Ok([input, lines.collect::<Result<_, Refusal>>()?])
    }
}
