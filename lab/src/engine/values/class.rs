//! Outcome classes.

use std::fmt;

/// Who wins with best play. It prints as N, P, L or R.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Whoever starts.
    Next,
    /// Whoever does not start.
    Previous,
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
}

impl Class {
    /// The class and who wins, as a sentence.
    pub(crate) fn in_words(self) -> String {
        let winner = match self {
            Self::Next => "whoever starts wins",
            Self::Previous => "whoever starts loses",
            Self::Left => "Left wins, whoever starts",
            Self::Right => "Right wins, whoever starts",
        };
        format!("Class {self}: {winner}.")
    }

    /// From whether Left wins by starting, and whether Right does.
    pub(crate) fn of(wins: [bool; 2]) -> Self {
        match wins {
            [true, true] => Self::Next,
            [false, false] => Self::Previous,
            [true, false] => Self::Left,
            [false, true] => Self::Right,
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Next => "N",
            Self::Previous => "P",
            Self::Left => "L",
            Self::Right => "R",
        })
    }
}
