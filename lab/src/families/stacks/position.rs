//! A position of a game on stacks.

use super::BuildingPosition;
use crate::support::{Limit, Natural, Refusal};

/// A position of a game on stacks, as [`StackRules::start`](super::StackRules::start) gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackPosition(pub(super) Heights);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Heights {
    Words(Vec<u64>),
    /// Some stack is 2^64 or more.
    Tall(Vec<Natural>),
    /// Its stacks do not show which phase the game is in.
    Building(BuildingPosition),
}

pub(super) fn naturals(stacks: &[u64]) -> Vec<Natural> {
    stacks.iter().map(|&stack| stack.into()).collect()
}

pub(super) fn words(stacks: &[Natural]) -> Option<Vec<u64>> {
    stacks.iter().map(Natural::to_u64).collect()
}

impl StackPosition {
    pub(super) fn of(stacks: &[Natural]) -> Self {
        Self(words(stacks).map_or_else(|| Heights::Tall(stacks.into()), Heights::Words))
    }

    /// The height of each stack.
    pub fn stacks(&self) -> Vec<Natural> {
        match &self.0 {
            Heights::Words(stacks) | Heights::Building(BuildingPosition { stacks, .. }) => {
                naturals(stacks)
            }
            Heights::Tall(stacks) => stacks.clone(),
        }
    }

    /// The same for a search.
    pub(crate) fn words(&self) -> Result<&[u64], Refusal> {
        match &self.0 {
            Heights::Words(stacks) | Heights::Building(BuildingPosition { stacks, .. }) => {
                Ok(stacks)
            }
            Heights::Tall(_) => Err(Limit::Size.into()),
        }
    }

    pub(super) fn building(&self) -> Option<&BuildingPosition> {
        if let Heights::Building(position) = &self.0 { Some(position) } else { None }
    }
}
