//! When a rule may answer in place of a search.

use marbles::Outcome;

use super::{Basis, Found};
use crate::support::{Limit, Meter, Prediction, Refusal, RefusalKind};

/// Answers by a rule's outcome only if the rule is proven, and otherwise by search.
///
/// If the search is out of reach, the refusal carries what the unproven rule predicts.
pub(crate) fn by_rule_or_search<T>(
    rule: Option<(Outcome, Basis)>,
    meter: &mut Meter,
    by_rule: impl FnOnce(Outcome, &mut Meter) -> Result<T, Refusal>,
    search: impl FnOnce(&mut Meter) -> Result<T, Refusal>,
) -> Found<T> {
    let predicted = match rule.filter(|_| !meter.budget.is_search_only) {
        Some((outcome, Basis::Formula)) => return Ok((by_rule(outcome, meter)?, Basis::Formula)),
        unproven => unproven.map(|(outcome, basis)| Prediction { outcome, basis }),
    };
    let refusal = match search(meter) {
        Ok(found) => return Ok((found, Basis::Search)),
        // The position is sound, since the rule covers it. Only the search cannot hold it.
        Err(refusal) if predicted.is_some() && refusal.kind() == RefusalKind::OutOfRange => {
            Limit::Size.because(0, &format!("{refusal}"))
        }
        Err(refusal) => refusal,
    };
    Err(refusal.predicting(predicted))
}
