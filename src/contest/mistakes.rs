//! The known mistakes in solving the problem, and what a program that makes one would print.

use alloc::string::String;
use alloc::vec::Vec;

use crate::games::{Player, Ruleset, Search};
use crate::lookup::{Game, Outcome};
use crate::pile::{Pile, Rules, Solver};
use crate::search::Budget;

/// A mistake that amounts to playing another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Misreading {
    IgnoresBan,
    BlockedPlayerTakes,
    /// A take that does not fit counts as a win, as an entry that is not filled yet would make it.
    Overdraws,
}

impl Misreading {
    pub(super) const ALL: [Self; 3] = [Self::IgnoresBan, Self::BlockedPlayerTakes, Self::Overdraws];

    /// The takes that fit and seem to win each pile, as far as a small search can tell.
    pub(super) fn solver(self, game: Game, k: u64) -> impl FnMut(u64) -> Option<Vec<u64>> {
        let budget = Budget::default().with_steps(200_000_000).with_memory(64 << 20);
        let unbanned = if game.is_misere() { Game::MatchPicking } else { Game::Bachet };
        let mut plain = Rules::named(unbanned, k).map(|rules| Solver::new(rules, budget)).ok();
        let mut search = Search::new(Misread { mistake: self, game, k }, budget);
        move |pile| {
            if self == Self::IgnoresBan {
                return plain.as_mut()?.winning_takes(&Pile::fresh(pile)).ok();
            }
            let takes = search.winning_moves(&Some((pile, 0)), Player::Left).ok()?;
            Some(takes.into_iter().filter(|&take| take <= pile).collect())
        }
    }
}

struct Misread {
    mistake: Misreading,
    game: Game,
    k: u64,
}

impl Ruleset for Misread {
    /// The pile and the banned take, or nothing once the pile has been overdrawn.
    type Position = Option<(u64, u64)>;
    type Move = u64;

    fn moves(&self, position: &Self::Position, _: Player) -> impl Iterator<Item = u64> {
        let (pile, ban) = position.unwrap_or_default();
        let overdraws = self.mistake == Misreading::Overdraws && pile > 0;
        let most = if overdraws { self.k } else { self.k.min(pile) };
        let is_let_off = self.mistake == Misreading::BlockedPlayerTakes && most == 1;
        (1..=most).filter(move |&take| take != ban || is_let_off)
    }

    fn after(&self, position: &Self::Position, _: Player, &take: &u64) -> Self::Position {
        Some((
            position.as_ref()?.0.checked_sub(take)?,
            if self.game.is_no_repeat() { take } else { 0 },
        ))
    }

    fn ending(&self, position: &Self::Position, _: Player) -> Outcome {
        Outcome::win_if(self.game.is_misere() && position.is_some())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

/// A wrong output, beside its test.
pub(super) struct Evidence<'a> {
    pub(super) game: Game,
    pub(super) k: u64,
    pub(super) piles: &'a [u64],
    pub(super) expected: &'a [Vec<u64>],
    /// The lines, without any empty ones at the end.
    pub(super) lines: &'a [&'a str],
}

impl Evidence<'_> {
    /// Each known mistake that would give the whole output.
    pub(super) fn mistakes(&self) -> Vec<&'static str> {
        if self.lines.len() > self.piles.len() {
            return Vec::new();
        }
        let line = |index: usize| self.lines.get(index).copied().unwrap_or("");
        let is_blank_for_0 = |(index, takes): (usize, &Vec<u64>)| {
            if takes.is_empty() {
                line(index).is_empty()
            } else {
                read(line(index)).as_ref() == Some(takes)
            }
        };
        if self.expected.iter().enumerate().all(is_blank_for_0) {
            return Vec::from(["printing an empty line in place of 0"]);
        }
        let found: Option<Vec<_>> = (0..self.piles.len()).map(|index| read(line(index))).collect();
        let Some(found) = found else { return Vec::new() };
        let fitting =
            Vec::from_iter(found.iter().zip(self.piles).map(|(takes, &pile)| up_to(takes, pile)));
        let fits = |mistake: Misreading, answers: &[Vec<u64>]| {
            let mut solve = mistake.solver(self.game, self.k);
            self.piles.iter().zip(answers).all(|(&pile, takes)| solve(pile).as_ref() == Some(takes))
        };
        // Which takes that do not fit get printed depends on the size of the program's table.
        let are_takes = found.iter().flatten().all(|&take| take <= self.k);
        let overdraws =
            are_takes && (fitting == self.expected || fits(Misreading::Overdraws, &fitting));
        // For an even k the two give the same takes, apart from those that do not fit.
        let ignores_ban = fits(Misreading::IgnoresBan, &found);
        let overdraws = overdraws && !(ignores_ban && self.piles.iter().any(|&pile| pile < self.k));
        let signs = [
            (ignores_ban, "ignoring the ban"),
            (
                fits(Misreading::BlockedPlayerTakes, &found),
                "letting a blocked player take the banned amount",
            ),
            (overdraws, "taking more than is left"),
            (self.shares_one_row(&found), "one row shared by the whole table"),
        ];
        signs.into_iter().filter(|(fits, _)| *fits).map(|(_, words)| words).collect()
    }

    /// Whether all piles get the same takes, as far as they fit, although large ones should differ.
    fn shares_one_row(&self, found: &[Vec<u64>]) -> bool {
        let mut large = (0..found.len()).filter(|&index| self.piles[index] >= self.k);
        let Some(first) = large.next() else { return false };
        large.any(|index| self.expected[index] != self.expected[first])
            && found
                .iter()
                .zip(self.piles)
                .all(|(takes, &pile)| *takes == up_to(&found[first], pile))
    }
}

fn up_to(takes: &[u64], pile: u64) -> Vec<u64> {
    takes.iter().copied().filter(|&take| take <= pile).collect()
}

/// The takes of a line that is laid out as an answer.
fn read(line: &str) -> Option<Vec<u64>> {
    let takes = Vec::from_iter(
        line.split(' ').map_while(|word| word.parse().ok()).filter(|&take| take > 0),
    );
    let spelt: String = crate::report::text::words::answer_line(&takes);
    (spelt == line).then_some(takes)
}
