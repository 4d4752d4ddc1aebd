//! Keeps a search to its budget, and tells its watcher how far it has come.

use alloc::vec::Vec;

use super::{Budget, Limit, Progress};

/// The steps between two calls of the watcher: a few milliseconds.
const STEPS_PER_REPORT: u64 = 1 << 20;

/// Counts the work of a search that knows its size, and has paid for its steps before it began.
pub(crate) struct Countdown {
    budget: Budget,
    done: u64,
    next_report: u64,
    whole: u64,
}

impl Countdown {
    #[inline]
    pub(crate) fn advance(&mut self, work: u64) -> Result<(), Limit> {
        self.done += work;
        if self.done < self.next_report {
            return Ok(());
        }
        self.next_report = self.done + (self.whole / 1024).min(STEPS_PER_REPORT);
        self.budget.report(Progress { done: self.done, whole: Some(self.whole) })
    }
}

/// What is left of a budget during one search.
#[derive(Clone)]
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    steps: u64,
    memory: u64,
    /// The watcher is called when fewer steps than this are left.
    next_report: u64,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        let next_report = budget.steps.saturating_sub(STEPS_PER_REPORT);
        Self { budget, steps: budget.steps, memory: budget.memory, next_report }
    }

    pub(crate) fn renew_steps(&mut self) {
        *self = Self { memory: self.memory, ..Self::new(self.budget) };
    }

    /// Pays `steps` at once for a search that does `work` units of work.
    pub(crate) fn prepay(&mut self, steps: u64, work: u64) -> Result<Countdown, Limit> {
        self.steps = self.steps.checked_sub(steps).ok_or(Limit::Steps)?;
        Ok(Countdown { budget: self.budget, done: 0, next_report: 0, whole: work })
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Limit> {
        let left = self.steps.checked_sub(steps);
        self.steps = left.unwrap_or(0);
        if left.ok_or(Limit::Steps)? >= self.next_report {
            return Ok(());
        }
        self.next_report = self.steps.saturating_sub(STEPS_PER_REPORT);
        self.budget.report(Progress { done: self.budget.steps - self.steps, whole: None })
    }

    /// From now on, allows only as much as `budget` or as has been used so far.
    pub(crate) fn restrict(&mut self, budget: Budget) {
        self.steps = self.steps.min(budget.steps.max(self.budget.steps - self.steps));
        self.memory =
            self.memory.min(budget.memory.max(self.budget.memory.saturating_sub(self.memory)));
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
        items.try_reserve_exact(capacity.saturating_sub(items.len())).map_err(|_| Limit::Machine)
    }

    /// Like `vec![value; len]`.
    pub(crate) fn filled<T: Clone>(&mut self, value: T, len: u64) -> Result<Vec<T>, Limit> {
        let len = usize::try_from(len).map_err(|_| Limit::Machine)?;
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        items.resize(len, value);
        Ok(items)
    }
}
