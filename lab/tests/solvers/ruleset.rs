//! What all games share: `Ruleset` and its search, watchers, refusals and notation.

use std::fmt::{Debug, Display};
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use marbles_lab::ask::{self, Match, WrittenPosition};
use marbles_lab::count::{Compositions, Pattern, Statistic, plays};
use marbles_lab::games::Player::{self, Left};
use marbles_lab::games::distance::{DistanceGame, Graph};
use marbles_lab::games::star::{Convention, Orbit, Vectors};
use marbles_lab::games::{Building, Circular, Ruleset, Search, Slow, StackGame};
use marbles_lab::solve::{Pile, Sequence, Solver};
use marbles_lab::{Budget, Limit, Natural, Outcome, Progress, Refusal, RefusalKind, Rules, Set};

fn search<G: Ruleset>(game: G) -> Search<G> {
    Search::new(game, Budget::default())
}

/// Counts down to 0, or from a negative start goes round for ever.
struct Countdown;

impl Ruleset for Countdown {
    type Position = i32;
    type Move = ();

    fn moves(&self, &count: &i32, _: Player) -> impl Iterator<Item = ()> {
        (count != 0).then_some(()).into_iter()
    }

    fn after(&self, &count: &i32, _: Player, (): &()) -> i32 {
        count - i32::from(count > 0)
    }
}

#[test]
fn long_games_are_solved_and_endless_ones_are_unknown() {
    assert_eq!(search(Countdown).outcome(&300_001, Left), Ok(Outcome::Win));
    let small = Budget::default().with_memory(1 << 20);
    let mut endless = Search::new(Countdown, small);
    assert_eq!(endless.outcome(&-1, Left).unwrap_err().kind(), RefusalKind::Unknown);
    assert_eq!(endless.outcome(&2, Left), Ok(Outcome::Loss));
    let wide: Rules = "bachet:1000000000000".parse().unwrap();
    assert!(Search::new(wide, small).winning_moves(&Pile::fresh(u64::MAX), Left).is_err());
}

#[test]
fn a_match_is_played_to_its_end_and_taken_back() {
    let mut building = ask::game("building:4", Budget::default()).unwrap();
    let start = building.position(&WrittenPosition::Stacks(vec![0.into(); 3])).unwrap();
    let mut game = Match::new(building, start.clone(), Left);
    assert!(!game.undo(Left));
    while let Some(best) = game.best_move().unwrap() {
        assert!(game.winner().is_none());
        game.play(best);
    }
    assert_eq!((game.winner(), game.game.summary(game.position())), (Some(Left), "0 0 0".into()));
    assert!(game.first_slip(Left).unwrap().is_none());
    while game.undo(Left) {}
    assert!(*game.position() == start && game.to_move() == Left);
}

#[test]
fn a_watcher_sees_progress_and_cancels_every_search() {
    let searches: [fn(Budget) -> Option<Refusal>; 11] = [
        |budget| Solver::new("13,24,42,53,66".parse().ok()?, budget).period(Sequence::Moves).err(),
        |budget| Circular { window: 2 }.solve(&[30; 6], budget).err(),
        |budget| Slow { sizes: [3].into() }.solve(&[9; 7], budget).err(),
        |budget| Building { tokens: 40 }.solve(&[0; 7], budget).err(),
        |budget| DistanceGame::col().analyse(&Graph::grid(7, 7), &[], &[], budget).err(),
        |budget| {
            Orbit::new(&"4,9".parse().ok()?, 300_000, Convention::Misere, budget)
                .ok()?
                .stabilize()
                .err()
        },
        |budget| Compositions::default().carlitz().count(2000, budget).err(),
        |budget| {
            Compositions::default()
                .avoiding_pattern("1'-2-1''".parse().ok()?)
                .count(99, budget)
                .err()
        },
        |budget| {
            Compositions::default().avoiding_pattern("1-2-3".parse().ok()?).count(99, budget).err()
        },
        |budget| plays(&"marbles:10".parse().ok()?, 9000, budget).err(),
        |budget| Search::new(Countdown, budget).outcome(&i32::MAX, Left).err(),
    ];
    for (index, search) in searches.iter().enumerate() {
        let done = AtomicU64::new(0);
        let second_call_cancels = move |progress: Progress| {
            assert!(progress.whole.is_none_or(|whole| progress.done <= whole));
            match done.swap(progress.done, Ordering::Relaxed) {
                0 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        let refusal =
            search(Budget::default().with_watcher(Box::leak(Box::new(second_call_cancels))));
        let Some(Refusal::Unknown(unknown)) = refusal else { panic!("{index}: {refusal:?}") };
        assert_eq!(unknown.limit, Limit::Cancelled, "{index}");
    }
}

#[test]
fn refusals_can_be_told_apart() {
    use RefusalKind::{Illegal, Inapplicable, Malformed, OutOfRange, Unknown};
    let budget = Budget::default();
    let solver = |rules: &str| Solver::new(rules.parse().unwrap(), budget);
    let dashed = Statistic::Occurrences("1-2".parse().unwrap());
    for (refusal, kind) in [
        ("x [illegal]".parse::<Set>().unwrap_err(), Malformed),
        ("1-x".parse::<Pattern>().unwrap_err(), Malformed),
        (Graph::cycle(2).unwrap_err(), OutOfRange),
        (Circular { window: 3 }.solve(&[1], budget).unwrap_err(), OutOfRange),
        (solver("1-3").outcome(&"5@4".parse().unwrap()).unwrap_err(), Illegal),
        (Building { tokens: 1 }.position(&[2]).unwrap_err(), Illegal),
        (solver("1/misere").grundy(&Pile::fresh(1)).unwrap_err(), Inapplicable),
        (Compositions::default().distribution(1, &dashed, budget).unwrap_err(), Inapplicable),
        (Limit::Steps.into(), Unknown),
        (Refusal::invalid(OutOfRange, "mine"), OutOfRange),
    ] {
        assert_eq!(refusal.kind(), kind, "{refusal}");
    }
}

#[test]
fn all_that_parses_prints_as_it_was_written() {
    fn check<T: FromStr<Err = Refusal> + Display + Debug>(texts: &[&str]) {
        texts.iter().for_each(|text| assert_eq!(text.parse::<T>().unwrap().to_string(), *text));
    }
    check::<Natural>(&["0", "123456789012345678901234567890"]);
    check::<Rules>(&["2-", "1,5-,primes/misere", "1-9/if:-t < min(n, -1) and (t not in {-1, 2})"]);
    check::<Pile>(&["9", "9@2"]);
    check::<Pattern>(&["123", "1'-2-1''", "12-1'2'"]);
    check::<Vectors>(&["4,9", "1-9x0,0x1-9"]);
    check::<Graph>(&["?", "Bg", "DQc", "source,target\nfrom,to\nto,x"]);
    let ring = Graph::from_edges(70, (0..70).map(|vertex| (vertex, (vertex + 1) % 70)));
    assert_eq!(Graph::cycle(70).unwrap().to_string().parse(), ring);
}
