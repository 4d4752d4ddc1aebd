//! Finds a claim from search alone.
//!
//! A rule is fitted to a small sample of solved positions. Ever larger boxes, and at last the solver, then
//! look for positions that it misjudges. Those join the sample, and the rule is mended.

mod atoms;
mod examples;
mod fit;
mod text;

use std::ops::ControlFlow::{Break, Continue};

use examples::{POSITION_BYTES, Sample, Vocabulary};
use fastrand::Rng;
use fit::{Fitter, MAX_CONES, Rule};
use marbles::Outcome;

use super::boxes::{SolvedBox, height_within, ladder};
use super::game::Game;
use super::proof::Refutation;
use super::prover::BOX_STEPS;
use super::solver::{Failure, Solver};
use super::{Automaton, Claim, Method, Proof, Prover, Verdict};
use crate::support::{Meter, Natural, Refusal};

/// The lost positions, and the won ones, in the first sample.
const FIRST_EXAMPLES: usize = 128;
/// The most counterexamples that one box adds, and from how many they are drawn.
const DRAWN: [usize; 2] = [24, 20_000];
/// The tries to shorten a rule before it is checked, and once it fits.
const TRIES: [usize; 2] = [2, 24];
/// After so many fits in a row that are not short, there is no use in going on.
const MAX_FAILURES: usize = 6;

/// Once an automaton is proven, the search for a claim gets this part of what is left.
const SHARE_BESIDE_AUTOMATON: u64 = 4;

type Solved = Vec<(Vec<u64>, Outcome)>;

struct Guess<'a> {
    game: &'a Game,
    sample: Sample<'a>,
    boxes: &'a [SolvedBox],
    random: Rng,
    meter: &'a mut Meter,
    progress: &'a mut dyn FnMut(&str),
    /// The last claim that fitted every box, unless the solver has refuted it.
    fitting: Option<Claim>,
}

impl Prover {
    /// Looks for the rule of a game by search alone, and tries to prove it. That is a short claim, an automaton or
    /// both, as its [`method`](Self::method) says.
    ///
    /// The stacks are searched up to `height`, as in [`prove`](Self::prove). `progress` gets a line for people
    /// at each stage. If none is found within the budget, the proof has none.
    ///
    /// # Errors
    /// For a game that [`Claim::new`] refuses, or if the watcher cancels.
    pub fn guess(
        &self,
        game: &str,
        stacks: usize,
        height: Option<u64>,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Proof, Refusal> {
        let game = &Game::new(game, stacks)?;
        let meter = &mut Meter::new(self.budget.with_search_only(true));
        let most = height.map_or(Ok(u64::MAX), |_| self.height(game, height, 0))?;
        if self.method == Method::Claim {
            return self.guess_claim(game, height, meter, progress);
        }
        let steps = meter.steps_left() >> u8::from(self.method == Method::Both);
        let automaton = match meter
            .share(steps, |it| Automaton::find(&game.rules, stacks, most, it, progress))
        {
            Err(refusal) if !refusal.is_spent() => return Err(refusal),
            Err(Refusal::Unknown(unknown)) if self.method == Method::Automaton => {
                return Ok(Proof { reason: Some(unknown.reason), ..Proof::empty(unknown.solved) });
            }
            Err(_) => return self.guess_claim(game, height, meter, progress),
            Ok(automaton) => automaton,
        };
        let mut proof = Proof { verdict: Verdict::Proven, ..Proof::empty(automaton.height) };
        if self.method == Method::Both {
            progress(&format!(
                "an automaton of {} states is proven; now for a short claim",
                automaton.states()
            ));
            match meter.share(meter.steps_left() / SHARE_BESIDE_AUTOMATON, |it| {
                self.guess_claim(game, height, it, progress)
            }) {
                Ok(found) if found.verdict == Verdict::Proven => proof = found,
                Err(refusal) if !refusal.is_spent() => return Err(refusal),
                _ => {}
            }
        }
        Ok(Proof { automaton: Some(automaton), ..proof })
    }

    fn guess_claim(
        &self,
        game: &Game,
        height: Option<u64>,
        meter: &mut Meter,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Proof, Refusal> {
        let height = self.height(game, height, 96)?;
        let boxes = ladder(height).into_iter().map(|height| SolvedBox::new(game, height, meter));
        let boxes = &boxes.collect::<Result<Vec<_>, _>>()?;
        let top = &boxes[boxes.len() - 1];
        let words = Vocabulary::new(game, meter)?;
        progress(&format!("searched {} positions, with stacks up to {height}", top.positions));
        let sample = Sample::new(game, &words);
        let random = Rng::with_seed(0);
        let mut guess = Guess { game, sample, boxes, random, meter, progress, fitting: None };
        let solver = &mut Solver::new(&self.solver, self.time_limit);
        let why = match guess.run(solver) {
            Ok(Some(proof)) => return Ok(proof),
            Ok(None) => format!("no short rule was found: every fit had over {MAX_CONES} cases"),
            Err(refusal) if refusal.is_spent() => {
                "no short rule was found within the budget".into()
            }
            Err(refusal) => return Err(refusal),
        };
        if let Some(claim) = guess.fitting.take() {
            let (proof, _) = guess.decide(claim, solver)?;
            if proof.verdict != Verdict::Refuted {
                return Ok(proof);
            }
        }
        Ok(Proof { reason: Some(why), ..Proof::unproven(None, top) })
    }
}

impl Guess<'_> {
    fn top(&self) -> &SolvedBox {
        &self.boxes[self.boxes.len() - 1]
    }

    fn fitter(&mut self) -> Fitter<'_> {
        Fitter { sample: &self.sample, random: &mut self.random, meter: self.meter }
    }

    fn run(&mut self, solver: &mut Solver) -> Result<Option<Proof>, Refusal> {
        let first = self.first_examples();
        self.sample.extend(first, self.meter)?;
        let mut rule = Rule::new();
        let mut failures = 0;
        let mut refuted = Vec::<String>::new();
        let mut next_report = 4 * FIRST_EXAMPLES;
        // The length of the shortest rule that fits the boxes. The solver gets it once no shorter one turns up.
        let mut record = u32::MAX;
        while failures < MAX_FAILURES {
            let Some(mended) = self.fitter().mended(&rule)? else {
                (rule, failures) = (Rule::new(), failures + 1);
                continue;
            };
            let tries = TRIES[usize::from(self.fitting.is_some())];
            (rule, failures) = (self.fitter().shortened(mended, tries)?, 0);
            let claim = self.claim(&rule)?;
            let length = self.fitter().length(&rule);
            let mut misjudged = self.misjudged(&claim)?;
            if misjudged.is_empty() && refuted.contains(&format!("{claim}")) {
                rule.clear();
            } else if misjudged.is_empty() && length < record {
                (self.progress)(&format!("this fits, and may get shorter: {claim}"));
                (self.fitting, record) = (Some(claim), length);
            } else if misjudged.is_empty() {
                let claim = self.fitting.take().unwrap_or(claim);
                refuted.push(format!("{claim}"));
                record = u32::MAX;
                match self.decide(claim, solver)? {
                    (_, Some(broken)) => misjudged = self.learn(broken, solver)?,
                    (proof, None) => return Ok(Some(proof)),
                }
            } else if self.sample.len() >= next_report {
                let cases = rule.len();
                let examples = self.sample.len();
                (self.progress)(&format!("{cases} cases fit {examples} examples, but not the box"));
                next_report = examples + examples / 4;
            }
            self.sample.extend(misjudged, self.meter)?;
        }
        Ok(None)
    }

    /// Lost positions of the largest box, and won ones that are near them.
    fn first_examples(&mut self) -> Solved {
        let top = &self.boxes[self.boxes.len() - 1];
        let random = &mut self.random;
        let mut all = Vec::new();
        for _ in 0..FIRST_EXAMPLES.min(16 * top.classes()) {
            let mut stacks = top.lost_position(random.usize(..top.classes()));
            all.push((stacks.clone(), Outcome::Loss));
            for _ in 0..random.u32(1..=3) {
                let stack = &mut stacks[random.usize(..self.game.count())];
                *stack = (*stack + 2 * random.u64(..2)).saturating_sub(1).min(top.height);
            }
            if self.game.is_sorted() {
                stacks.sort_unstable();
            }
            let is_won =
                top.class_of(&stacks).is_none() && self.game.rules.allows(&stacks) == Ok(true);
            all.extend(is_won.then_some((stacks, Outcome::Win)));
        }
        all
    }

    fn claim(&self, rule: &Rule) -> Result<Claim, Refusal> {
        let atoms =
            |cone: &Vec<usize>| cone.iter().map(|&it| self.sample.words.atoms[it]).collect();
        Claim::about(self.game.clone(), &text::text(self.game, rule.iter().map(atoms).collect()))
    }

    /// Some positions that the claim misjudges, from the first boxes that have any.
    fn misjudged(&mut self, claim: &Claim) -> Result<Solved, Refusal> {
        let [kept, most] = DRAWN;
        // Where memory is short, they are drawn from fewer.
        let room = self.meter.room_for::<u8>() / 2 / POSITION_BYTES as usize;
        let most = room.clamp(kept, most);
        let mut all = Solved::new();
        for searched in self.boxes {
            let mut found = Solved::new();
            self.meter.temporary(|meter| {
                meter.claim(POSITION_BYTES * most as u64)?;
                searched.compare(claim, meter, &mut |stacks, outcome| {
                    found.push((stacks.to_vec(), outcome));
                    if found.len() < most { Continue(()) } else { Break(()) }
                })
            })?;
            self.random.shuffle(&mut found);
            all.extend(found.into_iter().take(kept));
            if all.len() >= 2 * kept {
                break;
            }
        }
        Ok(all)
    }

    fn decide(
        &mut self,
        claim: Claim,
        solver: &mut Solver,
    ) -> Result<(Proof, Option<Refutation>), Refusal> {
        (self.progress)(&format!("trying to prove: {claim}"));
        let mut proof = Proof::unproven(Some(claim.clone()), self.top());
        let broken = proof.decide(&claim, solver, self.meter)?;
        Ok((proof, broken))
    }

    /// Solves a counterexample and the options that matter, if one is low enough to search.
    fn learn(&mut self, refutation: Refutation, solver: &mut Solver) -> Result<Solved, Refusal> {
        (self.progress)("a higher position refutes it");
        let count = self.game.count();
        let mut all = Solved::new();
        // A position with this total has no more below it than that box has.
        let most = count as u64 * height_within(self.game, BOX_STEPS, 0);
        let model = match refutation {
            Refutation::Positions(positions) => positions.concat(),
            Refutation::Obligation(obligations, broken) => {
                match solver.model(&obligations, broken, Some(most), self.meter) {
                    Err(Failure::Refused(refusal)) => return Err(refusal),
                    model => model.ok().flatten().unwrap_or_default(),
                }
            }
        };
        let heights = Vec::from_iter(model.iter().map_while(Natural::to_u64));
        let is_low =
            |stacks: &&[u64]| stacks.iter().fold(0, |sum, it| it.saturating_add(sum)) <= most;
        for stacks in heights
            .chunks_exact(count)
            .filter(is_low)
            .filter(|it| self.game.rules.allows(it) == Ok(true))
        {
            let (outcome, lost_option) = self.game.solve(stacks, self.meter)?;
            all.push((stacks.to_vec(), outcome));
            all.extend(lost_option.map(|option| (option, Outcome::Loss)));
        }
        // Automata give the stacks in any order.
        if self.game.is_sorted() {
            all.iter_mut().for_each(|(stacks, _)| stacks.sort_unstable());
        }
        Ok(all)
    }
}
