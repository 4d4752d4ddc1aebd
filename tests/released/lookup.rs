//! Every released item that needs no feature.

use std::fmt::Display;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};

use marbles::games::{Basis, Circular};
use marbles::{Error, Game, MAX_K, Moves, MovesIter, Outcome, Period, Table, winning_moves};

use crate::assert_traits;

#[test]
fn traits() {
    assert_traits!(Game, Moves, Outcome, Basis: Copy + Eq + Hash + Display);
    assert_traits!(Game, Moves, Outcome, Table, Error, Period: UnwindSafe + RefUnwindSafe);
    assert_traits!(Moves: Default + IntoIterator<Item = u32, IntoIter = MovesIter>);
    assert_traits!(MovesIter: Clone + ExactSizeIterator<Item = u32> + FusedIterator);
    assert_traits!(Error: Copy + Eq + std::error::Error);
    assert_traits!(Period: Copy + Eq + Hash);
    assert_traits!(Circular: Copy + Eq);
    assert_traits!(Table: Copy);
}

#[test]
fn look_ups_work_in_constants() {
    const MOVES: Result<Moves, Error> = winning_moves(4_u32, 6_u64);
    const TABLE: Table = match Table::new(Game::Marbles, 4_u32) {
        Ok(table) => table,
        Err(_) => panic!(),
    };
    const ABOUT: (Game, u32, Period) = (TABLE.game(), TABLE.k(), TABLE.period());
    const SETS: [Moves; 2] = [TABLE.winning_moves(6_u64), TABLE.winning_replies(6_u64, 3_u32)];
    const OUTCOMES: [Outcome; 2] = [TABLE.outcome(3_u64), TABLE.outcome_after(3_u64, 3_u32)];
    const SET: (u64, usize, Option<u32>) = (SETS[0].bits(), SETS[0].len(), SETS[0].first());
    const TAKES: MovesIter = SETS[0].iter();
    const FACTS: [bool; 5] = [
        !SETS[0].is_empty(),
        SETS[0].contains(3_u32),
        OUTCOMES[0].is_win(),
        Game::Marbles.is_no_repeat(),
        Game::MatchPicking.is_misere(),
    ];
    const NAME: &str = Game::Bachet.name();

    assert_eq!(MOVES, Ok(SETS[0]));
    assert_eq!(ABOUT, (Game::Marbles, 4, Period { start: 0_u64, length: 10_u64 }));
    assert_eq!(SETS.map::<_, &'static str>(Moves::as_str), ["1 3", "1"]);
    assert_eq!(OUTCOMES, [Outcome::Win, Outcome::Loss]);
    assert_eq!((SET, Vec::from_iter(TAKES)), ((0b101, 2, Some(1)), vec![1, 3]));
    assert_eq!((FACTS, NAME), ([true; 5], "bachet"));
}

#[test]
fn names_and_errors() {
    let games: &'static [Game] = Game::ALL;
    assert_eq!(games[..4], [Game::Marbles, Game::MisereMarbles, Game::Bachet, Game::MatchPicking]);
    assert_eq!("misere-marbles".parse(), Ok(Game::MisereMarbles));
    assert_eq!("nim".parse::<Game>(), Err(Error::UnknownGame));
    assert_eq!(winning_moves(MAX_K + 1, 0), Err(Error::KOutOfRange(MAX_K + 1)));
    assert_eq!(MAX_K, if cfg!(feature = "full-tables") { 32 } else { 10 });
    let word = |outcome| match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
    };
    for outcome in [Outcome::Win, Outcome::Loss] {
        assert_eq!(outcome.to_string(), word(outcome));
    }
}

#[test]
fn circular_nim_needs_no_heap() {
    let known: Option<(Outcome, Basis)> = Circular { window: 2_usize }.known_outcome(&[3_u64; 4]);
    assert_eq!(known, Some((Outcome::Loss, Basis::Formula)));
    let bases = [Basis::Search, Basis::Formula, Basis::Fitted, Basis::Conjecture];
    assert_eq!(bases.map(|basis| basis.to_string()), ["search", "formula", "fitted", "conjecture"]);
}
