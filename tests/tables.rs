//! The built-in tables, against the slow solver and published values.

mod common;

use common::oracle::{GAMES, Oracle, huge_piles, least_period};
use common::property::quick_or;
use marbles::{Error, Game, Lanes, MAX_K, Outcome, PileSize, Table, winning_moves};

fn line(k: u32, n: u64) -> String {
    winning_moves(k, n).unwrap().to_string()
}

#[test]
fn all_contest_answers_are_right() {
    for k in 1..=10 {
        let oracle = Oracle::new(1..=k as usize, true, false, 9001);
        for n in 0..=9000 {
            assert_eq!(line(k, n), oracle.line(n as usize, 0), "k = {k}, n = {n}");
        }
    }
}

#[test]
fn every_table_is_right_in_mid_game_and_for_huge_piles() {
    for (name, no_repeat, misere) in GAMES {
        for k in 1..=MAX_K {
            let table = Table::new(name.parse().unwrap(), k).unwrap();
            let oracle = Oracle::new(1..=k as usize, no_repeat, misere, 3000);
            let fold = oracle.folder();
            for n in (0..quick_or(500, 1500)).chain(huge_piles(k.into(), 100)) {
                assert_eq!(table.winning_moves(n), table.winning_takes(n, None));
                assert_eq!(table.outcome(n), table.outcome_at(n, None));
                for last in 0..=k {
                    let ban = (last > 0).then_some(last.into());
                    let replies = table.winning_takes(n, ban);
                    let expected = oracle.moves(fold(n), last as usize);
                    assert!(
                        replies.iter().map(|take| take as usize).eq(expected),
                        "{table:?} {n} {last}"
                    );
                    assert_eq!(replies.as_str(), replies.to_string());
                    let wins = oracle.wins(fold(n), last as usize);
                    assert_eq!(table.outcome_at(n, ban).is_win(), wins, "{table:?} {n} {last}");
                    if n < 40 {
                        let legal = Vec::from_iter(
                            oracle.legal(n as usize, last as usize).map(|take| take as u64),
                        );
                        assert!(table.legal_takes(n, ban).eq(legal.iter().copied()));
                        let choices =
                            if replies.is_empty() { legal } else { replies.takes().collect() };
                        assert!(
                            table
                                .best_take(n, ban)
                                .map_or(choices.is_empty(), |best| choices.contains(&best))
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn every_period_is_least() {
    for (name, no_repeat, misere) in GAMES {
        for k in 1..=MAX_K {
            let oracle = Oracle::new(1..=k as usize, no_repeat, misere, 6000);
            let moves: Vec<_> = (0..6000).map(|n| oracle.moves(n, 0)).collect();
            let period = Table::new(name.parse().unwrap(), k).unwrap().period();
            assert_eq!((period.start, period.length), least_period(&moves), "{name}:{k}");
        }
    }
}

#[test]
fn the_contest_examples() {
    assert_eq!([2, 3, 5, 6, 9].map(|n| line(4, n)), ["1 2", "3", "0", "1 3", "2 4"]);
    assert_eq!([1, 2, 7].map(|n| line(1, n)), ["1", "1", "1"]);
}

#[test]
fn iberoamerican_olympiad_2000_and_dudeneys_37_puzzle() {
    assert!(winning_moves(5, 2000).unwrap().contains(4));
    assert_eq!(line(5, 37), "4");
    for n in 0..20_000 {
        assert_eq!(line(5, n) == "0", [0, 7].contains(&(n % 13)), "{n}");
    }
}

#[test]
fn centroamerican_olympiad_2024() {
    for k in 2..=MAX_K {
        let loses_on_multiples =
            (0..2000).all(|n| (line(k, n) == "0") == (n % u64::from(k + 1) == 0));
        assert_eq!(loses_on_multiples, (k + 1).trailing_zeros() % 2 == 0, "{k}");
    }
}

#[test]
fn match_picking_is_lost_one_past_a_multiple() {
    for m in 1..=MAX_K {
        let table = Table::new(Game::MatchPicking, m).unwrap();
        for n in 0..500 {
            assert_eq!(table.outcome(n) == Outcome::Loss, n % u64::from(m + 1) == 1);
        }
    }
    assert_eq!(Table::new(Game::MatchPicking, 4).unwrap().winning_moves(23).as_str(), "2");
}

#[test]
fn under_misere_a_stuck_player_has_won_without_a_move() {
    let table = Table::new(Game::MisereMarbles, 3).unwrap();
    assert_eq!((table.outcome(0), table.winning_moves(0).as_str()), (Outcome::Win, "0"));
    assert_eq!((table.outcome(1), table.outcome_at(1, Some(1))), (Outcome::Loss, Outcome::Win));
    assert_eq!([2, 4].map(|n| table.winning_moves(n).as_str()), ["0", "2 3"]);
}

#[test]
fn arguments_out_of_range_do_not_panic() {
    for k in [0, MAX_K + 1, u32::MAX] {
        assert_eq!(winning_moves(k, 5), Err(Error::KOutOfRange(k)));
        assert_eq!(Table::new(Game::Bachet, k).unwrap_err(), Error::KOutOfRange(k));
    }
    assert_eq!("nim".parse::<Game>(), Err(Error::UnknownGame));
    let table = Table::new(Game::Marbles, 4).unwrap();
    for take in [0, 5, 64, 65, u32::MAX] {
        for last in [take.into(), (1 << 32) + 1] {
            assert_eq!(table.winning_takes(6, Some(last)).bits(), 0b101);
        }
        assert!(!table.winning_moves(6).contains(take));
    }
}

#[test]
fn moves_is_a_small_set() {
    let moves = winning_moves(4, 9).unwrap();
    assert_eq!((moves.len(), moves.iter().len(), moves.first()), (2, 2, Some(2)));
    assert_eq!(format!("{moves:?}"), "{2, 4}");
    assert_eq!(size_of_val(&moves), 8);
}

#[test]
fn a_lost_pile_is_played_stubbornly() {
    let oracle = Oracle::new(1..=4, true, false, 60);
    let table = Table::new(Game::Marbles, 4).unwrap();
    for pile in (5..60).step_by(5) {
        let share = |take: usize| {
            oracle.moves(pile - take, take).len() as f64
                / oracle.legal(pile - take, take).count() as f64
        };
        let best = share(table.best_take(pile as u64, None).unwrap() as usize);
        assert!((1..=4).all(|take| best <= share(take)), "{pile}");
    }
}

#[test]
fn a_take_is_chosen_in_a_constant() {
    const TAKES: [Option<u64>; 3] = match Table::new(Game::Marbles, 4) {
        Ok(table) => {
            [table.best_take(6, Some(3)), table.best_take(5, None), table.best_take(1, Some(1))]
        }
        Err(_) => panic!(),
    };
    assert!(matches!(TAKES, [Some(1), Some(1..=4), None]));
}

/// Every pile of 16 bits meets the reciprocal, and every block is tried with and without a larger pile.
#[test]
fn many_look_ups_at_once_equal_the_slow_solver() {
    let narrow = Vec::from_iter(0..=u16::MAX);
    for (name, no_repeat, misere) in GAMES {
        for k in 1..=MAX_K {
            let table = Table::new(name.parse().unwrap(), k).unwrap();
            let oracle = Oracle::new(1..=k as usize, no_repeat, misere, 3000);
            let mask = |n| oracle.moves(n, 0).into_iter().map(|take| 1 << (take - 1)).sum::<u32>();
            let (rows, fold) = (Vec::from_iter((0..3000).map(mask)), oracle.folder());
            let mut wide =
                Vec::from_iter((65_400..65_700).chain(huge_piles(k.into(), 100)).chain(0..3000));
            (0..32).for_each(|place| wide[500 + 65 * place] |= 1 << (16 + place * 3 / 2));
            let middle = Vec::from_iter(wide.iter().map(|&pile| pile as u32));
            let expected =
                |piles: &[u64]| Vec::from_iter(piles.iter().map(|&pile| rows[fold(pile)]));
            assert_masks(&table, &narrow, expected);
            assert_masks(&table, &middle, expected);
            assert_masks(&table, &wide, expected);
        }
    }
}

fn assert_masks<P: PileSize>(table: &Table, piles: &[P], expected: impl Fn(&[u64]) -> Vec<u32>) {
    let expected = expected(&Vec::from_iter(piles.iter().map(|&pile| pile.into())));
    for (lanes, skipped) in Lanes::available().flat_map(|lanes| [(lanes, 0), (lanes, 3)]) {
        let mut masks = vec![u32::MAX; piles.len()];
        lanes.fill(table, &piles[skipped..], &mut masks[skipped..]);
        assert!(masks[skipped..] == expected[skipped..], "{table:?} by {lanes:?}");
    }
}

#[test]
fn many_look_ups_stop_at_the_end_of_the_shorter_slice() {
    let table = Table::new(Game::Marbles, 4).unwrap();
    for (piles, places) in [(0, 5), (5, 0), (300, 200), (200, 300)] {
        let (mut masks, count) = (vec![9; places], piles.min(places));
        assert_eq!(table.winning_masks(&vec![6_u32; piles], &mut masks), count);
        assert_eq!(masks, [vec![0b101; count], vec![9; places - count]].concat());
    }
}

#[test]
fn look_ups_work_in_constants() {
    const TABLE: Table = match Table::new(Game::Marbles, 4) {
        Ok(table) => table,
        Err(_) => panic!(),
    };
    const BITS: [u64; 2] = [TABLE.winning_moves(6).bits(), TABLE.winning_takes(6, Some(3)).bits()];
    const OUTCOMES: [Outcome; 2] = [TABLE.outcome(3), TABLE.outcome_at(3, Some(3))];
    const BEST: Option<u64> = TABLE.best_take(6, Some(3));
    assert_eq!((BITS, OUTCOMES, BEST), ([0b101, 0b1], [Outcome::Win, Outcome::Loss], Some(1)));
}
