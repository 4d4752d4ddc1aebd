//! Limits on the work of a search.

use std::fmt;
use std::num::NonZero;
use std::ops::ControlFlow;

use super::Limit;

/// How much one question may spend before its answer is "unknown". All the methods that are tried share it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// The most steps. A step is a few nanoseconds of work, and counts the same on any machine.
    pub steps: u64,
    /// The most bytes in the search's tables.
    pub memory: u64,
    /// Whether formulas are left unused.
    pub is_search_only: bool,
    threads: Option<NonZero<usize>>,
    watcher: Option<Watcher>,
    tally: Option<fn(u64)>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work that is done. The unit depends on the search.
    pub done: u64,
    /// All the work in that unit, if the search knows it.
    pub whole: Option<u64>,
}

#[derive(Clone, Copy)]
struct Watcher(&'static (dyn Fn(Progress) -> ControlFlow<()> + Sync));

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

impl Budget {
    /// This budget with another number of steps.
    #[must_use]
    pub const fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// This budget with another number of bytes.
    #[must_use]
    pub const fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// This budget for a solver that uses no formula, or for one that may.
    #[must_use]
    pub const fn with_search_only(self, is_search_only: bool) -> Self {
        Self { is_search_only, ..self }
    }

    /// This budget with at most so many threads for the search of a box. With 0, as by default, it has one for
    /// each core. That changes neither an answer nor the steps that are counted.
    #[must_use]
    pub const fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }

    /// This budget with a function that a search calls every few milliseconds.
    ///
    /// If it breaks, the search ends as unknown with [`Limit::Cancelled`]. A budget is `Copy` and
    /// has no lifetime, so the function must live for ever: use a static, or leak a closure.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::time::Instant;
    ///
    /// use marbles_lab::solve::{Sequence, Solver};
    /// use marbles_lab::{Budget, Limit, Refusal};
    ///
    /// let deadline = Instant::now();
    /// let watcher = Box::leak(Box::new(move |_| {
    ///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// }));
    /// let mut solver = Solver::new("13,24,42,53,66".parse()?, Budget::default().with_watcher(watcher));
    /// let refusal = solver.period(Sequence::Grundy).unwrap_err();
    /// assert!(matches!(refusal, Refusal::Unknown(unknown) if unknown.limit == Limit::Cancelled));
    /// # Ok::<(), Refusal>(())
    /// ```
    #[must_use]
    pub const fn with_watcher(
        self,
        watcher: &'static (dyn Fn(Progress) -> ControlFlow<()> + Sync),
    ) -> Self {
        Self { watcher: Some(Watcher(watcher)), ..self }
    }

    /// This budget with a function that is told of all the steps that are spent, in parts.
    #[must_use]
    pub const fn with_tally(self, tally: fn(u64)) -> Self {
        Self { tally: Some(tally), ..self }
    }

    pub(super) fn tally(&self, steps: u64) {
        self.tally.into_iter().for_each(|tally| tally(steps));
    }

    /// Tells the watcher, which may cancel the search.
    #[cold]
    pub(super) fn report(&self, progress: Progress) -> Result<(), Limit> {
        match self.watcher {
            Some(Watcher(watch)) if watch(progress).is_break() => Err(Limit::Cancelled),
            _ => Ok(()),
        }
    }
}

impl Default for Budget {
    /// Two thousand million steps and 512 MiB: some seconds of work.
    fn default() -> Self {
        let (steps, memory) = (2_000_000_000, 512 << 20);
        Self { steps, memory, is_search_only: false, threads: None, watcher: None, tally: None }
    }
}
