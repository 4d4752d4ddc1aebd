//! Solves any [`Ruleset`] by trying its moves.

use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashMap;

use super::{Player, Ruleset};
use crate::lookup::Outcome;
use crate::search::memo::{LOOK_UP_STEPS, remember};
use crate::search::{Budget, Limit, Meter, Refusal};

/// Solves a [`Ruleset`] by trying its moves, and remembers each position that it has solved.
///
/// The games of this crate have much faster solvers of their own.
///
/// # Errors
/// Every question ends in [`Refusal::Unknown`] if the budget, which they share, runs out. So does
/// one that leads to a position from which play can go on for ever.
pub struct Search<G: Ruleset> {
    game: G,
    wins: HashMap<Turn<G>, bool>,
    meter: Meter,
}

/// A position, and the player to move.
type Turn<G> = (<G as Ruleset>::Position, Player);

/// A turn that waits for the outcomes of its options.
struct Frame<G: Ruleset> {
    turn: Turn<G>,
    untried: Vec<Turn<G>>,
    /// What the frame has claimed from the budget.
    bytes: u64,
}

impl<G: Ruleset> Search<G> {
    /// A search that has done no work yet.
    pub fn new(game: G, budget: Budget) -> Self {
        Self { game, wins: HashMap::new(), meter: Meter::new(budget) }
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        &self.game
    }

    /// Who wins when `player` is to move.
    pub fn outcome(&mut self, position: &G::Position, player: Player) -> Result<Outcome, Refusal> {
        // A stack on the heap, since a game may be longer than the thread's stack is deep.
        let mut stack = Vec::new();
        let wins = self.solve(self.turn(position.clone(), player), &mut stack);
        stack.iter().for_each(|frame| self.meter.release(frame.bytes));
        wins.map(Outcome::win_if).map_err(|limit| self.unknown(limit))
    }

    /// Every move with which `player` wins.
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Move>, Refusal> {
        // This refuses a position whose moves are too many to list.
        self.outcome(position, player)?;
        let mut winning = Vec::new();
        for made in Vec::from_iter(self.game.moves(position, player)) {
            let next = self.game.after(position, player, &made);
            if !self.outcome(&next, player.opponent())?.is_win() {
                winning.push(made);
            }
        }
        Ok(winning)
    }

    fn turn(&self, position: G::Position, player: Player) -> Turn<G> {
        (position, if self.game.is_impartial() { Player::Left } else { player })
    }

    fn unknown(&self, limit: Limit) -> Refusal {
        limit.after(self.wins.len() as u64, "positions")
    }

    fn solve(&mut self, turn: Turn<G>, stack: &mut Vec<Frame<G>>) -> Result<bool, Limit> {
        let mut verdict = self.enter(turn, stack)?;
        while let Some(frame) = stack.last_mut() {
            // The verdict says whether the opponent wins the option that was just tried.
            let is_won = verdict == Some(false);
            verdict = match frame.untried.pop().filter(|_| !is_won) {
                Some(option) => self.enter(option, stack)?,
                None => {
                    let Some(Frame { turn, bytes, .. }) = stack.pop() else { break };
                    self.meter.release(bytes);
                    let heap = self.game.heap_bytes(&turn.0) as u64;
                    remember(&mut self.wins, turn, is_won, heap, &mut self.meter)?;
                    Some(is_won)
                }
            };
        }
        Ok(verdict == Some(true))
    }

    /// Gives the verdict on a turn if it is known or the game is over. Otherwise opens a frame.
    fn enter(&mut self, turn: Turn<G>, stack: &mut Vec<Frame<G>>) -> Result<Option<bool>, Limit> {
        self.meter.spend(LOOK_UP_STEPS)?;
        if let Some(&wins) = self.wins.get(&turn) {
            return Ok(Some(wins));
        }
        let (position, player) = (&turn.0, turn.1);
        // Vectors double as they grow, so each item is counted twice.
        let (mut untried, mut bytes) = (Vec::new(), 2 * size_of::<Frame<G>>() as u64);
        for made in self.game.moves(position, player) {
            let next = self.game.after(position, player, &made);
            let heap = self.game.heap_bytes(&next) as u64;
            bytes += 2 * size_of::<Turn<G>>() as u64 + heap;
            self.meter.spend(LOOK_UP_STEPS + heap / 8)?;
            if bytes > self.meter.room_for::<u8>() as u64 {
                return Err(Limit::Memory);
            }
            untried.push(self.turn(next, player.opponent()));
        }
        if untried.is_empty() {
            return Ok(Some(self.game.ending(position, player).is_win()));
        }
        self.meter.claim(bytes)?;
        stack.push(Frame { turn, untried, bytes });
        Ok(None)
    }
}

impl<G: Ruleset> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("solved", &self.wins.len()).finish_non_exhaustive()
    }
}
