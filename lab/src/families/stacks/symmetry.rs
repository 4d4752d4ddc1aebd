//! Where on the stacks a move may be made.

use std::cmp::Reverse;
use std::iter::{empty, once};

use itertools::Itertools;

use super::moves::Move;

/// The stack that each of a move's letters stands for.
pub(crate) type Placement = Vec<usize>;

type Placements = Box<dyn Iterator<Item = Placement>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    /// The stacks may be turned and mirrored.
    Circle,
    AnyOrder,
}

impl Symmetry {
    pub(crate) fn setting(self) -> &'static str {
        ["", "/circle", "/any-order"][self as usize]
    }

    /// The orders of the stacks that a turn or a mirror gives. The first is their own.
    pub(crate) fn readings(self, count: usize) -> Vec<Vec<usize>> {
        let reading = |(step, start)| (0..count).map(|at| (start + at * step) % count).collect();
        let starts = if self == Self::Circle { count } else { 1 };
        let steps = if starts > 2 { vec![1, count - 1] } else { vec![1] };
        steps.into_iter().cartesian_product(0..starts).map(reading).collect()
    }

    /// Makes some stacks the least of all that are alike under the symmetry.
    pub(crate) fn make_least(self, stacks: &mut Vec<u64>) {
        match self {
            Self::None => {}
            Self::AnyOrder => stacks.sort_unstable(),
            Self::Circle => {
                let mut mirrored = Vec::from_iter(stacks.iter().rev().copied());
                turn_to_least(stacks);
                turn_to_least(&mut mirrored);
                if mirrored < *stacks {
                    *stacks = mirrored;
                }
            }
        }
    }

    /// The ways to lay a move on stacks, each of which can give at most so many tokens. It leaves out some
    /// that cannot be played, and some that offer nothing new.
    pub(crate) fn placements(self, mv: &Move, spare: &[u64]) -> Placements {
        let count = spare.len();
        let letters = mv.letters.clone();
        match self {
            Self::None => Box::new(once(letters)),
            Self::Circle => {
                // A window is its own mirror image, and may as well begin at a stack that it lowers.
                let is_window = mv.is_window();
                let steps = if is_window { vec![1] } else { vec![1, count - 1] };
                let starts = Vec::from_iter((0..count).filter(|&at| !is_window || spare[at] > 0));
                Box::new(steps.into_iter().cartesian_product(starts).map(move |(step, start)| {
                    letters
                        .iter()
                        .map(|letter| (start + (letter - letters[0]) * step) % count)
                        .collect()
                }))
            }
            Self::AnyOrder => in_any_order(mv, spare),
        }
    }

    /// A bound on the number of those.
    pub(super) fn count_placements(self, mv: &Move, count: usize) -> u64 {
        let mut left = count as u64;
        let choose = |ways: u64, group: &Vec<usize>| {
            (1..=group.len() as u64).try_fold(ways, |ways, chosen| {
                left -= 1;
                Some(ways.checked_mul(left + 1)? / chosen)
            })
        };
        match self {
            Self::None => 1,
            Self::Circle => 2 * count as u64,
            Self::AnyOrder => mv.alike_slots().iter().try_fold(1, choose).unwrap_or(u64::MAX),
        }
    }
}

/// The letters that need the most tokens choose first, so that no choice is a dead end.
fn in_any_order(mv: &Move, spare: &[u64]) -> Placements {
    let mut groups = mv.alike_slots();
    groups.sort_by_key(|slots| Reverse(mv.least_take(slots[0])));
    let mut all: Placements = Box::new(once(vec![usize::MAX; mv.letters.len()]));
    let mut placed = 0;
    for slots in groups {
        let fitting = Vec::from_iter(spare.iter().positions(|&it| it >= mv.least_take(slots[0])));
        placed += slots.len();
        if fitting.len() < placed {
            return Box::new(empty());
        }
        all = Box::new(all.flat_map(move |so_far| {
            let taken = Vec::from_iter(so_far.iter().copied().filter(|&at| at != usize::MAX));
            let free = Vec::from_iter(fitting.iter().copied().filter(|at| !taken.contains(at)));
            let slots = slots.clone();
            free.into_iter().combinations(slots.len()).map(move |places| {
                let mut placement = so_far.clone();
                slots.iter().zip(places).for_each(|(&slot, place)| placement[slot] = place);
                placement
            })
        }));
    }
    all
}

/// Takes linear time: a start that loses a comparison rules out all the starts that it passed.
fn turn_to_least(ring: &mut [u64]) {
    let count = ring.len();
    let mut starts = [0, 1];
    let mut agreed = 0;
    let wrapped = |place: usize| if place < count { place } else { place - count };
    while starts[0].max(starts[1]).max(agreed) < count {
        let [first, second] = starts.map(|start| ring[wrapped(start + agreed)]);
        agreed += 1;
        if first != second {
            let loser = usize::from(first < second);
            starts[loser] += std::mem::take(&mut agreed);
            starts[loser] += usize::from(starts[0] == starts[1]);
        }
    }
    ring.rotate_left(starts[0].min(starts[1]));
}
