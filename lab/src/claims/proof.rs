//! What has become of a claim, and how that is decided.

use std::fmt;
use std::ops::ControlFlow::Break;

use marbles::Outcome;

use super::automata::faults;
use super::boxes::SolvedBox;
use super::counterexample::refutes;
use super::obligations::{Fault, Obligations};
use super::solver::{Failure, Solver};
use super::{Automaton, Claim};
use crate::families::stacks::order::NO_ORDER;
use crate::support::words::joined;
use crate::support::{Limit, Meter, Natural, Refusal};

/// The most steps for checking a counterexample from the solver: some seconds.
const CHECK_STEPS: u64 = 2_000_000_000;

/// The steps for automata before the solver is tried, and at least so many after it has failed.
const AUTOMATA_STEPS: [u64; 2] = [30_000_000, 4_000_000_000];

/// Why a claim that fits its box is false.
pub(super) enum Refutation {
    /// A position, and perhaps an option of it. The claim misjudges one of them, or another option.
    Positions(Vec<Vec<Natural>>),
    /// The solver has a counterexample to the obligation with this index.
    Obligation(Box<Obligations>, usize),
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
    /// It is none only if a guess found none. Beside an automaton it is there only if it is proven too.
    pub claim: Option<Claim>,
    /// The proven automaton that a guess has found.
    pub automaton: Option<Automaton>,
    /// The height of the box on which it was compared with search.
    pub height: u64,
    /// The number of positions in that box, or 0 if only an automaton was sought.
    pub checked: u64,
    /// Stacks that the claim misjudges. If they lie outside the box, it may misjudge an option instead.
    pub counterexample: Option<Vec<Natural>>,
    /// The true outcome of a counterexample from the box.
    pub outcome: Option<Outcome>,
    /// Why it is unproven. For a claim that automata have proven, it is why a solver that was named has not.
    pub reason: Option<String>,
}

impl Proof {
    /// Without any rule, after a search to this height.
    pub(super) fn empty(height: u64) -> Self {
        let (claim, automaton, counterexample, outcome, reason) = Default::default();
        Self {
            verdict: Verdict::Unproven,
            claim,
            automaton,
            height,
            checked: 0,
            counterexample,
            outcome,
            reason,
        }
    }

    pub(super) fn unproven(claim: Option<Claim>, searched: &SolvedBox) -> Self {
        Self { claim, checked: searched.positions, ..Self::empty(searched.height) }
    }

    /// The refutation of a claim that misjudges a position of this box.
    pub(super) fn by_search(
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

    /// Decides a claim that fits its box. Automata settle most small ones at once, and the solver most others.
    pub(super) fn decide(
        &mut self,
        claim: &Claim,
        solver: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, Refusal> {
        let [before, after] = AUTOMATA_STEPS;
        // Whoever names a solver of their own wants it asked.
        let limit =
            match self.by_automata(claim, if solver.is_default() { before } else { 0 }, meter) {
                Err(Refusal::Unknown(unknown)) if unknown.limit != Limit::Cancelled => {
                    unknown.limit
                }
                decided => return decided,
            };
        let mut why = match self.by_solver(claim, solver, meter) {
            Ok(refutation) => return Ok(refutation),
            Err(Failure::Refused(refusal)) => return Err(refusal),
            Err(Failure::Unproven(_)) if limit == Limit::Cycle => NO_ORDER.into(),
            Err(Failure::Unproven(why)) => why,
        };
        if limit == Limit::Steps {
            match self.by_automata(claim, after.max(meter.steps_left() / 10), meter) {
                Err(Refusal::Unknown(unknown)) if unknown.limit == Limit::Cycle => {
                    why = unknown.reason
                }
                Err(refusal) if refusal.is_spent() => {}
                decided => {
                    // Whoever has named a solver must not believe that it has checked the proof.
                    self.reason =
                        (self.verdict == Verdict::Proven && !solver.is_default()).then_some(why);
                    return decided;
                }
            }
        }
        self.reason = Some(why);
        Ok(None)
    }

    fn by_automata(
        &mut self,
        claim: &Claim,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, Refusal> {
        let faults = meter.share(steps, |meter| meter.temporary(|meter| faults(claim, meter)))?;
        self.counterexample = faults.first().cloned();
        self.verdict = if faults.is_empty() { Verdict::Proven } else { Verdict::Refuted };
        Ok((!faults.is_empty()).then_some(Refutation::Positions(faults)))
    }

    fn by_solver(
        &mut self,
        claim: &Claim,
        solver: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Option<Refutation>, Failure> {
        let obligations = Obligations::of(claim, meter)?;
        let Some(broken) = solver.first_broken(&obligations, meter)? else {
            self.verdict = Verdict::Proven;
            return Ok(None);
        };
        if obligations.fault(broken) == Fault::Rise {
            return Err(Failure::Unproven(NO_ORDER.into()));
        }
        let model = solver.model(&obligations, broken, None, meter)?;
        self.counterexample = Some(checked(claim, &model.unwrap_or_default(), meter)?);
        self.verdict = Verdict::Refuted;
        Ok(Some(Refutation::Obligation(obligations.into(), broken)))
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
        Err(refusal) if !refusal.is_spent() => return Err(Failure::Refused(refusal)),
        Err(_) => "which the lab could not check",
    };
    let stacks = joined(stacks, " ");
    Err(Failure::Unproven(format!("the solver gave {stacks} as a counterexample, {fault}")))
}
