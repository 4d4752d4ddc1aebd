//! Look-ups after an opponent's take, and the families of Circular Nim. They need no feature.

use marbles::games::Circular;
use marbles::{Game, Moves, Outcome, Period, Table};

const TABLE: Table = match Table::new(Game::Marbles, 4) {
    Ok(table) => table,
    Err(_) => panic!(),
};

#[test]
fn look_ups_work_in_constants() {
    const SETS: [Moves; 2] =
        [TABLE.winning_takes(6_u64, None), TABLE.winning_takes(6, Some(3_u64))];
    const OUTCOMES: [Outcome; 2] =
        [TABLE.outcome_at(3_u64, None), TABLE.outcome_at(3, Some(3_u64))];
    const FOLDED: u64 = Period { start: 8, length: 3 }.fold(100_u64);

    assert_eq!(SETS.map(Moves::bits), [0b101, 0b1]);
    assert_eq!((OUTCOMES, FOLDED), ([Outcome::Win, Outcome::Loss], 10));
}

#[test]
fn takes() {
    let winning = TABLE.winning_moves(6).takes();
    assert_eq!((winning.len(), Vec::<u64>::from_iter(winning.clone())), (2, vec![1, 3]));
    // The iterator may outlive its table.
    let legal = {
        let table = TABLE;
        table.legal_takes(3_u64, Some(2_u64))
    };
    assert_eq!(Vec::<u64>::from_iter(legal), [1, 3]);
    assert_eq!(TABLE.best_take(6_u64, Some(3_u64)), Some(1_u64));
    assert_eq!(TABLE.best_take(0, None), None);
}

#[test]
fn families_of_circular_nim() {
    assert_eq!(Circular { window: 4 }.family(&[1_u64; 7]), Some(2_u8));
    assert_eq!(Circular { window: 2 }.family(&[1; 4]), None);
}
