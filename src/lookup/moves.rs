//! The two kinds of answer: who wins, and by which takes.

use core::fmt;
use core::iter::FusedIterator;

/// The result of best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins: an N-position.
    Win,
    /// The player to move loses: a P-position.
    Loss,
}

impl Outcome {
    /// A win if `wins` is true, and otherwise a loss.
    pub const fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    /// Whether the player to move wins.
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_win() { "win" } else { "loss" })
    }
}

/// A set of winning takes. It prints as an answer line: the takes in ascending order, or `0`.
///
/// ```
/// let moves = marbles::winning_moves(4, 9)?;
/// assert!(moves.contains(4));
/// assert_eq!(moves.iter().collect::<Vec<_>>(), [2, 4]);
/// assert_eq!(marbles::winning_moves(4, 5)?.to_string(), "0");
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Moves(pub(crate) u64);

impl Moves {
    /// The set as a mask in which bit t − 1 stands for the take t.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many takes win.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether no take wins. Under misère that need not be a loss: ask for the [`Outcome`].
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this take wins.
    pub const fn contains(self, take: u32) -> bool {
        self.0 & bit(take) != 0
    }

    /// The smallest winning take.
    pub const fn first(self) -> Option<u32> {
        if self.is_empty() { None } else { Some(self.0.trailing_zeros() + 1) }
    }

    /// The winning takes in ascending order.
    pub const fn iter(self) -> MovesIter {
        MovesIter(self)
    }

    /// Like [`iter`](Self::iter), but yields `u64`, as the methods for mid-game do.
    pub fn takes(self) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.iter().map(u64::from)
    }

    pub(crate) const fn without(self, take: u32) -> Self {
        Self(self.0 & !bit(take))
    }
}

const fn bit(take: u32) -> u64 {
    match take {
        1..=64 => 1 << (take - 1),
        _ => 0,
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut takes = self.iter();
        write!(f, "{}", takes.next().unwrap_or(0))?;
        takes.try_for_each(|take| write!(f, " {take}"))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl IntoIterator for Moves {
    type Item = u32;
    type IntoIter = MovesIter;

    fn into_iter(self) -> MovesIter {
        self.iter()
    }
}

/// The takes of a [`Moves`], in ascending order.
#[derive(Clone, Debug)]
pub struct MovesIter(Moves);

impl Iterator for MovesIter {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let take = self.0.first()?;
        self.0 = self.0.without(take);
        Some(take)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for MovesIter {}
impl FusedIterator for MovesIter {}
