//! Every move, Grundy values and misère play, against plain recursion.

use std::collections::{BTreeSet, HashMap};

use marbles_lab::games::{Building, Circular, Misere, Player, Ruleset, Search, Slow, StackGame};
use marbles_lab::{Budget, Outcome, RefusalKind};
use proptest::collection::{btree_set, vec};

use super::{HUGE, digits, tuples};
use crate::common::property::for_all;

/// The Grundy value, and whether the player to move wins under misère. It uses no symmetry.
fn plain<G: Ruleset>(
    game: &G,
    position: &G::Position,
    known: &mut HashMap<G::Position, (u32, bool)>,
) -> (u32, bool) {
    if !known.contains_key(position) {
        let nexts =
            game.moves(position, Player::Left).map(|mv| game.after(position, Player::Left, &mv));
        let options = Vec::from_iter(nexts.map(|next| plain(game, &next, known)));
        let mex = (0..).find(|&value| options.iter().all(|option| option.0 != value)).unwrap();
        known.insert(
            position.clone(),
            (mex, options.is_empty() || options.iter().any(|option| !option.1)),
        );
    }
    known[position]
}

fn check<G: Ruleset<Move = Vec<u64>> + StackGame + Clone>(
    game: G,
    stacks: &[u64],
    position: G::Position,
) {
    let (budget, mut known) = (Budget::default(), HashMap::new());
    let (grundy, wins_misere) = plain(&game, &position, &mut known);
    assert_eq!(Search::new(game.clone(), budget).grundy(&position), Ok(grundy));

    let options = BTreeSet::from_iter(game.moves(&position, Player::Left));
    let winning = |is_lost: fn((u32, bool)) -> bool| {
        let is_winning = |mv: &&Vec<u64>| is_lost(known[&game.after(&position, Player::Left, mv)]);
        BTreeSet::from_iter(options.iter().filter(is_winning).cloned())
    };
    assert_eq!(
        game.winning_moves(stacks, budget).unwrap().0,
        Vec::from_iter(winning(|result| result.0 == 0))
    );
    let mut misere = Search::new(Misere(game.clone()), budget);
    assert_eq!(misere.outcome(&position, Player::Left).unwrap().is_win(), wins_misere);
    assert_eq!(
        BTreeSet::from_iter(misere.winning_moves(&position, Player::Left).unwrap()),
        winning(|result| !result.1)
    );
    assert_eq!(misere.grundy(&position).unwrap_err().kind(), RefusalKind::Inapplicable);

    for next in tuples(stacks.len().min(5), 3) {
        assert_eq!(
            game.is_legal(&position, Player::Left, &next),
            options.contains(&next),
            "{next:?}"
        );
    }
}

#[test]
fn random_positions_equal_plain_recursion() {
    for_all(200, (vec(0..=3_u64, 1..=7), 0..7_usize), |(stacks, window)| {
        check(Circular { window: 1 + window % stacks.len() }, &stacks, stacks.clone());
    });
    for_all(200, (vec(0..=5_u64, 1..=5), btree_set(0..5_u64, 1..=3)), |(stacks, sizes)| {
        let sizes = sizes.iter().map(|size| 1 + size % stacks.len() as u64).collect();
        check(Slow { sizes }, &stacks, stacks.clone());
    });
    for_all(200, (vec(0..=2_u64, 1..=5), 0..=5_u64), |(stacks, left)| {
        let game = Building { tokens: stacks.iter().sum::<u64>() + left };
        check(game, &stacks, game.position(&stacks).unwrap());
    });
}

#[test]
fn a_formula_gives_every_move() {
    for (count, window) in [(4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 3), (7, 4), (8, 3), (8, 6)]
    {
        let game = Circular { window };
        for_all(20, vec(0..=5_u64, count), |stacks| {
            let lost = game
                .options(&stacks)
                .filter(|next| game.known_outcome(next).unwrap().0 == Outcome::Loss);
            let expected = Vec::from_iter(BTreeSet::from_iter(lost));
            assert_eq!(game.winning_moves(&stacks, Budget::default()).unwrap().0, expected);
        });
    }
    let all = |window, stacks: &[u64]| {
        Circular { window }.winning_moves(stacks, Budget::default().with_steps(1 << 20))
    };
    assert_eq!(all(2, &[3, HUGE, HUGE, 2]).unwrap().0, [[3, 2, 3, 2]]);
    assert_eq!(
        all(3, &[HUGE, HUGE, HUGE, 5, HUGE / 10, 7]).unwrap_err().kind(),
        RefusalKind::Unknown
    );
}

#[test]
fn the_lost_positions_of_cn_7_4_have_families() {
    let game = Circular { window: 4 };
    let families = ["0031113", "2222222", "1132223", "1222213", "1234567"]
        .map(|text| game.family(&digits(text)));
    assert_eq!(families, [Some(1), Some(2), Some(3), Some(4), None]);
    let check = |stacks: &[u64], outcome: Outcome| {
        assert_eq!(game.family(stacks).is_none(), outcome.is_win())
    };
    game.census(7, 4, Budget::default(), check).unwrap();
}
