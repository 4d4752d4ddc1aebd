//! The manners of the library: text that reads back, watchers, and games that refuse.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Mutex;

use marbles_lab::count::Pattern;
use marbles_lab::games::star::Vectors;
use marbles_lab::games::{Player, Ruleset, Search};
use marbles_lab::solve::{Pile, Sequence, Solver};
use marbles_lab::{Budget, Limit, Outcome, Progress, Refusal, RefusalKind, Rules, Unknown};

#[test]
fn text_reads_back() {
    fn check<T: FromStr<Err = Refusal> + Display>(text: &str) {
        assert_eq!(text.parse::<T>().unwrap().to_string(), text);
    }
    ["9", "9@2"].into_iter().for_each(check::<Pile>);
    check::<Pattern>("12-1'2'");
    check::<Vectors>("4x0,0x1-3");
    for rules in ["1,primes", "2-/misere", "powers_of_3/no-repeat", "1-/if:2 * t <= n"] {
        check::<Rules>(rules);
    }
}

#[test]
fn a_watcher_sees_progress_and_cancels() {
    static SEEN: Mutex<Option<Progress>> = Mutex::new(None);
    let budget = Budget::default().with_watcher(&|progress| {
        *SEEN.lock().unwrap() = Some(progress);
        ControlFlow::Break(())
    });
    let mut solver = Solver::new("13,24,42,53,66".parse().unwrap(), budget);
    let refusal = solver.period(Sequence::Grundy).unwrap_err();
    assert!(matches!(refusal, Refusal::Unknown(Unknown { limit: Limit::Cancelled, .. })));
    assert!(!refusal.is_spent());
    assert!(SEEN.lock().unwrap().unwrap().done > 0);
}

#[test]
fn a_game_may_refuse_a_position() {
    /// Only Left may take, and only 1.
    struct Small;

    impl Ruleset for Small {
        type Position = u8;
        type Move = ();

        fn moves(&self, &pile: &u8, player: Player) -> impl Iterator<Item = ()> {
            (pile > 0 && player == Player::Left).then_some(()).into_iter()
        }

        fn after(&self, pile: &u8, _: Player, (): &()) -> u8 {
            pile - 1
        }

        fn check(&self, &pile: &u8, _: Player) -> Result<u64, Refusal> {
            if pile < 9 {
                Ok(1)
            } else {
                Err(Refusal::invalid(RefusalKind::OutOfRange, "too large"))
            }
        }
    }

    let mut search = Search::new(Small, Budget::default());
    assert_eq!(search.outcome(&3, Player::Right), Ok(Outcome::Loss));
    let refusal = search.outcome(&9, Player::Left).unwrap_err();
    assert_eq!((refusal.kind(), &*refusal.to_string()), (RefusalKind::OutOfRange, "too large"));
}
