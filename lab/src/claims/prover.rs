//! Checks a claim on a box, and then proves it.

use std::path::PathBuf;
use std::time::Duration;

use super::boxes::{MAX_HEIGHT, SolvedBox, height_within, ladder};
use super::game::Game;
use super::solver::Solver;
use super::{Claim, Proof};
use crate::expression::LANES;
use crate::support::{Budget, Meter, Refusal, invalid};

/// The steps for a box that nobody chose: about a second.
pub(super) const BOX_STEPS: u64 = 600_000_000;
/// What kind of rule a guess looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// A short claim and an automaton.
    #[default]
    Both,
    /// A short claim, or for one pile a period.
    Claim,
    /// An automaton over the digits of the stacks.
    Automaton,
}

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
    /// For a guess.
    pub method: Method,
}

impl Default for Prover {
    fn default() -> Self {
        let budget = Budget::default().with_steps(Self::STEPS);
        Self {
            solver: "z3".into(),
            time_limit: Duration::from_secs(120),
            budget,
            method: Method::Both,
        }
    }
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
    /// watcher cancels. A claim that neither automata nor the solver can decide is unproven.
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
