//! Limits on the work of a search.

use alloc::vec::Vec;

use crate::refusal::Limit;

/// How much one search may spend before it answers "unknown".
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// The most steps. A step is a few nanoseconds of work, and counts the same on any machine.
    pub steps: u64,
    /// The most bytes in the search's tables.
    pub memory: u64,
    /// Gets the work done and the whole, for the lab's progress bar. It may change in any release.
    #[doc(hidden)]
    pub progress: Option<fn(u64, u64)>,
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
}

impl Default for Budget {
    /// Two thousand million steps and 512 MiB: some seconds of work.
    fn default() -> Self {
        Self { steps: 2_000_000_000, memory: 512 << 20, progress: None }
    }
}

/// Counts the work of a search that knows its size, and reports it in about a thousand parts.
pub(crate) struct Progress {
    report: Option<fn(u64, u64)>,
    done: u64,
    next: u64,
    whole: u64,
}

impl Progress {
    pub(crate) fn new(budget: Budget, whole: u64) -> Self {
        Self { report: budget.progress, done: 0, next: 0, whole }
    }

    #[inline]
    pub(crate) fn advance(&mut self, work: u64) {
        self.done += work;
        if self.done >= self.next {
            self.next = self.done + self.whole / 1024;
            self.report.inspect(|report| report(self.done, self.whole));
        }
    }
}

/// What is left of a budget during one search.
pub(crate) struct Meter {
    steps: u64,
    memory: u64,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self { steps: budget.steps, memory: budget.memory }
    }

    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Limit> {
        let left = self.steps.checked_sub(steps);
        self.steps = left.unwrap_or(0);
        left.map(drop).ok_or(Limit::Steps)
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.steps
    }

    /// How many more items of type `T` fit.
    pub(crate) fn room_for<T>(&self) -> usize {
        usize::try_from(self.memory / size_of::<T>() as u64).unwrap_or(usize::MAX)
    }

    /// Accounts for memory that is about to be taken.
    pub(crate) fn claim(&mut self, bytes: u64) -> Result<(), Limit> {
        self.memory = self.memory.checked_sub(bytes).ok_or(Limit::Memory)?;
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: u64) {
        self.memory += bytes;
    }

    /// Raises a vector's capacity, if both the budget and the machine have the memory.
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, capacity: usize) -> Result<(), Limit> {
        let more = capacity.saturating_sub(items.capacity());
        self.claim((more as u64).saturating_mul(size_of::<T>() as u64))?;
        items.try_reserve_exact(capacity.saturating_sub(items.len())).map_err(|_| Limit::Memory)
    }

    /// Like `vec![value; len]`.
    pub(crate) fn filled<T: Clone>(&mut self, value: T, len: u64) -> Result<Vec<T>, Limit> {
        let len = usize::try_from(len).map_err(|_| Limit::Memory)?;
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        items.resize(len, value);
        Ok(items)
    }
}
