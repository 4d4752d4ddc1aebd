//! Games on stacks: a move on huge stacks, and the searches of whole boxes.

mod common;
mod own_loops;

use marbles_lab::games::{Circular, Measure, StackGame, StackSolver, Wanted};
use marbles_lab::{Budget, Outcome};

fn main() {
    if common::is_wanted() {
        moves_on_huge_stacks();
        words_against_plain_search();
        large_boxes();
        threads();
        against_own_loops();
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
    let game = format!("circular:{window}{}", if is_misere { "/misere" } else { "" });
    count_lost(&game, &vec![height; stacks], 1)
}

fn count_lost(game: &str, top: &[u64], threads: usize) -> u64 {
    let mut solver =
        StackSolver::new(game.parse().unwrap(), Budget::default().with_threads(threads));
    solver.census(top, Wanted::Counts, &mut |_, _| {}).unwrap().lost_in_any_order.to_u64().unwrap()
}

fn words_against_plain_search() {
    let mut words = || assert_eq!(lost(STACKS, 2, SIDE as u64 - 1, false), 52_024);
    let mut plain = || assert_eq!(plain_search(), 52_024);
    let title = "Time for CN(6,2) to height 15";
    common::race(title, 3, 1, &mut [("by words", &mut words), ("plain search", &mut plain)]);

    let mut table = || {
        let (mut solver, mut zeros) =
            (StackSolver::new(Circular { window: 2 }.rules(), Budget::default()), 0);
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

fn threads() {
    let [mut one, mut two] = [1, 2]
        .map(|threads| move || assert_eq!(count_lost("circular:2", &[63; 6], threads), 13_716_154));
    common::race(
        "Time for CN(6,2) to height 63",
        3,
        1,
        &mut [("two threads", &mut two), ("one thread", &mut one)],
    );
}

/// Each game is given by its stated moves, and has one thread.
fn against_own_loops() {
    let race = |title: &str, answer: u64, lab: &dyn Fn() -> u64, own: &dyn Fn() -> u64| {
        let [mut lab, mut own] = [lab, own].map(|job| move || assert_eq!(job(), answer));
        common::race(title, 5, 1, &mut [("the lab", &mut lab), ("a loop for this game", &mut own)]);
    };
    let wythoff = || {
        StackSolver::new("a-=x; b-=x; a-=x, b-=x".parse().unwrap(), Budget::default())
            .grundy(&[3000; 2])
    };
    race("The Grundy value of 3000,3000 in Wythoff's game", 4501, &|| wythoff().unwrap(), &|| {
        own_loops::wythoff(3001)
    });
    let three = "a-=x; a-=x, b-=x; a-=x, b-=x, c-=x/any-order";
    race(
        "Wythoff's game on three stacks, to 1000",
        724_111,
        &|| count_lost(three, &[1000; 3], 1),
        &|| own_loops::three(1001),
    );
    let vectors = "a-=1, b-=2; a-=2, b-=3; a-=3, b-=1";
    race("Three vectors, to 20000", 108_408_190, &|| count_lost(vectors, &[20_000; 2], 1), &|| {
        own_loops::vectors(20_001)
    });
    let odd = "a-=x if x in odd; b-=x if x in odd; a-=x, b-=x if x in even";
    race(
        "Odd takes, or even from both, to 20000",
        40_000,
        &|| count_lost(odd, &[20_000; 2], 1),
        &|| own_loops::odd(20_001),
    );
}
