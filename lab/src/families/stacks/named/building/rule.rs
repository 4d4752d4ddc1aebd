//! What is known of Building Nim without a search.

use crate::engine::Basis;
use crate::families::stacks::Statement;

/// The rule for some number of tokens and of stacks. Only the first covers more than the empty start.
#[derive(Clone, Copy)]
pub(super) enum KnownCase {
    /// The xor cannot end as 0, so whoever opens the Nim wins, whatever is placed.
    Parity,
    EvenStacks,
    ThreeStacks,
    /// The start is lost up to so many tokens.
    Threshold(u64, Basis),
}

impl KnownCase {
    pub(super) fn of(tokens: u64, count: u64) -> Self {
        match count {
            _ if tokens % 2 == 1 || count == 1 => Self::Parity,
            _ if count.is_multiple_of(2) => Self::EvenStacks,
            3 => Self::ThreeStacks,
            _ if count == 5 || tokens <= count + 3 => Self::Threshold(count + 3, Basis::Formula),
            _ => Self::Threshold(count + 3, Basis::Conjecture),
        }
    }

    pub(super) fn basis(self) -> Basis {
        if let Self::Threshold(_, basis) = self { basis } else { Basis::Formula }
    }

    /// Whether the player to move loses when `left` tokens, at least one, are not placed yet.
    pub(super) fn is_lost(self, tokens: u64, left: u64) -> Option<bool> {
        Some(match self {
            Self::Parity => left % 2 == 1,
            _ if left < tokens => return None,
            Self::EvenStacks => true,
            Self::ThreeStacks => (u128::from(tokens) + 2).is_power_of_two(),
            Self::Threshold(most, _) => tokens <= most,
        })
    }

    /// Says what [`is_lost`](Self::is_lost) tests.
    pub(super) fn statement(self) -> Statement {
        let start = |verdict: &str| {
            format!(
                "For even T, the empty start is {verdict}.\nNo rule is known for half-built stacks."
            )
        };
        let rule = match self {
            Self::Parity => "Lost exactly when an odd number of tokens is left to place.".into(),
            Self::EvenStacks => start("lost: the second player pairs the stacks"),
            Self::ThreeStacks => start("lost exactly when T + 2 is a power of two"),
            Self::Threshold(most @ ..=8, _) => start(&format!("lost exactly when T <= {most}")),
            Self::Threshold(most, _) => {
                start(&format!("lost when T <= {most}, and conjectured to be won above that"))
            }
        };
        Statement {
            text: rule
                + "\nOnce all tokens are placed, the stacks are lost exactly when their xor is 0.",
            basis: self.basis(),
            source: "Duchêne, Dufour, Heubach and Larsson, arXiv 1502.04068",
            claim: None,
        }
    }
}
