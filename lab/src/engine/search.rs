//! Solves any [`Ruleset`] by trying its moves.

use std::fmt;

use hashbrown::HashMap;
use marbles::Outcome;

use super::quantity::{Mex, Quantity, Score, Wins};
use super::{Player, Ruleset};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Budget, Limit, Meter, Refusal, invalid};

/// Solves a [`Ruleset`] by trying its moves, and remembers each position that it has solved.
///
/// The games of this crate have much faster solvers of their own.
///
/// # Errors
/// Every question ends in [`Refusal::Unknown`] if the budget, which they share, runs out. So does
/// one that leads to a position from which play can go on for ever.
pub struct Search<G: Ruleset> {
    walk: Walk<G>,
    wins: HashMap<Turn<G>, u32>,
    values: HashMap<Turn<G>, u32>,
    scores: HashMap<Turn<G>, u32>,
}

/// A position, and the player to move.
type Turn<G> = (<G as Ruleset>::Position, Player);

impl<G: Ruleset> Search<G> {
    /// A search that has done no work yet.
    pub fn new(game: G, budget: Budget) -> Self {
        let walk = Walk { game, is_misere: false, meter: Meter::idle(budget) };
        Self { walk, wins: HashMap::new(), values: HashMap::new(), scores: HashMap::new() }
    }

    /// This search under misère play, in which a player with no move wins, or under the game's own endings.
    #[must_use]
    pub fn with_misere(self, is_misere: bool) -> Self {
        let Walk { game, meter, .. } = self.walk;
        let mut search = Self::new(game, meter.budget);
        search.walk.is_misere = is_misere;
        search
    }

    /// The rules.
    pub fn rules(&self) -> &G {
        &self.walk.game
    }

    /// Who wins when `player` is to move.
    pub fn outcome(&mut self, position: &G::Position, player: Player) -> Result<Outcome, Refusal> {
        self.walk
            .solve::<Wins>(position, player, &mut self.wins)
            .map(|wins| Outcome::win_if(wins == 1))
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
        for mv in Vec::from_iter(self.rules().moves(position, player)) {
            let next = self.rules().after(position, player, &mv);
            if !self.outcome(&next, player.opponent())?.is_win() {
                winning.push(mv);
            }
        }
        Ok(winning)
    }

    /// The Grundy value.
    ///
    /// # Errors
    /// Also [`Refusal::Invalid`] unless the game is impartial, and a player with no move loses.
    pub fn grundy(&mut self, position: &G::Position) -> Result<u32, Refusal> {
        self.require_grundy_values()?;
        self.walk.solve::<Mex>(position, Player::Left, &mut self.values)
    }

    /// The moves that are left when the winner hurries and the loser delays.
    pub fn remoteness(&mut self, position: &G::Position, player: Player) -> Result<u64, Refusal> {
        self.walk
            .solve::<Score>(position, player, &mut self.scores)
            .map(|it| Score(it).remoteness())
    }

    pub(crate) fn into_rules(self) -> G {
        self.walk.game
    }

    /// The result, if the game is over.
    pub(crate) fn ending(&self, position: &G::Position, player: Player) -> Option<Outcome> {
        let is_over = self.rules().moves(position, player).next().is_none();
        is_over.then(|| self.walk.ending(position, player))
    }

    /// Every solver learns from its search whether play is misère.
    pub(crate) fn is_misere(&self) -> bool {
        self.walk.is_misere
    }

    pub(crate) fn require_grundy_values(&self) -> Result<(), Refusal> {
        if !self.rules().is_impartial() {
            invalid!(Inapplicable, "only an impartial game has Grundy values");
        }
        Mex::at_end(Outcome::win_if(self.is_misere())).map(drop)
    }

    /// The rules, and the meter of this search and of any faster method that stands before it.
    pub(crate) fn parts(&mut self) -> (&mut G, &mut Meter) {
        (&mut self.walk.game, &mut self.walk.meter)
    }

    /// Drops what has been solved. Whoever else has claimed memory from the meter must do so too.
    pub(crate) fn forget(&mut self) {
        self.forget_down_to(0);
    }

    /// Other methods on the same meter still hold so many bytes.
    pub(crate) fn forget_down_to(&mut self, held: u64) {
        (self.wins, self.values, self.scores) = Default::default();
        self.walk.meter.release_to(held);
    }
}

/// The traversal, for any quantity.
struct Walk<G> {
    game: G,
    is_misere: bool,
    meter: Meter,
}

/// A turn that waits for its options.
struct Frame<G: Ruleset, Q> {
    turn: Turn<G>,
    untried: Vec<Turn<G>>,
    so_far: Q,
    /// What the frame has claimed from the budget.
    bytes: u64,
}

impl<G: Ruleset> Walk<G> {
    fn solve<Q: Quantity>(
        &mut self,
        position: &G::Position,
        player: Player,
        known: &mut HashMap<Turn<G>, u32>,
    ) -> Result<u32, Refusal> {
        // A stack on the heap, since a game may be longer than the thread's stack is deep.
        let mut stack = Vec::new();
        let value = self.descend::<Q>(self.turn(position.clone(), player), known, &mut stack);
        stack.iter().for_each(|frame| self.meter.release(frame.bytes));
        value.map_err(|refusal| match refusal {
            Refusal::Unknown(unknown) if unknown.limit != Limit::Size => {
                unknown.limit.after(known.len() as u64, "positions")
            }
            other => other,
        })
    }

    fn descend<Q: Quantity>(
        &mut self,
        mut turn: Turn<G>,
        known: &mut HashMap<Turn<G>, u32>,
        stack: &mut Vec<Frame<G, Q>>,
    ) -> Result<u32, Refusal> {
        'down: loop {
            self.meter.spend(LOOK_UP_STEPS)?;
            let mut value = match known.get(&turn) {
                Some(&value) => value,
                // Brent's way: a cycle soon leads back to the last frame at a power of two.
                None if stack
                    .len()
                    .checked_ilog2()
                    .is_some_and(|at| stack[(1 << at) - 1].turn == turn) =>
                {
                    return Err(Limit::Cycle.into());
                }
                None => {
                    let mut frame = self.open(turn)?;
                    if let Some(option) = frame.untried.pop() {
                        self.meter.claim(frame.bytes)?;
                        stack.push(frame);
                        turn = option;
                        continue;
                    }
                    Q::at_end(self.ending(&frame.turn.0, frame.turn.1))?
                }
            };
            // The value goes up the stack, until some frame needs a further option.
            while let Some(mut frame) = stack.pop() {
                frame.so_far.add(value);
                if !frame.so_far.is_settled()
                    && let Some(option) = frame.untried.pop()
                {
                    stack.push(frame);
                    turn = option;
                    continue 'down;
                }
                value = frame.so_far.value();
                self.meter.release(frame.bytes);
                let heap = self.game.heap_bytes(&frame.turn.0) as u64;
                remember(known, frame.turn, value, heap, &mut self.meter)?;
            }
            return Ok(value);
        }
    }

    fn open<Q: Quantity>(&mut self, turn: Turn<G>) -> Result<Frame<G, Q>, Refusal> {
        let position = &turn.0;
        let player = turn.1;
        self.meter.spend(self.game.check(position, player)?)?;
        self.meter.claim(self.game.new_bytes())?;
        // Vectors double as they grow, so each item is counted twice.
        let mut untried = Vec::new();
        let mut bytes = 2 * size_of::<Frame<G, Q>>() as u64;
        for mv in self.game.moves(position, player) {
            let next = self.game.after(position, player, &mv);
            let heap = self.game.heap_bytes(&next) as u64;
            bytes += 2 * size_of::<Turn<G>>() as u64 + heap;
            self.meter.spend(LOOK_UP_STEPS + heap / 8)?;
            if bytes > self.meter.room_for::<u8>() as u64 {
                return Err(Limit::Memory.into());
            }
            untried.push(self.turn(next, player.opponent()));
        }
        Ok(Frame { turn, untried, so_far: Q::default(), bytes })
    }

    fn turn(&self, position: G::Position, player: Player) -> Turn<G> {
        let player = if self.game.is_impartial() { Player::Left } else { player };
        (self.game.canonical(position), player)
    }

    fn ending(&self, position: &G::Position, player: Player) -> Outcome {
        Outcome::win_if(self.is_misere || self.game.ending(position, player).is_win())
    }
}

impl<G: Ruleset> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("solved", &self.wins.len()).finish_non_exhaustive()
    }
}
