//! Runs a search without the interpreter's lock, and turns refusals into exceptions.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use marbles::{Budget, Limit, Progress, Refusal};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    marbles_lab,
    Unknown,
    PyException,
    "The answer is not known. The message says if the keywords max_steps and max_memory can help."
);

/// How often a search takes the lock to look for Ctrl-C. Each time it may have to wait for other threads.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static LAST_LOOK: Cell<Instant> = Cell::new(Instant::now());
    /// What a signal handler raised, on its way out of the search.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// The steps and the memory, or none for the default.
pub type Limits = (Option<u64>, Option<u64>);

pub fn budget((steps, memory): Limits) -> Budget {
    let default = Budget::default();
    default.with_steps(steps.unwrap_or(default.steps)).with_memory(memory.unwrap_or(default.memory))
}

fn look_for_signals(_: Progress) -> ControlFlow<()> {
    if LAST_LOOK.get().elapsed() < SIGNAL_INTERVAL {
        return ControlFlow::Continue(());
    }
    // The interpreter may be shutting down, under a search in a daemon thread.
    let raised = Python::try_attach(|py| py.check_signals().err());
    LAST_LOOK.set(Instant::now());
    let goes_on = matches!(raised, Some(None));
    RAISED.set(raised.flatten());
    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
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

pub fn exception(refusal: Refusal) -> PyErr {
    let Refusal::Unknown(unknown) = &refusal else {
        return PyValueError::new_err(refusal.to_string());
    };
    let advice = match (unknown.needs, unknown.limit) {
        (Some(needs), _) => {
            let how = if needs.is_enough { "this would be enough:" } else { "it needs at least" };
            format!("; {how} max_steps={}, max_memory={}", needs.steps, needs.memory)
        }
        (None, Limit::Steps) => "; max_steps raises the budget".into(),
        (None, Limit::Memory) => "; max_memory raises the budget".into(),
        _ => String::new(),
    };
    Unknown::new_err(format!("{}{advice}", refusal.to_string().trim_start_matches("unknown: ")))
}
