//! Keeps a search to its budget, and tells its watcher how far it has come.

use super::{Budget, Limit, Needs, Progress, Refusal};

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

/// What is left of a budget. All the methods that work on one question draw on one meter.
pub struct Meter {
    pub(crate) budget: Budget,
    steps: u64,
    memory: u64,
    /// What is left, plus what has been used. It is less than the budget while a part is held back.
    whole: [u64; 2],
    /// The watcher is called when fewer steps than this are left.
    next_report: u64,
    is_open: bool,
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.budget.tally(self.spent());
    }
}

impl Meter {
    /// A meter whose question has begun.
    pub(crate) fn new(budget: Budget) -> Self {
        let Budget { steps, memory, .. } = budget;
        let next_report = steps.saturating_sub(STEPS_PER_REPORT);
        Self { budget, steps, memory, whole: [steps, memory], next_report, is_open: true }
    }

    /// A meter that waits for its first question.
    pub(crate) fn idle(budget: Budget) -> Self {
        let mut meter = Self::new(budget);
        meter.close();
        meter
    }

    /// Begins a question with all the steps, unless one is open. Says whether it did.
    pub(crate) fn open(&mut self) -> bool {
        if self.is_open {
            return false;
        }
        let held = self.held();
        *self = Self::new(self.budget);
        self.memory = self.memory.saturating_sub(held);
        true
    }

    pub(crate) fn close(&mut self) {
        self.is_open = false;
    }

    pub(crate) fn spent(&self) -> u64 {
        self.whole[0] - self.steps
    }

    /// The bytes that have been claimed and not released.
    pub(crate) fn held(&self) -> u64 {
        self.whole[1].saturating_sub(self.memory)
    }

    /// Releases all that was claimed since only `held` bytes were.
    pub(crate) fn release_to(&mut self, held: u64) {
        self.memory = self.whole[1].saturating_sub(held);
    }

    /// Takes all that is held out of the budget for good, since no question can free it.
    pub(crate) fn keep_held(&mut self) {
        let held = self.held();
        self.whole[1] -= held;
        self.budget.memory = self.budget.memory.saturating_sub(held);
    }

    /// Refuses work, before it begins, that needs more than is left. The refusal names the whole need.
    pub(crate) fn admit(&self, needs: Needs) -> Result<(), Refusal> {
        let steps = needs.steps.saturating_add(self.spent());
        let memory = needs.memory.saturating_add(self.held());
        Needs { steps, memory, ..needs }.check(self.whole[0], self.whole[1])
    }

    /// Does work whose tables are gone when it ends.
    pub(crate) fn temporary<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held();
        let result = work(self);
        self.release_to(held);
        result
    }

    /// Lets some work have at most `steps`, so that another way can be tried if it fails.
    pub(crate) fn share<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let withheld = self.withhold(steps);
        let result = work(self);
        self.give_back(withheld);
        result
    }

    pub(crate) fn give_back(&mut self, withheld: u64) {
        (self.steps, self.whole[0]) = (self.steps + withheld, self.whole[0] + withheld);
        self.next_report = self.steps.saturating_sub(STEPS_PER_REPORT);
    }

    /// Holds back all steps but so many, and returns how many that is.
    pub(crate) fn withhold(&mut self, leaving: u64) -> u64 {
        let withheld = self.steps.saturating_sub(leaving);
        (self.steps, self.whole[0]) = (self.steps - withheld, self.whole[0] - withheld);
        self.next_report = self.steps.saturating_sub(STEPS_PER_REPORT);
        withheld
    }

    /// For what was not asked but would be nice to know. It leaves as much as has been used so far, or
    /// else some milliseconds of the default budget.
    pub(crate) fn spend_little(&mut self) {
        self.withhold(self.spent().max(self.budget.steps / 400));
        let held = self.held();
        self.memory = self.memory.min(held.max(self.budget.memory / 128));
        self.whole[1] = held + self.memory;
    }

    /// What is left, for work that is the last of its question and has a meter of its own.
    pub(crate) fn rest(&self) -> Budget {
        self.budget.with_steps(self.steps).with_memory(self.memory)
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
        self.budget.report(Progress { done: self.spent(), whole: None })
    }

    /// Lets the watcher cancel work that spends no steps, as waiting for another program does.
    pub(crate) fn wait(&self) -> Result<(), Limit> {
        self.budget.report(Progress { done: self.spent(), whole: None })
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
