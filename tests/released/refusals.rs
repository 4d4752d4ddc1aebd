//! The kinds of refusal, what a search needs, and watchers.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::Mutex;

use marbles::games::distance::{DistanceGame, Graph};
use marbles::games::{Census, Circular, StackGame};
use marbles::solve::{Pile, Solver};
use marbles::{Budget, Limit, Needs, Progress, Refusal, RefusalKind, Rules, Unknown};

use crate::assert_traits;

#[test]
fn traits() {
    assert_traits!(RefusalKind: Copy + Eq + Hash);
    assert_traits!(Needs, Progress: Copy + Eq);
}

#[test]
fn kinds() -> Result<(), Refusal> {
    let budget = Budget::default();
    let refusals = [
        "1-3/misery".parse::<Rules>().unwrap_err(),
        "marbles:2000000".parse::<Rules>().unwrap_err(),
        DistanceGame::col().analyse(&Graph::path(2), &[0, 1], &[], budget).unwrap_err(),
        Solver::new("1/misere".parse()?, budget).grundy(&Pile::fresh(1)).unwrap_err(),
        Refusal::from(Limit::Steps),
        Refusal::Invalid(String::from("mine")),
    ];
    let kinds = [
        RefusalKind::Malformed,
        RefusalKind::OutOfRange,
        RefusalKind::Illegal,
        RefusalKind::Inapplicable,
        RefusalKind::Unknown,
        RefusalKind::Other,
    ];
    assert_eq!(refusals.each_ref().map(Refusal::kind), kinds);
    assert_eq!(
        refusals.each_ref().map(Refusal::is_spent),
        [false, false, false, false, true, false]
    );
    Ok(())
}

fn census(height: u64, budget: Budget) -> Result<Census, Refusal> {
    Circular { window: 2 }.census(6, height, budget, |_, _| {})
}

#[test]
fn what_a_search_needs_is_enough() -> Result<(), Refusal> {
    let refusal = census(4, Budget::default().with_steps(1));
    let Err(Refusal::Unknown(Unknown { needs, .. })) = refusal else { panic!("{refusal:?}") };
    let Needs { steps, memory, is_enough, .. } = needs.unwrap();
    let (steps, memory): (u64, u64) = (steps, memory);
    assert!(is_enough);
    assert_eq!(census(4, Budget::default().with_steps(steps).with_memory(memory))?.lost, 515);
    Ok(())
}

#[test]
fn a_watcher_cancels() {
    type Watcher = &'static (dyn Fn(Progress) -> ControlFlow<()> + Sync);
    const fn watched(budget: Budget, watcher: Watcher) -> Budget {
        budget.with_watcher(watcher)
    }
    static SEEN: Mutex<Option<(u64, Option<u64>)>> = Mutex::new(None);

    let budget = watched(Budget::default(), &|Progress { done, whole, .. }| {
        *SEEN.lock().unwrap() = Some((done, whole));
        ControlFlow::Break(())
    });
    let refusal = census(19, budget).unwrap_err();
    assert!(matches!(refusal, Refusal::Unknown(Unknown { limit: Limit::Cancelled, .. })));
    assert_eq!((refusal.kind(), refusal.is_spent()), (RefusalKind::Unknown, false));
    let (done, whole) = SEEN.lock().unwrap().unwrap();
    assert!(whole.is_none_or(|whole| done <= whole));
}
