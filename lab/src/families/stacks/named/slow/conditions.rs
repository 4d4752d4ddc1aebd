//! The conditions of which the rules of Slow SetNim are made. The solver tests them, and `prove` reads
//! them as a claim.

use super::Slow;
use crate::families::stacks::game::LETTERS;
use crate::support::words::joined;

/// A position is lost exactly when it meets all the conditions of one case.
pub(super) type Cases = &'static [&'static [Condition]];

/// Some stacks, with `a` for the smallest and `t` for the total.
type Letters = &'static str;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Condition {
    /// Their sum is even.
    Even(Letters),
    /// Their sum, a divisor, and the remainder that it leaves.
    Leaves(Letters, u8, u8),
    /// The same with a remainder that it does not leave.
    Avoids(Letters, u8, u8),
    /// Compares two sums.
    AtMost(Letters, Letters),
    Below(Letters, Letters),
    /// Each of them has the same parity.
    Alike(Letters),
    /// All stacks have one parity.
    AllAlike,
    /// All but the smallest have one parity.
    RestAlike,
    /// The reduced position has o odd stacks and the sum s mod 2k, with o ≤ min(s, 2k − 2 − s).
    FewOddWhenReduced,
    /// The same, or s = k − 1.
    FewOddOrHalfWhenReduced,
}

impl Condition {
    #[inline]
    pub(super) fn holds(self, game: &Slow, stacks: &[u64]) -> bool {
        let count_odd = |stacks: &[u64]| stacks.iter().filter(|&stack| stack % 2 == 1).count();
        let height = |letter: u8| match letter {
            b't' => stacks.iter().map(|&stack| u128::from(stack)).sum(),
            b'a' => stacks.iter().min().map_or(0, |&least| least.into()),
            _ => u128::from(*stacks.to_vec().select_nth_unstable((letter - b'a').into()).1),
        };
        let sum = |letters: Letters| letters.bytes().map(height).sum::<u128>();
        match self {
            Self::Even(letters) => sum(letters) % 2 == 0,
            Self::Leaves(letters, by, rest) => sum(letters) % u128::from(by) == rest.into(),
            Self::Avoids(letters, by, rest) => sum(letters) % u128::from(by) != rest.into(),
            Self::AtMost(left, right) => sum(left) <= sum(right),
            Self::Below(left, right) => sum(left) < sum(right),
            Self::Alike(letters) => {
                let odd = letters.bytes().filter(|&letter| height(letter) % 2 == 1).count();
                [0, letters.len()].contains(&odd)
            }
            Self::AllAlike => [0, stacks.len()].contains(&count_odd(stacks)),
            Self::RestAlike => {
                [0, stacks.len() - 1].contains(&(count_odd(stacks) - (height(b'a') % 2) as usize))
            }
            Self::FewOddWhenReduced | Self::FewOddOrHalfWhenReduced => {
                let k = game.smallest() as u64;
                let reduced = game.cut(stacks);
                let s = reduced.iter().fold(0, |sum, stack| (sum + stack % (2 * k)) % (2 * k));
                let o = count_odd(&reduced) as u64;
                o <= s && o + s <= 2 * k - 2
                    || matches!(self, Self::FewOddOrHalfWhenReduced) && s == k - 1
            }
        }
    }

    /// Says of the sorted stacks with these letters what [`holds`](Self::holds) tests.
    fn claim(self, game: &Slow, letters: &[&str]) -> String {
        let alike = |letters: &[&str]| letters.join(" % 2 == ") + " % 2";
        let names = |letters: Letters| {
            Vec::from_iter(
                letters.split_inclusive(|_| true).map(|it| if it == "t" { "total" } else { it }),
            )
        };
        let sum = |letters| names(letters).join(" + ");
        let operand = |it: Letters| if it.len() > 1 { format!("({})", sum(it)) } else { sum(it) };
        match self {
            Self::Even(it) => format!("{} % 2 == 0", operand(it)),
            Self::Leaves(it, by, rest) => format!("{} % {by} == {rest}", operand(it)),
            Self::Avoids(it, by, rest) => format!("{} % {by} != {rest}", operand(it)),
            Self::AtMost(left, right) => format!("{} <= {}", sum(left), sum(right)),
            Self::Below(left, right) => format!("{} < {}", sum(left), sum(right)),
            Self::Alike(it) => alike(&names(it)),
            Self::AllAlike => alike(letters),
            Self::RestAlike => alike(&letters[1..]),
            Self::FewOddWhenReduced | Self::FewOddOrHalfWhenReduced => {
                let cases = (0..game.smallest()).map(|cut| self.when_cut(game, letters, cut));
                joined(cases, " or ")
            }
        }
    }

    /// The case in which just so many of the largest stacks are cut. A solver needs the cases apart.
    fn when_cut(self, game: &Slow, letters: &[&str], cut: usize) -> String {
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
        match self {
            Self::FewOddWhenReduced => text + &few,
            _ => format!("{text}({few} or {s} == {half})"),
        }
    }
}

/// Each case as a claim on `count` stacks, if claims have names for so many.
pub(super) fn claims(cases: Cases, game: &Slow, count: usize) -> Option<Vec<String>> {
    let letters = LETTERS.get(..count)?;
    let all = |case: &&[Condition]| joined(case.iter().map(|it| it.claim(game, letters)), " and ");
    Some(cases.iter().map(all).collect())
}
