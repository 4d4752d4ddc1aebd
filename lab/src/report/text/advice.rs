//! How to raise the budget that a search has run out of.

use crate::support::words::joined;
use crate::support::{Limit, Unknown};

/// The advice as a further clause, or nothing. `setting` spells a limit, with an amount or without.
pub fn advice(
    unknown: &Unknown,
    separator: &str,
    setting: impl Fn(Limit, Option<u64>) -> String,
) -> String {
    // An amount that may not be enough would only lead to the next refusal.
    let Some(needs) = unknown.needs.filter(|needs| needs.is_enough) else {
        return match unknown.limit {
            limit @ (Limit::Steps | Limit::Memory) => {
                format!("; {} raises the budget", setting(limit, None))
            }
            _ => String::new(),
        };
    };
    let steps = (unknown.limit == Limit::Steps).then(|| setting(Limit::Steps, Some(needs.steps)));
    let memory = needs.lacks_memory.then(|| setting(Limit::Memory, Some(needs.memory)));
    format!("; this would be enough: {}", joined(steps.into_iter().chain(memory), separator))
}
