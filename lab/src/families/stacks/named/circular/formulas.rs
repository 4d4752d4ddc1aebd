//! The lost positions of the solved games of Circular Nim.
//!
//! A **reading** lists the stacks as a, b, c, ... from any start and in either direction. A position
//! is lost exactly when some reading meets the shared conditions and those of one of the cases.
//! The conditions are linear, so that a winning move can be built from them too. For that, a `min`
//! or `max` in a paper's formula is split into one case for each argument.

use Condition::{AtMost, Below, Equal, XorIsZero};

/// The most stacks in a game that has a formula of its own.
pub(super) const MAX_PLACES: usize = 8;

/// A place in a reading.
type Letter = usize;
const A: Letter = 0;
const B: Letter = 1;
const C: Letter = 2;
const D: Letter = 3;
const E: Letter = 4;
const F: Letter = 5;
const G: Letter = 6;
const H: Letter = 7;

/// The sum of some stacks. The empty sum is 0.
pub(super) type Sum = &'static [Letter];

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Equal(Sum, Sum),
    AtMost(Sum, Sum),
    Below(Sum, Sum),
    XorIsZero(&'static [Letter]),
}

pub(super) struct Formula {
    pub(super) shared: &'static [Condition],
    pub(super) cases: &'static [&'static [Condition]],
    /// The family of each case, where the paper sorts the lost positions into families.
    pub(super) families: &'static [u8],
}

const A_IS_LEAST: [Condition; 6] = [
    AtMost(&[A], &[B]),
    AtMost(&[A], &[C]),
    AtMost(&[A], &[D]),
    AtMost(&[A], &[E]),
    AtMost(&[A], &[F]),
    AtMost(&[A], &[G]),
];

impl Formula {
    /// The formula of CN(`count`, `window`).
    #[rustfmt::skip]
    pub(super) fn of(count: usize, window: usize) -> Option<Self> {
        let (shared, cases): (&[_], &[&[_]]) = match (count, window) {
            (4, 2) => (&[], &[&[Equal(&[A], &[C]), Equal(&[B], &[D])]]),
            (5, 2) => (
                &[AtMost(&[B], &[A]), AtMost(&[C], &[A]), AtMost(&[D], &[A])],
                &[&[Equal(&[B], &[E]), Equal(&[A, B], &[C, D])]],
            ),
            (5, 3) => (&[], &[&[Equal(&[A], &[]), Equal(&[B], &[E]), Equal(&[B], &[C, D])]]),
            (6, 3) => (&[], &[&[Equal(&[A, B], &[D, E]), Equal(&[B, C], &[E, F])]]),
            (6, 4) => (
                &A_IS_LEAST[..5],
                &[&[Equal(&[A, B], &[D, E]), Equal(&[B, C], &[E, F]), XorIsZero(&[A, C, E])]],
            ),
            (7, 3) => (&A_IS_LEAST, &[
                &[Equal(&[B, C, D], &[E, F, G]), AtMost(&[B], &[G]),
                  Equal(&[A, B], &[E, F]), AtMost(&[F], &[D])],
                &[Equal(&[B, C, D], &[E, F, G]), AtMost(&[B], &[G]),
                  Equal(&[A, B], &[D, E]), AtMost(&[D], &[F])],
            ]),
            (7, 4) => (&A_IS_LEAST, &[
                &[Equal(&[A], &[]), Equal(&[B], &[]), Equal(&[C], &[G]), Equal(&[C], &[D, E, F]),
                  Below(&[], &[C])],
                &[Equal(&[A], &[B]), Equal(&[A], &[C]), Equal(&[A], &[D]), Equal(&[A], &[E]),
                  Equal(&[A], &[F]), Equal(&[A], &[G])],
                &[Equal(&[A], &[B]), Equal(&[C], &[G]), Equal(&[D], &[F]), Equal(&[A, C], &[D, E]),
                  Below(&[], &[A]), Below(&[A], &[E])],
                &[Equal(&[A], &[F]), Equal(&[B, C], &[D, E]), Equal(&[D, E], &[G, A]),
                  Below(&[A], &[B]), Below(&[A], &[E]), Below(&[A], &[C])],
                &[Equal(&[A], &[F]), Equal(&[B, C], &[D, E]), Equal(&[D, E], &[G, A]),
                  Below(&[A], &[B]), Below(&[A], &[E]), Below(&[A], &[D])],
            ]),
            // Here a is the least of one set of alternate places, and d the least of the other.
            (8, 3) => (
                &[AtMost(&[A], &[C]), AtMost(&[A], &[E]), AtMost(&[A], &[G]), AtMost(&[D], &[B]),
                  AtMost(&[D], &[F]), AtMost(&[D], &[H]), AtMost(&[A, B], &[C, D])],
                &[
                    &[AtMost(&[A, B], &[D, E]), Equal(&[F, G], &[A, B]),
                      Equal(&[A, A, B, H], &[C, D, D, E])],
                    &[AtMost(&[A, H], &[C, D]), Equal(&[B, C, D], &[F, G, H]),
                      Equal(&[D, E], &[A, B]), AtMost(&[B], &[H])],
                    &[AtMost(&[A, H], &[C, D]), Equal(&[B, C, D], &[F, G, H]),
                      Equal(&[D, E], &[A, H]), AtMost(&[H], &[B])],
                ],
            ),
            (8, 6) => (
                &[Equal(&[A], &[]), Equal(&[B], &[H]), Equal(&[B], &[C, D]), Equal(&[B], &[F, G])],
                &[&[Equal(&[E], &[B]), AtMost(&[B], &[C, G])],
                  &[Equal(&[E], &[C, G]), AtMost(&[E], &[B])]],
            ),
            _ => return None,
        };
        let families: &[_] = if (count, window) == (7, 4) { &[1, 2, 3, 4, 4] } else { &[] };
        Some(Self { shared, cases, families })
    }

    /// A case that some reading of the stacks meets.
    pub(super) fn case_met_by(&self, stacks: &[u64]) -> Option<usize> {
        self.try_readings(stacks, Some)
    }

    pub(super) fn readings_met_by(&self, stacks: &[u64]) -> u64 {
        let mut count = 0;
        self.try_readings::<()>(stacks, |_| {
            count += 1;
            None
        });
        count
    }

    /// Gives `visit` a case for each reading that meets one, until it returns something.
    fn try_readings<T>(
        &self,
        stacks: &[u64],
        mut visit: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        // Going round twice makes every reading in one direction a slice.
        let mut ring = [0; 2 * MAX_PLACES];
        ring.iter_mut().zip(stacks.iter().cycle()).for_each(|(to, &stack)| *to = stack);
        (0..2).find_map(|_| {
            ring.reverse();
            ring.windows(MAX_PLACES).take(stacks.len()).find_map(|reading| {
                let all_hold = |conditions: &[Condition]| {
                    conditions.iter().all(|condition| condition.holds(reading))
                };
                visit(
                    all_hold(self.shared)
                        .then(|| self.cases.iter().position(|case| all_hold(case)))??,
                )
            })
        })
    }
}

impl Condition {
    pub(super) fn last_letter(self) -> Letter {
        let (left, right) = match self {
            Equal(left, right) | AtMost(left, right) | Below(left, right) => (left, right),
            XorIsZero(letters) => (letters, letters),
        };
        left.iter().chain(right).copied().max().unwrap_or(A)
    }

    #[inline]
    pub(super) fn holds(self, reading: &[u64]) -> bool {
        let sum = |letters: Sum| match *letters {
            [at] => u128::from(reading[at]),
            _ => letters.iter().map(|&at| u128::from(reading[at])).sum(),
        };
        match self {
            Equal(left, right) => sum(left) == sum(right),
            AtMost(left, right) => sum(left) <= sum(right),
            Below(left, right) => sum(left) < sum(right),
            XorIsZero(letters) => letters.iter().fold(0, |xor, &at| xor ^ reading[at]) == 0,
        }
    }
}
