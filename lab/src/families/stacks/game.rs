//! What the games on several stacks have in common.

use marbles::Outcome;

use super::Census;
use super::boxes::{Measure, Table, Visit, check_count, cube};
use crate::engine::{Basis, Found, Player, Ruleset, Search, Solve};
use crate::support::{Budget, Limit, Meter, Refusal};

/// A game whose position is a list of stack heights, under normal play.
///
/// This trait holds the formulas and fast searches of this crate's games. For a game of your own,
/// implement [`Ruleset`].
///
/// ```
/// use marbles_lab::Budget;
/// use marbles_lab::games::{Circular, StackGame};
///
/// let answer = Circular { window: 2 }.solve(&[3, 5, 4, 2], Budget::default())?;
/// assert_eq!(answer.winning_move, Some(vec![3, 2, 3, 2]));
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
///
/// # Errors
/// [`Refusal::Invalid`] if the game cannot be played on that many stacks, or on those heights.
/// [`Refusal::Unknown`] if a search would pass the budget.
pub trait StackGame: OnStacks {
    /// Whether the order of the stacks plays no part.
    const IS_SYMMETRIC: bool;

    /// The positions that one move can reach. Some may come more than once.
    fn options(&self, stacks: &[u64]) -> impl Iterator<Item = Vec<u64>>;

    /// The outcome, where it is known without a search.
    fn formula(&self, _stacks: &[u64]) -> Option<(Outcome, Basis)> {
        None
    }

    /// The outcome and a winning move, by formula if there is one and otherwise by search.
    fn solve(&self, stacks: &[u64], budget: Budget) -> Result<Answer, Refusal> {
        self.solve_within(stacks, &mut Meter::new(budget))
    }

    /// The stacks after each winning move, in ascending order, and what the list rests on.
    fn winning_moves(
        &self,
        stacks: &[u64],
        budget: Budget,
    ) -> Result<(Vec<Vec<u64>>, Basis), Refusal> {
        self.moves_within(stacks, &mut Meter::new(budget))
    }

    /// The rule that [`formula`](Self::formula) applies to `count` stacks, if there is one.
    fn statement(&self, count: usize) -> Result<Option<Statement>, Refusal> {
        check_count(count).map(|()| None)
    }

    /// Solves by search every position of `count` stacks that are at most `height`.
    ///
    /// Of a symmetric game it visits only the positions in ascending order. Building Nim has
    /// only those within its tokens, and searches all of them whatever the height.
    fn search_box(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<(), Refusal> {
        self.search_box_within(count, height, &mut Meter::new(budget), &mut visit)
    }

    /// Like [`search_box`](Self::search_box), and counts what it visits.
    fn census(
        &self,
        count: usize,
        height: u64,
        budget: Budget,
        mut visit: impl FnMut(&[u64], Outcome),
    ) -> Result<Census, Refusal> {
        Census::take(
            count,
            Self::IS_SYMMETRIC,
            &mut Meter::new(budget),
            &mut visit,
            |meter, visit| self.search_box_within(count, height, meter, visit),
        )
    }

    /// [`solve`](Self::solve), as a part of a question.
    #[doc(hidden)]
    fn solve_within(&self, stacks: &[u64], meter: &mut Meter) -> Result<Answer, Refusal> {
        let (moves, basis) = self.moves_within(stacks, meter)?;
        Ok(Answer::new(moves.into_iter().next(), basis))
    }

    /// [`winning_moves`](Self::winning_moves), as a part of a question.
    #[doc(hidden)]
    fn moves_within(&self, stacks: &[u64], meter: &mut Meter) -> Found<Vec<Vec<u64>>> {
        searched_moves(self, stacks, meter)
    }

    /// [`search_box`](Self::search_box), as a part of a question.
    #[doc(hidden)]
    fn search_box_within(
        &self,
        count: usize,
        height: u64,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Refusal> {
        let top = cube(count, height)?;
        let mut stacks = vec![0; count];
        Search::new(self.clone(), meter.budget).borrowing(meter, |search| {
            loop {
                visit(&stacks, search.outcome(&self.start(&stacks)?, Player::Left)?);
                let Some(place) = (0..count).rfind(|&place| stacks[place] < top[place]) else {
                    return Ok(());
                };
                stacks[place] += 1;
                let least = if Self::IS_SYMMETRIC { stacks[place] } else { 0 };
                stacks[place + 1..].fill(least);
            }
        })
    }
}

/// What the programs must know of a game on stacks. Unstable: only this crate and its tests implement it.
pub trait OnStacks: Ruleset<Position: AsRef<[u64]>, Move = Vec<u64>> + Clone {
    /// Whether the last stack is next to the first.
    const IS_ON_CIRCLE: bool = false;

    /// The name that reads back as this game.
    fn notation(&self) -> String;

    /// The rules in one sentence.
    fn in_words(&self) -> String;

    /// The position with these stacks, if the game can be played on them.
    fn start(&self, stacks: &[u64]) -> Result<Self::Position, Refusal>;

    /// The game to ask about the stacks of a position in mid-play.
    fn at(&self, _position: &Self::Position) -> Self {
        self.clone()
    }

    /// Whether the game is Nim from this position on.
    fn is_nim(&self, _position: &Self::Position) -> bool {
        false
    }

    /// What the stacks do not show of a position.
    fn remark(_position: &Self::Position) -> Option<String> {
        None
    }

    /// The family of a lost position, in a game whose formula has families.
    fn family_of(&self, _stacks: &[u64]) -> Option<u8> {
        None
    }

    /// The position on which the formulas are stated, in a game that has such a thing.
    fn reduced(&self, _stacks: &[u64]) -> Option<Vec<u64>> {
        None
    }

    /// The game's own table of a box, if it has one.
    fn table(
        &self,
        _top: &[u64],
        _: Measure,
        _is_misere: bool,
        _: &mut Meter,
    ) -> Option<Result<Table, Refusal>> {
        None
    }

    /// The game's own search of a box, if it has one. It may skip the wins unless they are wanted.
    fn visit_box(
        &self,
        _top: &[u64],
        _is_misere: bool,
        _wants_wins: bool,
        _: &mut Meter,
        _: Visit,
    ) -> Option<Result<(), Refusal>> {
        None
    }

    /// The winning moves under misère in ascending order, if there is a faster way than a table.
    fn misere_moves(
        &self,
        _stacks: &[u64],
        _: &mut Meter,
    ) -> Option<Result<Vec<Vec<u64>>, Refusal>> {
        None
    }

    /// How many positions of a box the formula covers and how many it calls lost, if that is quick to say.
    fn count_by_formula(&self, _top: &[u64]) -> Option<[u64; 2]> {
        None
    }
}

/// The winning moves by a generic search that is made for this position alone.
pub(super) fn searched_moves<G: StackGame>(
    game: &G,
    stacks: &[u64],
    meter: &mut Meter,
) -> Found<Vec<Vec<u64>>> {
    let start = game.start(stacks)?;
    let mut search = Search::new(game.clone(), meter.budget);
    meter.temporary(|meter| {
        search.borrowing(meter, |search| sorted_moves(search, &start, Player::Left))
    })
}

/// The winning moves by the generic search, each once and in ascending order.
pub(super) fn sorted_moves<G: StackGame>(
    search: &mut Search<G>,
    at: &G::Position,
    player: Player,
) -> Found<Vec<Vec<u64>>> {
    let (mut moves, basis) = Solve::winning_moves(search, at, player)?;
    moves.sort_unstable();
    moves.dedup();
    Ok((moves, basis))
}

/// The solution of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Who wins.
    pub outcome: Outcome,
    /// The stacks after a winning move, in the order given. It is there exactly for a win.
    pub winning_move: Option<Vec<u64>>,
    /// What the answer rests on.
    pub basis: Basis,
}

impl Answer {
    pub(super) fn new(winning_move: Option<Vec<u64>>, basis: Basis) -> Self {
        Self { outcome: Outcome::win_if(winning_move.is_some()), winning_move, basis }
    }
}

/// A rule for the lost positions, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The rule in words and symbols, on one line or several.
    pub text: String,
    /// What it rests on.
    pub basis: Basis,
    /// Where the game is solved in print.
    pub source: &'static str,
    /// The same rule as `marbles-lab prove` reads it. Circular and Slow Nim have one on up to 12 stacks.
    pub claim: Option<String>,
}

/// What a claim calls the stacks.
pub(crate) const LETTERS: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

/// Collects winning moves, of which there may be more than any budget holds.
pub(super) struct MoveList {
    moves: Vec<Vec<u64>>,
    /// The bytes that it may still take.
    room: u64,
}

impl MoveList {
    pub(super) fn new(meter: &Meter) -> Self {
        Self { moves: Vec::new(), room: meter.room_for::<u8>() as u64 }
    }

    /// The options that pass a test which takes a few steps for each stack.
    pub(super) fn filtered(
        mut options: impl Iterator<Item = Vec<u64>>,
        meter: &mut Meter,
        is_lost: impl Fn(&[u64]) -> bool,
    ) -> Result<Vec<Vec<u64>>, Refusal> {
        let mut list = Self::new(meter);
        let listed = options.try_for_each(|option| {
            meter.spend(32 + 8 * option.len() as u64)?;
            if is_lost(&option) { list.push(option) } else { Ok(()) }
        });
        list.finish(listed)
    }

    pub(super) fn push(&mut self, next: Vec<u64>) -> Result<(), Limit> {
        // The list doubles as it grows, and an answer holds a copy.
        let bytes = 2 * (64 + size_of_val(&next[..]) as u64);
        self.room = self.room.checked_sub(bytes).ok_or(Limit::Memory)?;
        self.moves.push(next);
        Ok(())
    }

    pub(super) fn finish(mut self, listed: Result<(), Limit>) -> Result<Vec<Vec<u64>>, Refusal> {
        self.moves.sort_unstable();
        self.moves.dedup();
        listed.map_err(|limit| limit.after(self.moves.len() as u64, "winning moves"))?;
        Ok(self.moves)
    }
}

/// Implements [`Ruleset`] for a game from its `options`, `is_move` and `least_alike`.
macro_rules! ruleset_of_options {
    ($game:ty) => {
        impl $crate::engine::Ruleset for $game {
            /// The heights of the stacks.
            type Position = Vec<u64>;
            /// The heights after the move.
            type Move = Vec<u64>;

            fn moves(
                &self,
                stacks: &Vec<u64>,
                _: $crate::engine::Player,
            ) -> impl Iterator<Item = Vec<u64>> {
                self.options(stacks)
            }

            fn after(&self, _: &Vec<u64>, _: $crate::engine::Player, next: &Vec<u64>) -> Vec<u64> {
                next.clone()
            }

            fn is_legal(
                &self,
                stacks: &Vec<u64>,
                _: $crate::engine::Player,
                next: &Vec<u64>,
            ) -> bool {
                stacks.len() == next.len() && self.is_move(stacks, next)
            }

            fn is_impartial(&self) -> bool {
                true
            }

            fn canonical(&self, stacks: Vec<u64>) -> Vec<u64> {
                self.least_alike(stacks)
            }

            fn heap_bytes(&self, stacks: &Vec<u64>) -> usize {
                16 + size_of_val(&stacks[..])
            }

            fn check(
                &self,
                stacks: &Vec<u64>,
                _: $crate::engine::Player,
            ) -> Result<u64, $crate::support::Refusal> {
                $crate::families::stacks::boxes::check_searched(stacks.len().max(1)).map(|()| 0)
            }
        }
    };
}
pub(super) use ruleset_of_options;
