//! How to raise the budget that a search has run out of.

use alloc::string::String;
use alloc::vec::Vec;

use crate::support::{Budget, Limit, Unknown};

/// The advice as a further clause, or nothing. `setting` spells a limit, with an amount or without.
pub fn advice(
    unknown: &Unknown,
    separator: &str,
    setting: impl Fn(Limit, Option<u64>) -> String,
) -> String {
    let Some(needs) = unknown.needs else {
        return match unknown.limit {
            limit @ (Limit::Steps | Limit::Memory) => {
                format!("; {} raises the budget", setting(limit, None))
            }
            _ => String::new(),
        };
    };
    let default = Budget::default();
    let amounts =
        [(Limit::Steps, needs.steps, default.steps), (Limit::Memory, needs.memory, default.memory)];
    let raised =
        amounts.iter().filter(|&&(limit, amount, usual)| limit == unknown.limit || amount > usual);
    let settings = Vec::from_iter(raised.map(|&(limit, amount, _)| setting(limit, Some(amount))));
    let how = if needs.is_enough { "this would be enough:" } else { "it needs at least" };
    format!("; {how} {}", settings.join(separator))
}
