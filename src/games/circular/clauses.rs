//! A winning move of Circular Nim for huge stacks, in time linear in their number of bits.
//!
//! Each game's test is an OR of clauses, and each clause an AND of linear conditions. For every
//! reading, clause and window, a search builds a position that meets the clause one column of bits
//! at a time, from the top. What the higher columns have contributed to a condition is a small
//! number, or else already decides it, so each column has only a few states.

use alloc::vec::Vec;
use core::array::from_fn;

use hashbrown::HashSet;

use super::MAX_PLACES;

const MAX_CONDITIONS: usize = 16;

/// One small number for each condition of a clause.
type Sums = [i8; MAX_CONDITIONS];

/// The conditions that every clause of a game has, and then those of each clause.
///
/// `ab<=cd` means a + b ≤ c + d, and `^ace` that a, c and e have the xor 0. These are the games' tests
/// with each min or max split by the argument that attains it. In (8,3), a and d have been
/// subtracted out. The tests check each form against the other.
fn clauses_of(count: usize, window: usize) -> (&'static str, &'static [&'static str]) {
    match (count, window) {
        (4, 2) => ("a=c b=d", &[""]),
        (5, 2) => ("b<=a c<=a d<=a b=e ab=cd", &[""]),
        (5, 3) => ("a=0 b=e b=cd", &[""]),
        (6, 3) => ("ab=de bc=ef", &[""]),
        (6, 4) => ("a<=b a<=c a<=d a<=e a<=f ab=de bc=ef ^ace", &[""]),
        (7, 3) => ("a<=b a<=c a<=d a<=e a<=f a<=g bcd=efg b<=g", &["ab=ef f<=d", "ab=de d<=f"]),
        (7, 4) => (
            "a<=b a<=c a<=d a<=e a<=f a<=g",
            &[
                "a=0 b=0 c=g c=def 0<c",
                "a=b a=c a=d a=e a=f a=g",
                "a=b c=g d=f ac=de 0<a a<e",
                "a=f bc=de de=ga a<b a<e a<c",
                "a=f bc=de de=ga a<b a<e a<d",
            ],
        ),
        (8, 3) => (
            "a<=c a<=e a<=g d<=b d<=f d<=h ab<=cd",
            &["ab<=de fg=ab aabh=cdde", "ah<=cd bcd=fgh de=ab b<=h", "ah<=cd bcd=fgh de=ah h<=b"],
        ),
        (8, 6) => ("a=0 b=h b=cd b=fg", &["e=b b<=cg", "e=cg e<=b"]),
        _ => ("", &[]),
    }
}

/// Conditions of the form L = 0, L ≥ 0 or L > 0, where L is linear in the stacks.
#[derive(Default)]
struct Clause {
    /// What each letter adds to each L.
    weights: [Sums; MAX_PLACES],
    /// At or below this, lower columns cannot bring L back to 0.
    floor: Sums,
    /// At or above this, lower columns cannot bring L down to 0.
    ceiling: Sums,
    /// The least final value: 1 for a strict inequality.
    least: Sums,
    is_equality: [bool; MAX_CONDITIONS],
    /// The letters whose xor must be 0.
    xor: u8,
}

impl Clause {
    fn parse<'a>(conditions: impl Iterator<Item = &'a str>) -> Self {
        let letters = |text: &'a str| {
            text.bytes().filter(u8::is_ascii_lowercase).map(|letter| usize::from(letter - b'a'))
        };
        let mut clause =
            Self { floor: [-1; MAX_CONDITIONS], ceiling: [1; MAX_CONDITIONS], ..Self::default() };
        for (index, condition) in conditions.enumerate() {
            let Some((smaller, larger)) = condition.split_once(['<', '=']) else {
                clause.xor = letters(condition).map(|letter| 1 << letter).sum();
                continue;
            };
            letters(smaller).for_each(|letter| clause.weights[letter][index] -= 1);
            letters(larger).for_each(|letter| clause.weights[letter][index] += 1);
            clause.floor[index] = -(letters(larger).count().max(1) as i8);
            clause.ceiling[index] = letters(smaller).count().max(1) as i8;
            clause.least[index] = (!condition.contains('=')).into();
            clause.is_equality[index] = !condition.contains('<');
        }
        clause
    }

    fn is_met(&self, sums: Sums) -> bool {
        (0..MAX_CONDITIONS)
            .all(|i| if self.is_equality[i] { sums[i] == 0 } else { sums[i] >= self.least[i] })
    }

    /// The sums after one more column, in which bit i is letter i's, if the clause can still hold.
    fn append(&self, sums: Sums, column: u8) -> Option<Sums> {
        let mut next = sums.map(|sum| 2 * sum);
        for letter in (0..MAX_PLACES).filter(|letter| column >> letter & 1 == 1) {
            next = from_fn(|i| next[i] + self.weights[letter][i]);
        }
        let fails = |i: usize| {
            (next[i] <= self.floor[i]) | (self.is_equality[i] & (next[i] >= self.ceiling[i]))
        };
        let is_open = (column & self.xor).count_ones().is_multiple_of(2)
            && !(0..MAX_CONDITIONS).fold(false, |any, i| any | fails(i));
        is_open.then(|| from_fn(|i| next[i].min(self.ceiling[i])))
    }
}

/// A depth-first search for a position that meets a clause and differs only inside a window.
struct Search<'a> {
    clause: &'a Clause,
    window: u8,
    /// The given position's columns, lowest first. On success, those of the one that was found.
    columns: Vec<u8>,
    seen: &'a mut HashSet<(usize, u8, Sums)>,
}

impl Search<'_> {
    /// Fills the lowest `left` columns. The `tight` letters have not been lowered so far.
    fn fill(&mut self, left: usize, tight: u8, sums: Sums) -> bool {
        let Some(bit) = left.checked_sub(1) else {
            return tight != self.window && self.clause.is_met(sums);
        };
        if !self.seen.insert((bit, tight, sums)) {
            return false;
        }
        let given = self.columns[bit];
        let (fixed, free) = (given & !self.window, self.window & (given | !tight));
        let subsets =
            core::iter::successors(Some(free), |&subset| Some(subset.checked_sub(1)? & free));
        for column in subsets.map(|subset| fixed | subset) {
            if let Some(sums) = self.clause.append(sums, column)
                && self.fill(bit, tight & (column | !given), sums)
            {
                self.columns[bit] = column;
                return true;
            }
        }
        false
    }
}

/// The 2n ways to list the stacks, each as the places of the letters a, b, c, ...
fn readings(count: usize) -> impl Iterator<Item = [usize; MAX_PLACES]> {
    let reading = move |start, step| from_fn(|letter| (start + letter * step) % count);
    (0..count).flat_map(move |start| [reading(start, 1), reading(start, count - 1)])
}

/// A lost position that one move reaches, for a game that has a test of its own.
pub(super) fn winning_move(stacks: &[u64], window: usize) -> Option<Vec<u64>> {
    let count = stacks.len();
    let (shared, cases) = clauses_of(count, window);
    let bits = stacks.iter().max()?.checked_ilog2()? as usize + 1;
    let mut seen = HashSet::new();
    for case in cases {
        let clause = Clause::parse(shared.split(' ').chain(case.split_whitespace()));
        for reading in readings(count) {
            let column = |bit| {
                (0..count)
                    .map(|letter| ((stacks[reading[letter]] >> bit) as u8 & 1) << letter)
                    .sum()
            };
            let mut search = Search {
                clause: &clause,
                window: 0,
                columns: (0..bits).map(column).collect(),
                seen: &mut seen,
            };
            for start in 0..count {
                search.window = (start..start + window).map(|letter| 1 << (letter % count)).sum();
                search.seen.clear();
                if search.fill(bits, search.window, Sums::default()) {
                    let mut next = stacks.to_vec();
                    for (letter, &place) in reading[..count].iter().enumerate() {
                        next[place] = search
                            .columns
                            .iter()
                            .rfold(0, |stack, column| stack << 1 | u64::from(column >> letter & 1));
                    }
                    return Some(next);
                }
            }
        }
    }
    None
}
