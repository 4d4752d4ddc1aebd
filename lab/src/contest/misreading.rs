//! What a program prints that plays another game by mistake.

use marbles::{Game, Outcome};

use crate::engine::{Player, Ruleset, Search};
use crate::families::pile::{Pile, Rules, Solver};
use crate::support::Budget;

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
        let budget = Budget::default().with_steps(200_000_000).with_memory(16 << 20);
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
