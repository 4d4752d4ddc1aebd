//! The rules of any game: its positions, their moves, and who wins at the end.

use std::hash::Hash;

use marbles::Outcome;

use crate::support::Refusal;

/// One of the two players. Either may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// In a game with colours, the one who plays blue.
    Left,
    /// The one who plays red.
    Right,
}

impl Player {
    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The rules of a game in which two players take turns, with no chance.
///
/// [`Search`](super::Search) solves any that must end, and [`Loopy`](super::Loopy) any other. Here is Wythoff's, in which a move takes any
/// amount from one of two piles, or the same amount from both:
///
/// ```
/// use marbles_lab::games::{Player, Ruleset, Search};
/// use marbles_lab::{Budget, Outcome};
///
/// struct Wythoff;
///
/// impl Ruleset for Wythoff {
///     /// The two piles.
///     type Position = (u32, u32);
///     /// What is taken from each.
///     type Move = (u32, u32);
///
///     fn moves(&self, &(a, b): &(u32, u32), _: Player) -> impl Iterator<Item = (u32, u32)> {
///         let from_first = (1..=a).map(|take| (take, 0));
///         let from_second = (1..=b).map(|take| (0, take));
///         let from_both = (1..=a.min(b)).map(|take| (take, take));
///         from_first.chain(from_second).chain(from_both)
///     }
///
///     fn after(&self, piles: &(u32, u32), _: Player, takes: &(u32, u32)) -> (u32, u32) {
///         (piles.0 - takes.0, piles.1 - takes.1)
///     }
/// }
///
/// let mut search = Search::new(Wythoff, Budget::default());
/// assert_eq!(search.outcome(&(6, 10), Player::Left)?, Outcome::Loss);
/// assert_eq!(search.winning_moves(&(7, 10), Player::Left)?, [(1, 0), (0, 6), (3, 3)]);
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
pub trait Ruleset {
    /// All that decides how a game can go on, apart from whose turn it is.
    type Position: Clone + Eq + Hash;
    /// What a player chooses on a turn.
    type Move: Clone + PartialEq;

    /// The legal moves of `player`. The game is over when the player to move has none.
    fn moves(&self, position: &Self::Position, player: Player) -> impl Iterator<Item = Self::Move>;

    /// The position after `player` has made a move. It may panic if the move is not legal.
    fn after(&self, position: &Self::Position, player: Player, mv: &Self::Move) -> Self::Position;

    /// The result for a player who is to move and has no move. By default that player loses.
    fn ending(&self, _position: &Self::Position, _player: Player) -> Outcome {
        Outcome::Loss
    }

    /// Whether a move is legal. A game with very many moves should not leave this to a search.
    fn is_legal(&self, position: &Self::Position, player: Player, mv: &Self::Move) -> bool {
        self.moves(position, player).any(|legal| legal == *mv)
    }

    /// Whether both players have the same moves and endings. Saying so halves a search.
    fn is_impartial(&self) -> bool {
        false
    }

    /// One position that stands for all with the same game, such as mirror images. A search then
    /// solves them once.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The parts of a position that no move can join again, for [`Splits`](super::Splits).
    fn components(&self, position: Self::Position) -> Vec<Self::Position> {
        vec![position]
    }

    /// About how much heap a position holds, so that a search can keep to its budget.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// A search calls this before it asks for a position's moves. It returns the steps that finding
    /// them takes, beyond a few for each move.
    ///
    /// # Errors
    /// If the rules cannot be applied to the position. That ends the search.
    fn check(&self, _position: &Self::Position, _player: Player) -> Result<u64, Refusal> {
        Ok(0)
    }

    /// The heap that the rules themselves have come to hold since this was last called.
    fn new_bytes(&self) -> u64 {
        0
    }
}

/// A game under misère play: each ending has the opposite result.
///
/// ```
/// use marbles_lab::games::{Circular, Misere, Player, Search};
/// use marbles_lab::{Budget, Outcome};
///
/// let mut nim = Search::new(Misere(Circular { window: 1 }), Budget::default());
/// assert_eq!(nim.outcome(&vec![1, 1, 1], Player::Left)?, Outcome::Loss);
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misere<G>(pub G);

impl<G: Ruleset> Ruleset for Misere<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position, player: Player) -> impl Iterator<Item = G::Move> {
        self.0.moves(position, player)
    }

    fn after(&self, position: &G::Position, player: Player, mv: &G::Move) -> G::Position {
        self.0.after(position, player, mv)
    }

    fn ending(&self, position: &G::Position, player: Player) -> Outcome {
        Outcome::win_if(!self.0.ending(position, player).is_win())
    }

    fn is_legal(&self, position: &G::Position, player: Player, mv: &G::Move) -> bool {
        self.0.is_legal(position, player, mv)
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn canonical(&self, position: G::Position) -> G::Position {
        self.0.canonical(position)
    }

    fn components(&self, position: G::Position) -> Vec<G::Position> {
        self.0.components(position)
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        self.0.heap_bytes(position)
    }

    fn check(&self, position: &G::Position, player: Player) -> Result<u64, Refusal> {
        self.0.check(position, player)
    }

    fn new_bytes(&self) -> u64 {
        self.0.new_bytes()
    }
}
