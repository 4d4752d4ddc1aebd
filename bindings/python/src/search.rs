//! Runs a search without the interpreter's lock, and turns refusals into exceptions.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use marbles_lab::report::text::advice::advice;
use marbles_lab::{Budget, Limit, Prediction, Progress, Refusal};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    marbles_lab,
    Unknown,
    PyException,
    "The answer is not known. The message says if the keywords max_steps and max_memory can help.\n\n\
     Where only a fitted rule or a conjecture could answer, `predicted` is its outcome and `basis` says which."
);

pyo3::import_exception!(marbles_lab._game, Cycle);

/// How often a search takes the lock to look for Ctrl-C. Each time it may have to wait for other threads.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal handler or a user's function raised, on its way out of the search.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// The steps and the memory, or none for the default, and whether only search may be used.
pub type Limits = (Option<u64>, Option<u64>, bool);

pub fn budget((steps, memory, is_search_only): Limits) -> Budget {
    let default = Budget::default().with_search_only(is_search_only);
    default.with_steps(steps.unwrap_or(default.steps)).with_memory(memory.unwrap_or(default.memory))
}

fn look_for_signals(_: Progress) -> ControlFlow<()> {
    if LAST_LOOK.get().elapsed() < SIGNAL_INTERVAL {
        return ControlFlow::Continue(());
    }
    // The interpreter may be shutting down, under a search in a daemon thread.
    let raised = Python::try_attach(|py| py.check_signals().err());
    LAST_LOOK.set(Instant::now());
    let is_alive = raised.is_some();
    raised.flatten().into_iter().for_each(raise);
    let pending = RAISED.take();
    let goes_on = is_alive && pending.is_none();
    RAISED.set(pending);
    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Keeps an exception until the search has stopped.
pub fn raise(error: PyErr) {
    RAISED.set(RAISED.take().or(Some(error)));
}

pub fn run<T: Send>(
    py: Python,
    limits: Limits,
    search: impl FnOnce(Budget) -> Result<T, Refusal> + Send,
) -> PyResult<T> {
    LAST_LOOK.set(Instant::now());
    let result = py.detach(|| search(budget(limits).with_watcher(&look_for_signals)));
    // A search may take the stop for an unknown detail, and still answer.
    RAISED.take().map_or_else(|| result.map_err(exception), Err)
}

pub fn bad(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn exception(refusal: Refusal) -> PyErr {
    let Refusal::Unknown(unknown) = &refusal else {
        return PyValueError::new_err(refusal.to_string());
    };
    if unknown.limit == Limit::Cycle {
        return Cycle::new_err(unknown.reason.clone());
    }
    let keyword = |limit, amount: Option<u64>| {
        let name = if limit == Limit::Steps { "max_steps" } else { "max_memory" };
        amount.map_or(name.into(), |amount| format!("{name}={amount}"))
    };
    let prediction = unknown.predicted.map(|it| format!("; {it}")).unwrap_or_default();
    let error = Unknown::new_err(format!(
        "{}{prediction}{}",
        unknown.reason,
        advice(unknown, ", ", keyword)
    ));
    let Some(Prediction { outcome, basis, .. }) = unknown.predicted else { return error };
    Python::attach(|py| {
        error.value(py).setattr("predicted", outcome.to_string())?;
        error.value(py).setattr("basis", basis.to_string())
    })
    .map_or_else(|failure| failure, |()| error)
}

/// A solver between two questions, and the budget that it has.
pub struct Kept<S>(Mutex<Option<(Limits, S)>>);

impl<S: Send> Kept<S> {
    pub fn none() -> Self {
        Self(Mutex::default())
    }

    /// Asks the kept solver, or else one that is `new`.
    pub fn ask<T: Send>(
        &self,
        py: Python,
        limits: Limits,
        new: impl FnOnce(Budget) -> Result<S, Refusal> + Send,
        question: impl FnOnce(&mut S) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        // The solver is taken out, so that no lock is held while a search runs.
        let kept = self.0.lock().ok().and_then(|mut kept| kept.take_if(|kept| kept.0 == limits));
        let (answer, solver) = run(py, limits, |budget| {
            let mut solver = kept.map_or_else(|| new(budget), |(_, solver)| Ok(solver))?;
            question(&mut solver).map(|answer| (answer, solver))
        })?;
        self.0.lock().map(|mut kept| *kept = Some((limits, solver))).ok();
        Ok(answer)
    }
}
