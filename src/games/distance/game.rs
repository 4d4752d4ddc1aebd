//! The rules of a distance game.

use crate::search::Set;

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

    /// No stone may touch another.
    pub fn node_kayles() -> Self {
        Self { different: [1].into(), same: [1].into() }
    }
}
