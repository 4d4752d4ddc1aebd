//! Solves any [`Ruleset`] by trying its moves.

use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashMap;

use super::nim::mex;
use super::{Player, Ruleset};
use crate::lookup::Outcome;
use crate::search::memo::{LOOK_UP_STEPS, remember};
use crate::search::{Budget, Limit, Meter, Refusal, invalid};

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
    values: HashMap<Turn<G>, u32>,
    meter: Meter,
}

/// A position, and the player to move.
type Turn<G> = (<G as Ruleset>::Position, Player);

/// A turn that waits for its options.
struct Frame<G: Ruleset> {
    turn: Turn<G>,
    untried: Vec<Turn<G>>,
    /// The Grundy values of the options so far, if those are sought.
    values: Vec<u32>,
    /// What the frame has claimed from the budget.
    bytes: u64,
}

impl<G: Ruleset> Search<G> {
    /// A search that has done no work yet.
    pub fn new(game: G, budget: Budget) -> Self {
        Self { game, wins: HashMap::new(), values: HashMap::new(), meter: Meter::new(budget) }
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

    /// The Grundy value.
    ///
    /// # Errors
    /// Also [`Refusal::Invalid`] unless the game is impartial, and a player with no move loses.
    pub fn grundy(&mut self, position: &G::Position) -> Result<u32, Refusal> {
        let mut stack = Vec::new();
        let start = self.turn(position.clone(), Player::Left);
        let value =
            if self.game.is_impartial() { self.evaluate(start, &mut stack) } else { Ok(None) };
        stack.iter().for_each(|frame| self.meter.release(frame.bytes));
        match value.map_err(|limit| self.unknown(limit))? {
            Some(value) => Ok(value),
            None => {
                invalid!(Inapplicable, "only an impartial game under normal play has Grundy values")
            }
        }
    }

    fn turn(&self, position: G::Position, player: Player) -> Turn<G> {
        (
            self.game.canonical(position),
            if self.game.is_impartial() { Player::Left } else { player },
        )
    }

    fn unknown(&self, limit: Limit) -> Refusal {
        limit.after((self.wins.len() + self.values.len()) as u64, "positions")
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
        Ok(self.open(turn, stack)?.map(Outcome::is_win))
    }

    /// The Grundy value, or none if some ending is a win.
    fn evaluate(
        &mut self,
        mut turn: Turn<G>,
        stack: &mut Vec<Frame<G>>,
    ) -> Result<Option<u32>, Limit> {
        loop {
            self.meter.spend(LOOK_UP_STEPS)?;
            let mut value = self.values.get(&turn).copied();
            if value.is_none() {
                match self.open(turn, stack)? {
                    Some(ending) if ending.is_win() => return Ok(None),
                    ending => value = ending.map(|_| 0),
                }
            }
            turn = loop {
                let Some(frame) = stack.last_mut() else { return Ok(value) };
                frame.values.extend(value);
                if let Some(option) = frame.untried.pop() {
                    break option;
                }
                let Some(Frame { turn, values, bytes, .. }) = stack.pop() else { unreachable!() };
                self.meter.release(bytes);
                let (least, heap) = (mex(&values), self.game.heap_bytes(&turn.0) as u64);
                self.meter.spend(u64::from(least) * values.len() as u64 / 32)?;
                remember(&mut self.values, turn, least, heap, &mut self.meter)?;
                value = Some(least);
            };
        }
    }

    /// Opens a frame for a turn, or gives the result if the game is over.
    fn open(&mut self, turn: Turn<G>, stack: &mut Vec<Frame<G>>) -> Result<Option<Outcome>, Limit> {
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
            return Ok(Some(self.game.ending(position, player)));
        }
        self.meter.claim(bytes)?;
        stack.push(Frame { turn, untried, values: Vec::new(), bytes });
        Ok(None)
    }
}

impl<G: Ruleset> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("solved", &self.wins.len()).finish_non_exhaustive()
    }
}
