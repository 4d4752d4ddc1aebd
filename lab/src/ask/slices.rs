//! The lost positions of a box, two stacks at a time.

use crate::families::stacks::boxes::Measure;
use crate::families::stacks::{StackRules, StackSolver, Symmetry, Wanted};
use crate::support::{Budget, Refusal, invalid};

/// The most heights of a stack that varies within a slice.
const MAX_SIDE: u64 = 1000;
/// The most cells across all slices, in each direction, unless one slice has more.
const MAX_CELLS: u64 = 256;
/// The most slices in each direction.
const MAX_SLICES: u64 = 12;

pub struct Slices {
    pub top: Vec<u64>,
    /// The places of the stacks that vary across a slice and up it.
    pub inner: [usize; 2],
    /// The places of those that differ from slice to slice, across and down, with the number of slices.
    /// All other stacks have the heights of the top.
    pub outer: [(Option<usize>, u64); 2],
    /// The heights of the outer stacks, and then of the inner.
    pub lost: Vec<[u64; 4]>,
}

impl Slices {
    /// The stacks that vary are those `chosen`, and then the tallest and last.
    pub fn of(
        rules: &StackRules,
        top: &[u64],
        chosen: &[usize],
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let mut places = Vec::from_iter(0..top.len());
        places
            .sort_by_key(|place| std::cmp::Reverse((chosen.contains(place), top[*place], *place)));
        let inner = match (chosen, &places[..]) {
            (&[a, b], _) if a != b && a.max(b) < top.len() => [a, b],
            ([], &[a, b, ..]) => [a.min(b), a.max(b)],
            _ => invalid!(
                OutOfRange,
                "a picture needs two different stacks to vary, out of the {} in the box",
                top.len()
            ),
        };
        if inner.iter().any(|&place| top[place] >= MAX_SIDE) {
            invalid!(OutOfRange, "a picture holds stacks below {MAX_SIDE}");
        }
        let outer = [0, 1].map(|at| {
            let most = (MAX_CELLS / (top[inner[at]] + 1)).min(MAX_SLICES);
            let place = places.get(2 + at).copied().filter(|_| most > 1);
            (place, place.map_or(1, |place| most.min(top[place].saturating_add(1))))
        });
        let mut searched = top.to_vec();
        outer.iter().for_each(|&(place, count)| {
            place.iter().for_each(|&place| searched[place] = count - 1)
        });

        let mut lost = Vec::new();
        let varies = |place| inner.contains(&place) || outer.iter().any(|it| it.0 == Some(place));
        let mut see = |stacks: &[u64], is_won: bool| {
            if !is_won && (0..top.len()).all(|place| stacks[place] == top[place] || varies(place)) {
                let [across, down] = outer.map(|(place, _)| place.map_or(0, |place| stacks[place]));
                lost.push([across, down, stacks[inner[0]], stacks[inner[1]]]);
            }
        };
        let mut solver = StackSolver::new(rules.clone(), budget);
        if rules.symmetry == Symmetry::AnyOrder {
            solver.tabulate(&searched, Measure::Outcome, &mut |stacks, wins| {
                see(stacks, wins == 1);
                true
            })?;
        } else {
            solver.census(&searched, Wanted::Lost, &mut |stacks, outcome| {
                see(stacks, outcome.is_win())
            })?;
        }
        Ok(Self { top: top.into(), inner, outer, lost })
    }
}
