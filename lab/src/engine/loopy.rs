//! Solves a game in which play may come back to a position, backwards from its ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use hashbrown::HashMap;

use super::recursion::each_option;
use super::solve::as_one_question;
use super::{Player, Ruleset};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Budget, Limit, Meter, Refusal};

/// How best play ends for the player to move. A number is the remoteness: the moves that are left when the
/// winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoopyOutcome {
    /// That player can force a win.
    Win(u64),
    /// The opponent can.
    Loss(u64),
    /// Neither can, so play goes on for ever.
    Draw,
}

impl LoopyOutcome {
    /// It is none in a draw.
    pub fn remoteness(self) -> Option<u64> {
        if let Self::Win(moves) | Self::Loss(moves) = self { Some(moves) } else { None }
    }
}

type Turn<G> = (<G as Ruleset>::Position, Player);

/// Solves a [`Ruleset`] whose play may go on for ever, which is then a draw. It remembers what it has solved.
///
/// # Errors
/// Each question has the whole budget. All that play can reach must fit in it.
pub struct Loopy<G: Ruleset> {
    game: G,
    known: HashMap<Turn<G>, LoopyOutcome>,
    meter: Meter,
}

/// A turn that one question has reached.
struct Node {
    outcome: LoopyOutcome,
    /// How many of its options are not yet known to be won.
    open: usize,
    /// The turns that lead here, each as often as it does.
    before: Vec<u32>,
}

impl<G: Ruleset> Loopy<G> {
    /// A solver that has done no work yet.
    pub fn new(game: G, budget: Budget) -> Self {
        Self { game, known: HashMap::new(), meter: Meter::idle(budget) }
    }

    /// How best play ends when `player` is to move.
    pub fn outcome(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<LoopyOutcome, Refusal> {
        let turn = turn(&self.game, position.clone(), player);
        let forget = |it: &mut Self| {
            it.known = HashMap::new();
            it.meter.release_to(0);
        };
        as_one_question(self, |it| &mut it.meter, forget, |it| it.solve(&turn))
    }

    /// The winning moves that bring the end nearer. Any other keeps the win, but might be played for ever.
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Move>, Refusal> {
        let LoopyOutcome::Win(remoteness @ 1..) = self.outcome(position, player)? else {
            return Ok(Vec::new());
        };
        let is_progress = |mv: &G::Move| {
            let next = turn(&self.game, self.game.after(position, player, mv), player.opponent());
            self.known.get(&next) == Some(&LoopyOutcome::Loss(remoteness - 1))
        };
        Ok(self.game.moves(position, player).filter(is_progress).collect())
    }

    fn solve(&mut self, start: &Turn<G>) -> Result<LoopyOutcome, Refusal> {
        if let Some(&outcome) = self.known.get(start) {
            return Ok(outcome);
        }
        let held = self.meter.held();
        let Self { game, known, meter } = &mut *self;
        let solved = reach(game, known, start, meter)
            .and_then(|(turns, nodes)| Ok((turns, backwards(nodes, meter)?)));
        meter.release_to(held);
        let (turns, nodes) = solved?;
        // A turn is remembered only with all its options, so room for them is made first.
        let heap: usize = turns.iter().map(|turn| game.heap_bytes(&turn.0)).sum();
        meter.claim((heap + 3 * turns.len() * size_of::<(Turn<G>, LoopyOutcome)>()) as u64)?;
        known.try_reserve(turns.len()).map_err(|_| Limit::Machine)?;
        known.extend(turns.into_iter().zip(nodes.iter().map(|node| node.outcome)));
        Ok(nodes[0].outcome)
    }
}

fn turn<G: Ruleset>(game: &G, position: G::Position, player: Player) -> Turn<G> {
    (game.canonical(position), if game.is_impartial() { Player::Left } else { player })
}

/// Numbers the turns that play can reach, as far as those that are known. Only those and the ends have an
/// outcome yet.
fn reach<G: Ruleset>(
    game: &G,
    known: &HashMap<Turn<G>, LoopyOutcome>,
    start: &Turn<G>,
    meter: &mut Meter,
) -> Result<(Vec<Turn<G>>, Vec<Node>), Refusal> {
    let new = || Node { outcome: LoopyOutcome::Draw, open: 0, before: Vec::new() };
    let mut turns = vec![start.clone()];
    let mut nodes = vec![new()];
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    let mut done = 0;
    while let Some(own @ (at, player)) = &turns.get(done).cloned() {
        if let Some(&outcome) = known.get(own) {
            nodes[done].outcome = outcome;
        } else {
            let from = u32::try_from(done).map_err(|_| Limit::Size)?;
            let options = each_option(game, at, *player, meter, |option, meter| {
                let next = turn(game, option, player.opponent());
                let count = turns.len();
                let number = numbers.get(&next).copied();
                let heap = game.heap_bytes(&next.0);
                meter.spend(2 * LOOK_UP_STEPS + heap as u64 / 8)?;
                meter.claim(8)?;
                if number.is_none() {
                    let bytes = 2 * (heap + size_of::<(Turn<G>, Node)>()) + 32;
                    remember(&mut numbers, next.clone(), count, bytes as u64, meter)?;
                    turns.push(next);
                    nodes.push(new());
                }
                nodes[number.unwrap_or(count)].before.push(from);
                Ok(())
            })?;
            nodes[done].open = options.len();
            if options.is_empty() {
                let is_win = game.ending(at, *player).is_win();
                nodes[done].outcome =
                    if is_win { LoopyOutcome::Win(0) } else { LoopyOutcome::Loss(0) };
            }
        }
        done += 1;
    }
    Ok((turns, nodes))
}

/// A turn is won once an option is lost, and lost once all its options are won. Taking the nearest ends first
/// makes each win the quickest, and each loss the slowest. What is never reached is a draw.
fn backwards(mut nodes: Vec<Node>, meter: &mut Meter) -> Result<Vec<Node>, Limit> {
    let ends = nodes
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some(Reverse((it.outcome.remoteness()?, at))));
    let mut waiting = BinaryHeap::from_iter(ends);
    while let Some(Reverse((remoteness, at))) = waiting.pop() {
        let is_lost = nodes[at].outcome == LoopyOutcome::Loss(remoteness);
        let before = std::mem::take(&mut nodes[at].before);
        meter.spend(LOOK_UP_STEPS + 4 * before.len() as u64)?;
        for earlier in before.into_iter().map(|it| it as usize) {
            let node = &mut nodes[earlier];
            node.open -= 1;
            if node.outcome == LoopyOutcome::Draw && (is_lost || node.open == 0) {
                node.outcome =
                    if is_lost { LoopyOutcome::Win } else { LoopyOutcome::Loss }(remoteness + 1);
                waiting.push(Reverse((remoteness + 1, earlier)));
            }
        }
    }
    Ok(nodes)
}

impl<G: Ruleset> fmt::Debug for Loopy<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loopy").field("solved", &self.known.len()).finish_non_exhaustive()
    }
}
