//! The lost positions of the solved games of Slow SetNim.

use super::Slow;
use super::found::Found;
use crate::engine::Basis;
use crate::families::stacks::{LETTERS, Statement};
use crate::support::words::joined;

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
    Found(Found),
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
            _ => Self::Found(Found::of(&game.sizes, count)?),
        })
    }

    pub(super) fn basis(self, game: &Slow, n: usize) -> Basis {
        match self {
            Self::AtLeast if game.smallest() > 2 || n > 6 => Basis::Fitted,
            Self::UpToAllButTwo | Self::OneOrAllButOne if n > MAX_PROVEN => Basis::Fitted,
            _ => Basis::Formula,
        }
    }

    /// Whether some stacks are lost. None is empty.
    pub(super) fn is_lost(self, game: &Slow, stacks: &[u64]) -> bool {
        let n = stacks.len();
        let odd = count_odd(stacks);
        let least = (stacks.iter().min().unwrap_or(&0) % 2) as usize;
        let parity = |rank: usize| (*stacks.to_vec().select_nth_unstable(rank).1 % 2) as usize;
        match self {
            Self::OneOrAll if n.is_multiple_of(2) => odd.is_multiple_of(2) && least == 0,
            Self::One | Self::OneOrAll => odd.is_multiple_of(2),
            Self::OneOrAllButOne => least == odd % 2 && least == parity(1),
            Self::All => least == 0,
            Self::UpToAll => odd == 0,
            Self::UpToAllButOne => odd == 0 || odd == n,
            Self::UpToAllButTwo => least == 0 && (odd == 0 || odd == n - 1),
            Self::UpToTwoOfFive => {
                least == parity(1) && parity(2) == parity(3) && least ^ parity(2) == parity(4)
            }
            Self::AllButOne | Self::AllButOneOrAll | Self::AtLeast => {
                let k = game.smallest() as u64;
                let reduced = game.cut(stacks);
                let s = reduced.iter().fold(0, |sum, stack| (sum + stack % (2 * k)) % (2 * k));
                let o = count_odd(&reduced) as u64;
                o <= s && o + s <= 2 * k - 2 || self == Self::AllButOne && s == k - 1
            }
            Self::Found(found) => found.is_lost(stacks),
        }
    }

    /// Says the same of the sorted stacks with these letters, as `prove` reads it.
    fn claim(self, game: &Slow, letters: &[&str]) -> String {
        let alike = |letters: &[&str]| letters.join(" % 2 == ") + " % 2";
        match self {
            Self::OneOrAll if letters.len().is_multiple_of(2) => {
                "total % 2 == 0 and a % 2 == 0".into()
            }
            Self::One | Self::OneOrAll => "total % 2 == 0".into(),
            Self::OneOrAllButOne => alike(&["a", "b", "total"]),
            Self::All => "a % 2 == 0".into(),
            Self::UpToAll => format!("a % 2 == 0 and {}", alike(letters)),
            Self::UpToAllButOne => alike(letters),
            Self::UpToAllButTwo => format!("a % 2 == 0 and {}", alike(&letters[1..])),
            Self::UpToTwoOfFive => {
                "a % 2 == b % 2 and c % 2 == d % 2 and (a + c + e) % 2 == 0".into()
            }
            Self::AllButOne | Self::AllButOneOrAll | Self::AtLeast => joined(
                (0..game.smallest()).map(|cut| self.claim_when_cut(game, letters, cut)),
                " or ",
            ),
            Self::Found(found) => found.cases().join(" or "),
        }
    }

    /// The case in which just so many of the largest stacks are cut. A solver needs the cases apart.
    fn claim_when_cut(self, game: &Slow, letters: &[&str], cut: usize) -> String {
        let k = game.smallest();
        let (low, high) = letters.split_at(letters.len() - cut);
        let times =
            |count, term: &str| if count == 1 { term.into() } else { format!("{count} * {term}") };
        // The low stacks must give so many tokens to each move.
        let share = k - cut;
        let rest = low.join(" + ");
        let longest =
            if share == 1 { format!("({rest})") } else { format!("(({rest}) // {share})") };
        let mut o = low.join(" % 2 + ") + " % 2";
        let mut s = rest.clone();
        let mut text = String::new();
        if let Some(lowest) = high.first() {
            text += &format!("{rest} < {} and ", times(share, lowest));
            o += &format!(" + {}", times(cut, &format!("({longest} % 2)")));
            s += &format!(" + {}", times(cut, &longest));
        }
        if share > 1 {
            text += &format!("{} <= {rest} and ", times(share, low[low.len() - 1]));
        }
        let s = format!("({s}) % {}", 2 * k);
        let half = k - 1;
        let few = format!("{o} <= {half} - abs({s} - {half})");
        if self == Self::AllButOne {
            format!("{text}({few} or {s} == {half})")
        } else {
            text + &few
        }
    }

    /// Says what [`is_lost`](Self::is_lost) tests.
    pub(super) fn statement(self, game: &Slow, n: usize) -> Statement {
        let lost = |condition: &str| format!("Lost exactly when {condition}.");
        let text = match self {
            Self::Found(found) => format!(
                "Call the stacks a to {}, from the smallest up. Lost exactly when\n  {}",
                LETTERS[n - 1],
                found.cases().join("\n  or ")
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
                let more = (self == Self::AllButOne).then(|| format!(", or s is {}", k - 1));
                format!(
                    "Cut each stack down to the number of moves in the longest game.\n\
                     Let o be the number of odd stacks then, and s the sum of all mod {}.\n{}",
                    2 * k,
                    lost(&format!(
                        "o is at most s and at most {} - s{}",
                        2 * k - 2,
                        more.unwrap_or_default()
                    ))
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
            claim: LETTERS.get(..n).map(|letters| self.claim(game, letters)),
        }
    }
}

fn count_odd(stacks: &[u64]) -> usize {
    stacks.iter().filter(|&stack| stack % 2 == 1).count()
}
