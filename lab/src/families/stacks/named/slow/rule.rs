//! The lost positions of the solved games of Slow SetNim.

use super::conditions::Condition::{self, *};
use super::conditions::{Cases, claims};
use super::{Slow, found};
use crate::engine::Basis;
use crate::families::stacks::Statement;
use crate::families::stacks::game::LETTERS;

/// z3 has proven the rules on parities for as many stacks as a claim has names for.
const MAX_PROVEN: usize = LETTERS.len();

/// Each is named for its set A, in a game of n stacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SolvedSizes {
    /// Also with any other odd sizes.
    One,
    All,
    OneOrAll,
    /// Only for odd n.
    OneOrAllButOne,
    UpToAll,
    UpToAllButOne,
    UpToAllButTwo,
    AllButOne,
    AllButOneOrAll,
    AtLeast,
    UpToTwoOfFive,
    Found(Cases),
}

impl SolvedSizes {
    /// Sizes above `count` can never be taken, and are left out.
    pub(super) fn of(game: &Slow, count: usize) -> Option<Self> {
        let n = count as u64;
        let runs = game.sizes.runs();
        let usable = &runs[..runs.partition_point(|&(first, _)| first <= n)];
        Some(match *usable {
            [(1, 1)] => Self::One,
            [(first, _)] if first == n => Self::All,
            [(1, 1), (first, _)] if first == n => Self::OneOrAll,
            [(1, 1), (first, last)] if first + 1 == n && last < n && n % 2 == 1 => {
                Self::OneOrAllButOne
            }
            [(1, last)] if last >= n => Self::UpToAll,
            [(1, last)] if last + 1 == n => Self::UpToAllButOne,
            [(1, last)] if last + 2 == n => Self::UpToAllButTwo,
            [(first, last)] if first + 1 == n && last < n => Self::AllButOne,
            [(first, _)] if first + 1 == n => Self::AllButOneOrAll,
            [(_, last)] if last >= n => Self::AtLeast,
            [(1, 2)] if n == 5 => Self::UpToTwoOfFive,
            [(1, 1), ..]
                if usable.iter().all(|&(first, last)| first == last.min(n) && first % 2 == 1) =>
            {
                Self::One
            }
            _ => Self::Found(found::cases(&game.sizes, count)?),
        })
    }

    pub(super) fn basis(self, game: &Slow, n: usize) -> Basis {
        match self {
            Self::AtLeast if game.smallest() > 2 || n > 6 => Basis::Fitted,
            Self::UpToAllButTwo | Self::OneOrAllButOne if n > MAX_PROVEN => Basis::Fitted,
            _ => Basis::Formula,
        }
    }

    fn cases(self, n: usize) -> Cases {
        match self {
            Self::OneOrAll if n.is_multiple_of(2) => &[&[Even("t"), Even("a")]],
            Self::One | Self::OneOrAll => &[&[Even("t")]],
            Self::OneOrAllButOne => &[&[Alike("abt")]],
            Self::All => &[&[Even("a")]],
            Self::UpToAll => &[&[Even("a"), AllAlike]],
            Self::UpToAllButOne => &[&[AllAlike]],
            Self::UpToAllButTwo => &[&[Even("a"), RestAlike]],
            Self::UpToTwoOfFive => &[&[Alike("ab"), Alike("cd"), Even("ace")]],
            Self::AllButOne => &[&[FewOddOrHalfWhenReduced]],
            Self::AllButOneOrAll | Self::AtLeast => &[&[FewOddWhenReduced]],
            Self::Found(cases) => cases,
        }
    }

    pub(super) fn is_lost(self, game: &Slow, stacks: &[u64]) -> bool {
        let all_hold = |case: &&[Condition]| case.iter().all(|it| it.holds(game, stacks));
        self.cases(stacks.len()).iter().any(all_hold)
    }

    /// Says what [`is_lost`](Self::is_lost) tests.
    pub(super) fn statement(self, game: &Slow, n: usize) -> Statement {
        let lost = |condition: &str| format!("Lost exactly when {condition}.");
        let claims = claims(self.cases(n), game, n);
        let text = match self {
            Self::Found(_) => format!(
                "Call the stacks a to {}, from the smallest up. Lost exactly when\n  {}",
                LETTERS[n - 1],
                claims.clone().unwrap_or_default().join("\n  or ")
            ),
            Self::OneOrAll if n.is_multiple_of(2) => {
                lost("the sum and the smallest stack are even")
            }
            Self::One | Self::OneOrAll => lost("the sum of the stacks is even"),
            Self::OneOrAllButOne => {
                lost("the two smallest stacks and the sum have the same parity")
            }
            Self::All => lost("the smallest stack is even"),
            Self::UpToAll => lost("all stacks are even"),
            Self::UpToAllButOne => lost("all stacks have the same parity"),
            Self::UpToAllButTwo => {
                lost("the smallest stack is even, and all the others have the same parity")
            }
            Self::UpToTwoOfFive => lost(
                "the parities, from the smallest stack up, are one of eeeee, eeooo, ooeeo, ooooe",
            ),
            Self::AllButOne | Self::AllButOneOrAll | Self::AtLeast => {
                let k = game.smallest();
                let more = (self == Self::AllButOne).then(|| format!(", or s = {}", k - 1));
                format!(
                    "Cut each stack down to the number of moves in the longest game.\n\
                     Let o be the number of odd stacks then, and s the sum of all mod {}.\n{}",
                    2 * k,
                    lost(&format!("o <= min(s, {} - s){}", 2 * k - 2, more.unwrap_or_default()))
                )
            }
        };
        let source = match self {
            Self::One | Self::All => "the number of moves, whose parity is fixed",
            Self::Found(_) => "found by 'guess', and proven by 'prove'",
            Self::UpToAll | Self::UpToAllButOne => "arXiv 1508.05777",
            Self::UpToAllButTwo | Self::UpToTwoOfFive if game.sizes.largest() == 2 => {
                "Dufour and Heubach, arXiv 2404.06608v3, Theorem 3, seen at second hand"
            }
            Self::AtLeast if self.basis(game, n) == Basis::Formula => {
                "an unrefereed preprint, github.com/s66lem/conjectures; this case is proven by 'prove'"
            }
            Self::AtLeast => {
                "an unrefereed preprint, github.com/s66lem/conjectures, whose proof was not checked"
            }
            Self::UpToAllButTwo => {
                "computed data, proven by 'prove' up to 12 stacks; arXiv 1508.05777 solves this case"
            }
            Self::OneOrAllButOne => "computed data, proven by 'prove' up to 11 stacks",
            _ => "Dufour and Heubach, arXiv 2404.06608",
        };
        Statement {
            text,
            basis: self.basis(game, n),
            source,
            claim: claims.map(|it| it.join(" or ")),
        }
    }
}
