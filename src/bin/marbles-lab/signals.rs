//! Lets Ctrl-C end a solver that the lab has started, before it ends the lab.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use marbles::Budget;
use signal_hook::consts::{SIGINT, SIGTERM};

/// Runs work whose budget is cancelled by a signal. The signal then has its usual effect.
pub fn interruptible<T>(budget: Budget, work: impl FnOnce(Budget) -> T) -> T {
    let caught: &Arc<AtomicUsize> = Box::leak(Box::default());
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize).ok();
    }
    let watcher = move |_| match caught.load(Ordering::Relaxed) {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let result = work(budget.with_watcher(Box::leak(Box::new(watcher))));
    if let signal @ 1.. = caught.load(Ordering::Relaxed) {
        signal_hook::low_level::emulate_default_handler(signal as i32).ok();
    }
    result
}
