//! What can go wrong in a look-up.

use core::fmt;

use super::{Game, MAX_K};

/// There is no built-in table for the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This k is 0 or above [`MAX_K`].
    KOutOfRange(u32),
    /// The name is not that of a [`Game`].
    UnknownGame,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KOutOfRange(k) => write!(f, "k is {k}, but must be from 1 to {MAX_K}"),
            Self::UnknownGame => {
                f.write_str("the game must be one of")?;
                let mut separator = " ";
                for game in Game::ALL {
                    write!(f, "{separator}{game}")?;
                    separator = ", ";
                }
                Ok(())
            }
        }
    }
}

impl core::error::Error for Error {}
