//! Claims, guesses and certificates.

use std::path::PathBuf;
use std::time::Duration;

use marbles_lab::claims::{Automaton, Claim, LostPiles, Method, Proof, Prover};
use marbles_lab::report::stacks::automaton_picture;
use marbles_lab::{Refusal, emit};
use pyo3::prelude::*;

use crate::numbers::Whole;
use crate::search::{Limits, bad, exception, raise, run};

/// The program, and its seconds.
type Solver = (PathBuf, f64);

/// The fields of `Automaton` in Python.
type Written = (String, usize, String, String, Option<String>);

/// The fields of `Proof` in Python.
type Found = (
    String,
    Option<String>,
    u64,
    u64,
    Option<Vec<Whole>>,
    Option<String>,
    Option<String>,
    Option<Written>,
);

/// The fields of `LostPiles` in Python.
type Piles = (Vec<u64>, u64, Option<Vec<i64>>, String, Option<u64>, Option<Whole>, Option<Written>);

fn written(it: Automaton) -> Written {
    let certificate = emit::automaton_certificate(&it);
    (
        it.numeration().to_string(),
        it.states(),
        it.to_string(),
        certificate,
        automaton_picture(&it).ok(),
    )
}

fn method_of(name: Option<&str>) -> PyResult<Method> {
    match name {
        None => Ok(Method::Both),
        Some("claim") => Ok(Method::Claim),
        Some("automaton") => Ok(Method::Automaton),
        Some(name) => Err(bad(format!("the method {name:?} is not 'claim' or 'automaton'"))),
    }
}

fn attempt(
    py: Python,
    (solver, seconds): Solver,
    (steps, memory, _): Limits,
    attempt: impl FnOnce(Prover) -> Result<Proof, Refusal> + Send,
) -> PyResult<Found> {
    let mut prover = Prover::default();
    prover.solver = solver;
    prover.time_limit = Duration::try_from_secs_f64(seconds.min(1e18)).map_err(bad)?;
    let proof = run(py, (steps.or(Some(Prover::STEPS)), memory, true), |budget| {
        prover.budget = budget;
        attempt(prover)
    })?;
    let Proof {
        verdict, claim, height, checked, counterexample, outcome, reason, automaton, ..
    } = proof;
    let stacks = counterexample.map(|all| all.into_iter().map(Whole).collect());
    let claim = claim.map(|it| it.to_string());
    let outcome = outcome.map(|it| it.to_string());
    Ok((
        verdict.to_string(),
        claim,
        height,
        checked,
        stacks,
        outcome,
        reason,
        automaton.map(written),
    ))
}

fn claim(game: &str, stacks: usize, text: Option<&str>) -> PyResult<Claim> {
    text.map_or_else(|| Claim::of_formula(game, stacks), |text| Claim::new(game, stacks, text))
        .map_err(exception)
}

#[pyfunction]
pub fn smt(game: &str, stacks: usize, text: Option<&str>) -> PyResult<String> {
    claim(game, stacks, text)?.smt().map_err(exception)
}

#[pyfunction]
pub fn prove(
    py: Python,
    game: &str,
    stacks: usize,
    text: Option<&str>,
    height: Option<u64>,
    solver: Solver,
    limits: Limits,
) -> PyResult<Found> {
    let claim = claim(game, stacks, text)?;
    attempt(py, solver, limits, |prover| prover.prove(&claim, height))
}

#[pyfunction]
pub fn guess(
    py: Python,
    game: &str,
    stacks: usize,
    search: (Option<u64>, Option<String>),
    progress: Option<Py<PyAny>>,
    solver: Solver,
    limits: Limits,
) -> PyResult<Found> {
    let mut tell = |line: &str| {
        let told = progress.iter().map(|it| Python::attach(|py| it.call1(py, (line,))));
        told.filter_map(Result::err).for_each(raise);
    };
    let (height, method) = search;
    let method = method_of(method.as_deref())?;
    attempt(py, solver, limits, |mut prover| {
        prover.method = method;
        prover.guess(game, stacks, height, &mut tell)
    })
}

#[pyfunction]
pub fn lost_piles(
    py: Python,
    game: &str,
    last: Option<u64>,
    method: Option<&str>,
    limits: Limits,
) -> PyResult<Piles> {
    let method = method_of(method)?;
    let found = run(py, limits, |budget| LostPiles::by(method, game, last, budget))?;
    let verdict = found.verdict().to_string();
    let (start, period) = found.period.ok().map(|it| (it.start, Whole(it.length))).unzip();
    Ok((
        found.lost,
        found.last,
        found.recurrence,
        verdict,
        start,
        period,
        found.automaton.map(written),
    ))
}

#[pyfunction]
pub fn certificate(py: Python, game: &str, limits: Limits) -> PyResult<String> {
    run(py, limits, |budget| emit::certificate(game, budget))
}
