//! The network of the complete plays of a one-pile game.

use marbles::Outcome;

use super::GeneratingFunction;
use super::network::Builder;
use super::polynomial::power_of_x;
use crate::families::pile::Rules;
use crate::support::{Budget, Meter, Refusal};

/// The generating function of the complete plays, in which x marks the pile. It counts them all, or
/// those that have one result for the first player.
///
/// # Errors
/// If the budget runs out.
pub fn plays_function(
    rules: &Rules,
    result: Option<Outcome>,
    budget: Budget,
) -> Result<GeneratingFunction, Refusal> {
    let mut meter = Meter::new(budget);
    let rules = rules.listed(u64::MAX, &mut meter)?;
    GeneratingFunction::of(meter.rest(), true, |meter| {
        power_of_x(rules.takes().largest())?;
        // A state is the banned take, and whether the first player is to move if that matters.
        Builder::build([(None, true)], meter, |builder, name @ &(ban, is_first), from| {
            let mut legal = rules.takes().iter().filter(|&take| Some(take) != ban).peekable();
            if result.is_none_or(|result| result.is_win() == (is_first == rules.is_misere())) {
                // A play ends on any pile that is too small for a legal take, or on any at all.
                (0..legal.peek().map_or(1, |&least| least))
                    .try_for_each(|left| builder.edge(from, None, power_of_x(left)?))?;
            }
            if legal.peek().is_none() {
                return builder.edge(from, Some(*name), power_of_x(1)?);
            }
            let is_first = result.is_none() || !is_first;
            legal.try_for_each(|take| {
                builder.edge(
                    from,
                    Some((rules.is_no_repeat().then_some(take), is_first)),
                    power_of_x(take)?,
                )
            })
        })
    })
}
