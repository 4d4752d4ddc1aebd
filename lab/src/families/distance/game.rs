//! The rules of a distance game.

use std::str::FromStr;

use crate::support::{Refusal, Set, invalid};

/// The rules of a distance game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DistanceGame {
    /// D: the distances at which stones of different colours may not lie.
    pub different: Set,
    /// S: the distances at which stones of the same colour may not lie.
    pub same: Set,
}

impl DistanceGame {
    /// No stone may touch one of its own colour.
    pub fn col() -> Self {
        Self { different: Set::default(), same: [1].into() }
    }

    /// No stone may touch one of the other colour.
    pub fn snort() -> Self {
        Self { different: [1].into(), same: Set::default() }
    }

    pub(crate) fn bans_in_words(&self) -> String {
        let Self { different, same } = self;
        format!(
            "Banned distances: {{{different}}} between different colours, {{{same}}} within a colour."
        )
    }

    /// No stone may touch another.
    pub fn node_kayles() -> Self {
        Self { different: [1].into(), same: [1].into() }
    }
}

impl FromStr for DistanceGame {
    type Err = Refusal;

    /// Parses `col`, `snort` or `node-kayles`.
    fn from_str(name: &str) -> Result<Self, Refusal> {
        match name {
            "col" => Ok(Self::col()),
            "snort" => Ok(Self::snort()),
            "node-kayles" => Ok(Self::node_kayles()),
            _ => invalid!(
                Malformed,
                "the game '{}' is not col, snort or node-kayles",
                name.escape_debug()
            ),
        }
    }
}
