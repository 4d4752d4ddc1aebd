//! Circular Nim, and the tests for its lost positions.

#[cfg(feature = "alloc")]
mod clauses;
#[cfg(feature = "alloc")]
mod solve;
#[cfg(feature = "alloc")]
mod sweep;

use super::{Basis, nim_sum};
use crate::Outcome;

/// Circular Nim CN(n, k): n stacks stand on a circle, and a move lowers any of the stacks in k
/// consecutive places. Empty stacks keep their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circular {
    /// k, from 1 to the number of stacks.
    pub window: usize,
}

/// The most stacks in a game that has a test of its own.
const MAX_PLACES: usize = 8;

impl Circular {
    /// The outcome by formula, with no heap, if this game is solved.
    ///
    /// Those are k = 1, n − 1 and n, and (n, k) = (4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 3),
    /// (7, 4), (8, 3) and (8, 6).
    pub fn known_outcome(self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        let (count, least) = (stacks.len(), *stacks.iter().min()?);
        let is_lost = match self.window {
            0 => return None,
            1 => nim_sum(stacks) == 0,
            window if window == count => stacks.iter().all(|&stack| stack == 0),
            window if window == count - 1 => stacks.iter().all(|&stack| stack == least),
            window => {
                let test = test_of(count, window)?;
                // Going round twice, in each direction, makes every reading a slice.
                let mut ring = [0; 2 * MAX_PLACES];
                ring.iter_mut()
                    .zip(stacks.iter().cycle())
                    .for_each(|(to, &stack)| *to = stack.into());
                (0..2).any(|_| {
                    ring.reverse();
                    let mut readings =
                        ring.windows(MAX_PLACES).filter_map(<[_]>::first_chunk).take(count);
                    readings.any(|reading| test(reading, least.into()))
                })
            }
        };
        let is_fitted = matches!((count, self.window), (7 | 8, 3));
        Some((Outcome::win_if(!is_lost), if is_fitted { Basis::Fitted } else { Basis::Formula }))
    }
}

/// Gets a reading, which lists the stacks from any start in either direction, and the smallest stack.
type Test = fn(&[u128; MAX_PLACES], u128) -> bool;

/// A position is lost exactly when some reading passes this test.
fn test_of(count: usize, window: usize) -> Option<Test> {
    Some(match (count, window) {
        (4, 2) => |&[a, b, c, d, ..], _| a == c && b == d,
        (5, 2) => |&[a, b, c, d, e, ..], _| a >= b.max(c).max(d) && b == e && a + b == c + d,
        (5, 3) => |&[a, b, c, d, e, ..], _| a == 0 && b == e && b == c + d,
        (6, 3) => |&[a, b, c, d, e, f, ..], _| a + b == d + e && b + c == e + f,
        (6, 4) => |&[a, b, c, d, e, f, ..], least| {
            a == least && a + b == d + e && b + c == e + f && a ^ c ^ e == 0
        },
        (7, 3) => |&[a, b, c, d, e, f, g, _], least| {
            a == least && b + c + d == e + f + g && a + b.min(g) == (c + d).min(d + e).min(e + f)
        },
        (7, 4) => |&[a, b, c, d, e, f, g, _], least| {
            let cases = [
                a == 0 && b == 0 && c == g && c == d + e + f && c > 0,
                [b, c, d, e, f, g] == [a; 6],
                a == b && c == g && d == f && a + c == d + e && 0 < a && a < e,
                a == f && b + c == d + e && d + e == g + a && a < b.min(e) && a < c.max(d),
            ];
            a == least && cases.contains(&true)
        },
        (8, 3) => |&[a, b, c, d, e, f, g, h], _| {
            // Each set of alternate places loses its smallest stack, which must be a or d.
            a <= c.min(e).min(g) && d <= b.min(f).min(h) && {
                let ([c, e, g], [b, f, h]) = ([c - a, e - a, g - a], [b - d, f - d, h - d]);
                let first = b <= e && f + g == b && b + h == c + e;
                let second = h <= c && e == b.min(h) && b + c == f + g + h;
                b <= c && (first || second)
            }
        },
        (8, 6) => |&[a, b, c, d, e, f, g, h], _| {
            a == 0 && b == h && b == c + d && b == f + g && e == b.min(c + g)
        },
        _ => return None,
    })
}
