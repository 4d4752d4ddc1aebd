//! Circular Nim: a move on huge stacks, and the search by words over whole boxes.

mod common;

use marbles_lab::ask::boxes::Measure;
use marbles_lab::ask::{StackSolver, Survey};
use marbles_lab::games::{Circular, StackGame};
use marbles_lab::{Budget, Outcome};

fn main() {
    if common::is_wanted() {
        moves_on_huge_stacks();
        words_against_plain_search();
        large_boxes();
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

/// The number of lost positions, within the default budget.
fn lost(stacks: usize, window: usize, height: u64, is_misere: bool) -> u64 {
    let survey = Survey { top: vec![height; stacks], ..Survey::default() };
    survey.run(&Circular { window }, is_misere, Budget::default(), |_| {}).unwrap().census.lost
}

fn words_against_plain_search() {
    let mut words = || assert_eq!(lost(STACKS, 2, SIDE as u64 - 1, false), 52_024);
    let mut plain = || assert_eq!(plain_search(), 52_024);
    let title = "Time for CN(6,2) to height 15";
    common::race(title, 3, 1, &mut [("by words", &mut words), ("plain search", &mut plain)]);

    let mut table = || {
        let (mut solver, mut zeros) =
            (StackSolver::new(Circular { window: 2 }, false, Budget::default()), 0);
        let mut count = |_: &[u64], value| {
            zeros += u64::from(value == 0);
            true
        };
        solver.tabulate(&[9; 6], Measure::Grundy, &mut count).unwrap();
        assert_eq!(zeros, 8068);
    };
    common::race("Time for CN(6,2) to height 9", 3, 1, &mut [("Grundy values", &mut table)]);
}

/// The counts were computed by a separate program.
fn large_boxes() {
    let boxes = [
        (6, 2, 27, false, 483_094),
        (6, 2, 63, false, 13_716_154),
        (8, 4, 11, false, 713_640),
        (8, 4, 15, false, 3_890_816),
        (9, 5, 10, false, 640_546),
        (6, 2, 10, true, 11_822),
    ];
    let mut jobs = boxes.map(|(stacks, window, height, is_misere, count)| {
        let name =
            format!("CN({stacks},{window}) to {height}{}", if is_misere { ", misere" } else { "" });
        (name, move || assert_eq!(lost(stacks, window, height, is_misere), count))
    });
    let mut contenders =
        jobs.each_mut().map(|(name, job)| (name.as_str(), job as &mut dyn FnMut()));
    common::race("Time to count the lost positions", 3, 1, &mut contenders);
}
