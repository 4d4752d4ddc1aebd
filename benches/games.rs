//! Circular Nim: a move on huge stacks, and the window-mask sweep beside plain search.

mod common;

use marbles::games::{Circular, StackGame};
use marbles::{Budget, Outcome};

fn main() {
    if common::is_wanted() {
        moves_on_huge_stacks();
        sweep_against_plain_search();
    }
}

fn moves_on_huge_stacks() {
    let game = Circular { window: 4 };
    let mut rng = fastrand::Rng::with_seed(7);
    let top = 10_u64.pow(18);
    let positions: Vec<_> = (0..1000)
        .map(|_| [0; 7].map(|_| top - rng.u64(..top / 2) / 10_u64.pow(rng.u32(..3))))
        .collect();
    let outcome = |stacks: &[u64]| game.known_outcome(stacks).unwrap().0;
    let mut outcomes = || assert!(positions.iter().all(|stacks| outcome(stacks).is_win()));
    let mut moves = || {
        for stacks in &positions {
            let next = game.solve(stacks, Budget::default()).unwrap().winning_move.unwrap();
            assert_eq!(outcome(&next), Outcome::Loss);
        }
    };
    let title = "Time for one position of CN(7,4), with stacks near 10^18";
    common::race(
        title,
        5,
        positions.len(),
        &mut [("outcome", &mut outcomes), ("winning move", &mut moves)],
    );
}

const STACKS: usize = 6;
const SIDE: usize = 16;

/// Counts the lost positions of CN(6,2) by trying every move, up to the first that wins.
fn plain_search() -> usize {
    let strides: [usize; STACKS] = std::array::from_fn(|place| SIDE.pow(place as u32));
    let mut lost = vec![false; SIDE.pow(STACKS as u32)];
    for at in 0..lost.len() {
        lost[at] = !(0..STACKS).any(|place| {
            let (first, second) = (strides[place], strides[(place + 1) % STACKS]);
            (0..=at / first % SIDE)
                .any(|a| (0..=at / second % SIDE).any(|b| lost[at - a * first - b * second]))
        });
    }
    lost.iter().filter(|&&lost| lost).count()
}

fn sweep_against_plain_search() {
    let mut sweep = || {
        let census =
            Circular { window: 2 }.census(STACKS, SIDE as u64 - 1, Budget::default(), |_, _| {});
        assert_eq!(census.unwrap().lost, 52_024);
    };
    let mut plain = || assert_eq!(plain_search(), 52_024);
    common::race(
        "Time for CN(6,2) to height 15",
        3,
        1,
        &mut [("window-mask sweep", &mut sweep), ("plain search", &mut plain)],
    );
}
