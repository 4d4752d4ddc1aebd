//! `Ruleset` and `Search`, with games from outside the crate and from inside it.

use std::hash::Hash;

use marbles::games::distance::{Board, DistanceGame, Graph, Openings};
use marbles::games::{Building, BuildingPosition, Circular, Misere, Player, Ruleset, Search, Slow};
use marbles::solve::Pile;
use marbles::{Budget, Outcome, Refusal, Rules};

use crate::assert_traits;

/// Has only the traits that a position needs, so that a new bound fails to compile.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap(u8);

/// Likewise for a move.
#[derive(Clone, PartialEq)]
struct Take(u8);

/// Left takes 1 and Right takes 2. It has only the required items, so that a new one fails to compile.
struct Least;

impl Ruleset for Least {
    type Position = Heap;
    type Move = Take;

    fn moves(&self, heap: &Heap, player: Player) -> impl Iterator<Item = Take> {
        let take = match player {
            Player::Left => 1,
            Player::Right => 2,
        };
        (take <= heap.0).then_some(Take(take)).into_iter()
    }

    fn after(&self, heap: &Heap, _: Player, take: &Take) -> Heap {
        Heap(heap.0 - take.0)
    }
}

/// Take 1 or 2 under misère. It has every method, so that a changed signature fails to compile.
struct Most;

impl Ruleset for Most {
    type Position = u8;
    type Move = u8;

    fn moves(&self, &pile: &u8, _: Player) -> impl Iterator<Item = u8> {
        1..=pile.min(2)
    }

    fn after(&self, pile: &u8, _: Player, take: &u8) -> u8 {
        pile - take
    }

    fn ending(&self, _: &u8, _: Player) -> Outcome {
        Outcome::Win
    }

    fn is_legal(&self, &pile: &u8, _: Player, take: &u8) -> bool {
        (1..=pile.min(2)).contains(take)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn canonical(&self, pile: u8) -> u8 {
        pile
    }

    fn heap_bytes(&self, _: &u8) -> usize {
        1
    }
}

/// Generic code may rely on the bounds of the two types.
fn first_option<G: Ruleset>(game: &G, position: &G::Position) -> (G::Move, G::Position) {
    fn copy<P: Clone + Eq + Hash, M: Clone + PartialEq>(made: &M, position: &P) -> (M, P) {
        (made.clone(), position.clone())
    }
    let made = game.moves(position, Player::Left).next().unwrap();
    assert!(game.is_legal(position, Player::Left, &made));
    copy(&made, &game.after(position, Player::Left, &made))
}

#[test]
fn traits() {
    assert_traits!(Player: Copy + Eq + Hash);
    assert_traits!(Misere<Circular>: Copy + Eq);
    assert_traits!(BuildingPosition, Openings: Clone + Eq + Hash);
    assert_traits!(Search<Least>, Search<Rules>: Sized);
    assert_traits!(Rules: Ruleset<Position = Pile, Move = u64>);
    assert_traits!(Circular, Slow, Misere<Slow>: Ruleset<Position = Vec<u64>, Move = Vec<u64>>);
    assert_traits!(Building: Ruleset<Position = BuildingPosition, Move = Vec<u64>>);
    assert_traits!(Board: Clone + Ruleset<Position = Openings, Move = usize>);
}

#[test]
fn players() {
    const OPPONENTS: [Player; 2] = [Player::Left.opponent(), Player::Right.opponent()];
    assert_eq!(OPPONENTS, [Player::Right, Player::Left]);
}

#[test]
fn provided_methods() {
    assert_eq!(Least.ending(&Heap(0), Player::Left), Outcome::Loss);
    assert!(first_option(&Least, &Heap(3)) == (Take(1), Heap(2)));
    assert!(!Least.is_legal(&Heap(3), Player::Right, &Take(1)));
    assert!(!Least.is_impartial() && Least.canonical(Heap(3)) == Heap(3));
    assert_eq!(Least.heap_bytes(&Heap(3)), 0_usize);
}

#[test]
fn a_search_solves_outside_games() -> Result<(), Refusal> {
    let mut search: Search<Least> = Search::new(Least, Budget::default());
    let rules: &Least = search.rules();
    assert!(!rules.is_impartial());
    assert_eq!(search.outcome(&Heap(1), Player::Left)?, Outcome::Win);
    assert_eq!(search.outcome(&Heap(1), Player::Right)?, Outcome::Loss);
    let winning: Vec<Take> = search.winning_moves(&Heap(2), Player::Right)?;
    assert!(winning == [Take(2)]);

    assert_eq!(Search::new(Most, Budget::default()).winning_moves(&6, Player::Left)?, [2]);
    let normal: Misere<Most> = Misere(Most);
    assert_eq!(normal.0.ending(&0, Player::Left), Outcome::Win);
    assert_eq!(normal.ending(&0, Player::Left), Outcome::Loss);
    assert_eq!(Search::new(normal, Budget::default()).grundy(&5)?, 2_u32);
    Ok(())
}

#[test]
fn the_crates_games_are_rulesets() -> Result<(), Refusal> {
    let (budget, rules): (_, Rules) = (Budget::default(), "marbles:4".parse()?);
    assert_eq!(first_option(&rules, &Pile::fresh(1)), (1, "0@1".parse()?));
    assert_eq!(Search::new(rules, budget).winning_moves(&Pile::fresh(6), Player::Left)?, [1, 3]);
    assert_eq!(Search::new(Circular { window: 1 }, budget).grundy(&vec![1, 2, 4])?, 7);
    assert_eq!(first_option(&Slow { sizes: [2].into() }, &vec![1, 2]), (vec![0, 1], vec![0, 1]));

    let building = Building { tokens: 3 };
    let (made, BuildingPosition { stacks, unplaced, .. }) =
        first_option(&building, &building.position(&[1_u64])?);
    assert_eq!((made, stacks, unplaced), (vec![2_u64], vec![2_u64], 1_u64));

    let board = Board::new(&DistanceGame::snort(), &Graph::path(3), budget)?;
    let empty: Openings = board.position(&[], &[])?;
    assert_eq!(board.after(&empty, Player::Right, &1_usize), board.position(&[], &[1])?);
    assert_eq!(Search::new(board, budget).winning_moves(&empty, Player::Left)?, [1]);
    Ok(())
}
