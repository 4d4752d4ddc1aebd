//! The conditions of which the rules of Slow SetNim are made. The solver tests them, and `prove` reads
//! them as a claim.

use alloc::string::String;

use super::Slow;
use crate::families::stacks::game::LETTERS;
use crate::support::words::joined;

/// The place of a stack from the smallest up, or [`TOTAL`].
pub(super) type Rank = usize;
/// Stands for the sum of all stacks.
pub(super) const TOTAL: Rank = Rank::MAX;

#[derive(Clone, Copy)]
pub(super) enum Condition {
    /// The sum of these is even.
    Even(&'static [Rank]),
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
        let parity = |&rank: &Rank| match rank {
            TOTAL => count_odd(stacks) as u64 % 2,
            0 => stacks.iter().min().map_or(0, |least| least % 2),
            _ => *stacks.to_vec().select_nth_unstable(rank).1 % 2,
        };
        match self {
            Self::Even(ranks) => ranks.iter().map(parity).sum::<u64>() % 2 == 0,
            Self::AllAlike => [0, stacks.len()].contains(&count_odd(stacks)),
            Self::RestAlike => {
                [0, stacks.len() - 1].contains(&(count_odd(stacks) - parity(&0) as usize))
            }
            Self::FewOddWhenReduced | Self::FewOddOrHalfWhenReduced => {
                let (k, reduced) = (game.smallest() as u64, game.cut(stacks));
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
        let name = |&rank: &Rank| *LETTERS.get(rank).unwrap_or(&"total");
        match self {
            Self::Even([one]) => format!("{} % 2 == 0", name(one)),
            Self::Even([one, other]) => alike(&[name(one), name(other)]),
            Self::Even(ranks) => format!("({}) % 2 == 0", joined(ranks.iter().map(name), " + ")),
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
        let (k, (low, high)) = (game.smallest(), letters.split_at(letters.len() - cut));
        let times =
            |count, term: &str| if count == 1 { term.into() } else { format!("{count} * {term}") };
        // The low stacks must give so many tokens to each move.
        let (share, rest) = (k - cut, low.join(" + "));
        let longest =
            if share == 1 { format!("({rest})") } else { format!("(({rest}) // {share})") };
        let (mut o, mut s) = (low.join(" % 2 + ") + " % 2", rest.clone());
        let mut text = String::new();
        if let Some(lowest) = high.first() {
            text += &format!("{rest} < {} and ", times(share, lowest));
            o += &format!(" + {}", times(cut, &format!("({longest} % 2)")));
            s += &format!(" + {}", times(cut, &longest));
        }
        if share > 1 {
            text += &format!("{} <= {rest} and ", times(share, low[low.len() - 1]));
        }
        let (s, half) = (format!("({s}) % {}", 2 * k), k - 1);
        let few = format!("{o} <= {half} - abs({s} - {half})");
        match self {
            Self::FewOddWhenReduced => text + &few,
            _ => format!("{text}({few} or {s} == {half})"),
        }
    }
}

/// The conditions as a claim on `count` stacks, if claims have names for so many.
pub(super) fn claim(conditions: &[Condition], game: &Slow, count: usize) -> Option<String> {
    let letters = LETTERS.get(..count)?;
    Some(joined(conditions.iter().map(|it| it.claim(game, letters)), " and "))
}
