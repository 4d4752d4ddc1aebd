//! Threads, and a way for them to take turns.

use core::cell::UnsafeCell;
use core::sync::atomic::{AtomicU32, Ordering};

use super::arch::{self, syscall};
use super::errno::check;

/// The bytes of a thread's stack. The work has no recursion, and its buffers lie elsewhere.
const STACK: usize = 256 << 10;
const FUTEX_WAIT: usize = 0;
const FUTEX_WAKE: usize = 1;

pub fn cores() -> usize {
    let mut allowed = [0_u64; 128];
    let call = [0, size_of_val(&allowed), allowed.as_mut_ptr() as usize, 0];
    // SAFETY: the kernel writes at most that many bytes there.
    unsafe { syscall(arch::SCHED_GETAFFINITY, call) };
    allowed.iter().map(|word| word.count_ones() as usize).sum()
}

/// Sleeps until the word has changed from `value`, or for no reason.
fn wait(word: &AtomicU32, value: u32) {
    // SAFETY: the kernel only reads the word. The last argument means no time limit.
    unsafe { syscall(arch::FUTEX, [word.as_ptr() as usize, FUTEX_WAIT, value as usize, 0]) };
}

fn wake_all(word: &AtomicU32) {
    // SAFETY: the kernel only uses the word's address.
    unsafe { syscall(arch::FUTEX, [word.as_ptr() as usize, FUTEX_WAKE, i32::MAX as usize, 0]) };
}

/// The top of a new stack, which lasts as long as the process. Below it lies a guard page.
fn new_stack() -> Option<*mut u8> {
    let no_access = 0;
    let read_write = 3;
    let private_anonymous = 0x22;
    let guard = 64 << 10;
    // SAFETY: the first call maps new memory, and the second changes only a part of that.
    unsafe {
        let base =
            check(syscall(arch::MMAP, [0, guard + STACK, no_access, private_anonymous])).ok()?;
        check(syscall(arch::MPROTECT, [base + guard, STACK, read_write, 0])).ok()?;
        Some((base + guard + STACK) as *mut u8)
    }
}

/// Runs `work` on the first item here, and on each other one that the system grants a thread.
pub fn in_parallel<T: Send, F: Fn(&mut T) + Sync>(items: &mut [T], work: &F) {
    extern "C" fn start<T, F: Fn(&mut T)>(task: &mut (&F, &mut T)) {
        task.0(task.1);
    }

    let Some((item, others)) = items.split_last_mut() else { return };
    if others.is_empty() {
        return work(item);
    }
    let Some(stack) = new_stack() else { return in_parallel(others, work) };
    let mut task = (work, item);
    let is_running = AtomicU32::new(1);
    // SAFETY: the stack is aligned, and only the new thread uses it and the task. The types let
    // another thread have them. They outlive it, since this function waits below until the kernel
    // has cleared `is_running`, and no panic unwinds.
    let is_started = unsafe { arch::spawn(start::<T, F>, &raw mut task, stack, &is_running) > 0 };
    in_parallel(others, work);
    while is_started && is_running.load(Ordering::Acquire) != 0 {
        wait(&is_running, 1);
    }
}

/// Hands a value to the turns 0, 1, 2, ... in order. A thread sleeps until its turn has come.
pub struct Relay<T> {
    /// Twice the number of the turn, and one more while it is being taken. It may wrap.
    state: AtomicU32,
    value: UnsafeCell<T>,
}

// SAFETY: `hold` lets one thread at a time at the value.
unsafe impl<T: Send> Sync for Relay<T> {}

impl<T> Relay<T> {
    pub fn new(value: T) -> Self {
        Self { state: AtomicU32::new(0), value: UnsafeCell::new(value) }
    }

    /// Waits for the turn, acts, and passes the value on.
    pub fn take_turn<R>(&self, turn: u64, act: impl FnOnce(&mut T) -> R) -> R {
        self.hold(turn, turn + 1, act)
    }

    /// Waits for the turn and acts, but leaves the turn to be taken.
    pub fn await_turn<R>(&self, turn: u64, act: impl FnOnce(&mut T) -> R) -> R {
        self.hold(turn, turn, act)
    }

    /// Whether the turn could be taken at once.
    pub fn has_reached(&self, turn: u64) -> bool {
        self.state.load(Ordering::Relaxed) == (turn as u32).wrapping_mul(2)
    }

    fn hold<R>(&self, turn: u64, next: u64, act: impl FnOnce(&mut T) -> R) -> R {
        let state = &self.state;
        let mine = (turn as u32).wrapping_mul(2);
        while let Err(now) =
            state.compare_exchange(mine, mine + 1, Ordering::Acquire, Ordering::Relaxed)
        {
            wait(state, now);
        }
        // SAFETY: this thread has made the state odd, and no other gets past the loop until it is even.
        let result = act(unsafe { &mut *self.value.get() });
        state.store((next as u32).wrapping_mul(2), Ordering::Release);
        wake_all(state);
        result
    }

    pub fn into_inner(self) -> T {
        self.value.into_inner()
    }
}
