//! Checks a claim on a box, and then has a solver prove it.

use std::fmt;
use std::ops::ControlFlow::Break;
use std::path::PathBuf;
use std::time::Duration;

use marbles::Outcome;

use super::Claim;
use super::boxes::{MAX_HEIGHT, SolvedBox, height_within, ladder};
use super::counterexample::refutes;
use super::game::Game;
use super::obligations::Obligations;
use super::solver::{Failure, Solver};
use crate::expression::LANES;
use crate::support::words::joined;
use crate::support::{Budget, Limit, Meter, Natural, Refusal, invalid};

/// The steps for a box that nobody chose: about a second.
pub(super) const BOX_STEPS: u64 = 600_000_000;
/// The most steps for checking a counterexample from the solver: some seconds.
const CHECK_STEPS: u64 = 2_000_000_000;

/// Proves claims, and looks for them.
///
/// The time limit ends the solver, and so does the budget's watcher. It never outlives the calling program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prover {
    /// A program that is given the name of an SMT-LIB file. By default it is `z3`, on the PATH or where
    /// pip puts it.
    pub solver: PathBuf,
    /// The solver's time for one question. By default it is two minutes.
    pub time_limit: Duration,
    /// For the search. By default it has [`STEPS`](Self::STEPS).
    pub budget: Budget,
}

impl Default for Prover {
    fn default() -> Self {
        let budget = Budget::default().with_steps(Self::STEPS);
        Self { solver: "z3".into(), time_limit: Duration::from_secs(120), budget }
    }
}

/// What has become of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It holds at every height.
    Proven,
    /// It has a counterexample, which has been checked without the solver.
    Refuted,
    /// It fits the box, and no proof was found.
    Unproven,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proven => "proven",
            Self::Refuted => "refuted",
            Self::Unproven => "unproven",
        })
    }
}

/// The end of an attempt to prove a claim.
#[derive(Clone, Debug)]
#[must_use = "the claim holds only if the verdict is `Proven`"]
#[non_exhaustive]
pub struct Proof {
    /// Whether it succeeded.
    pub verdict: Verdict,
    /// It is none only if a guess found none.
    pub claim: Option<Claim>,
    /// The height of the box on which it was compared with search.
    pub height: u64,
    /// The number of positions in that box.
    pub checked: u64,
    /// Stacks that the claim misjudges. If they come from the solver, it may misjudge an option instead.
    pub counterexample: Option<Vec<Natural>>,
    /// The true outcome of a counterexample from the box.
    pub outcome: Option<Outcome>,
    /// Why it is unproven.
    pub reason: Option<String>,
}

impl Proof {
    pub(super) fn unproven(claim: Option<Claim>, searched: &SolvedBox) -> Self {
        let height = searched.height;
        let checked = searched.positions;
        let counterexample = None;
        let outcome = None;
        let reason = None;
        Self { verdict: Verdict::Unproven, claim, height, checked, counterexample, outcome, reason }
    }

    /// The refutation of a claim that misjudges a position of this box.
    fn by_search(
        claim: &Claim,
        searched: &SolvedBox,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Refusal> {
        let mut refutation = None;
        searched.compare(claim, meter, &mut |stacks, outcome| {
            refutation = Some(Self {
                verdict: Verdict::Refuted,
                counterexample: Some(stacks.iter().map(|&stack| stack.into()).collect()),
                outcome: Some(outcome),
                ..Self::unproven(Some(claim.clone()), searched)
            });
            Break(())
        })?;
        Ok(refutation)
    }

    /// Gives a claim that fits its box to the solver. Returns the obligation that fails, if one does.
    pub(super) fn decide(
        &mut self,
        claim: &Claim,
        solver: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Option<(Obligations, usize)>, Refusal> {
        let mut decide = || {
            let obligations = Obligations::of(claim).map_err(Failure::Unproven)?;
            let Some(broken) = solver.first_broken(&obligations, meter)? else { return Ok(None) };
            let model = solver.model(&obligations, broken, None, meter)?;
            let stacks = checked(claim, &model.unwrap_or_default(), meter)?;
            Ok(Some((stacks, (obligations, broken))))
        };
        match decide() {
            Ok(None) => self.verdict = Verdict::Proven,
            Ok(Some((stacks, broken))) => {
                (self.verdict, self.counterexample) = (Verdict::Refuted, Some(stacks));
                return Ok(Some(broken));
            }
            Err(Failure::Unproven(why)) => self.reason = Some(why),
            Err(Failure::Cancelled(refusal)) => return Err(refusal),
        }
        Ok(None)
    }
}

/// The counterexample in a solver's model, once it has been checked without the solver.
fn checked(claim: &Claim, model: &[Natural], meter: &mut Meter) -> Result<Vec<Natural>, Failure> {
    let Some((stacks, option)) = model.split_at_checked(claim.game.count()) else {
        let why = "the solver found fault with the claim, but gave no counterexample";
        return Err(Failure::Unproven(why.into()));
    };
    let check = |meter: &mut Meter| meter.temporary(|meter| refutes(claim, stacks, option, meter));
    let fault = match meter.share(CHECK_STEPS, check) {
        Ok(true) => return Ok(stacks.to_vec()),
        Ok(false) => "which is none",
        Err(limit @ Limit::Cancelled) => return Err(Failure::Cancelled(limit.into())),
        Err(_) => "which the lab could not check",
    };
    let stacks = joined(stacks, " ");
    Err(Failure::Unproven(format!("the solver gave {stacks} as a counterexample, {fault}")))
}

impl Prover {
    /// The default number of steps: a few minutes, of which a guess may need all.
    pub const STEPS: u64 = 40_000_000_000;

    /// The height of the box, if each 16 positions will need `cost` steps after their search.
    pub(super) fn height(
        &self,
        game: &Game,
        chosen: Option<u64>,
        cost: u64,
    ) -> Result<u64, Refusal> {
        match chosen {
            Some(height @ ..=MAX_HEIGHT) => Ok(height),
            Some(height) => invalid!(OutOfRange, "the box is {height} high; the limit is 10^6"),
            None => Ok(height_within(game, BOX_STEPS.min(self.budget.steps / 8), cost)),
        }
    }

    /// Compares the claim with a search of the stacks up to `height`, and then tries to prove it.
    /// With no height, the box takes about a second.
    ///
    /// # Errors
    /// If the box is too large for the budget, if the claim has no value somewhere in it, or if the
    /// watcher cancels. A solver that is missing, fails or runs out of time leaves the claim unproven.
    pub fn prove(&self, claim: &Claim, height: Option<u64>) -> Result<Proof, Refusal> {
        let game = &claim.game;
        let meter = &mut Meter::new(self.budget.with_search_only(true));
        let cost = 32 + 16 * claim.expression.expr.cost_of_lanes(LANES) / LANES as u64;
        let height = self.height(game, height, cost)?;
        let top = SolvedBox::new(game, height, meter)?;
        for height in ladder(height) {
            let refutation = meter.temporary(|meter| {
                let lower = (height < top.height).then(|| SolvedBox::new(game, height, meter));
                Proof::by_search(claim, lower.transpose()?.as_ref().unwrap_or(&top), meter)
            });
            if let Some(refutation) = refutation? {
                return Ok(refutation);
            }
        }
        let mut proof = Proof::unproven(Some(claim.clone()), &top);
        proof.decide(claim, &mut Solver::new(&self.solver, self.time_limit), meter)?;
        Ok(proof)
    }
}
