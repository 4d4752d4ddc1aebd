//! Lists the few takes that a condition can allow, where its form shows them.

use super::condition::{Facts, TAKE};
use crate::expression::{Expr, Operator};

/// Some numbers, in any order, among which is every take that meets the condition.
pub(super) fn candidates(condition: &Expr, facts: &Facts, steps: &mut u64) -> Option<Vec<u32>> {
    let Expr::Binary(operator, operands) = condition else { return None };
    let [left, right] = &**operands;
    let mut of = |part| candidates(part, facts, steps);
    match operator {
        Operator::And => of(left).or_else(|| of(right)),
        Operator::Or => Some([of(left)?, of(right)?].concat()),
        Operator::Equal => {
            solutions(left, right, facts, steps).or_else(|| solutions(right, left, facts, steps))
        }
        _ => None,
    }
}

/// The same for `side == other`.
fn solutions(side: &Expr, other: &Expr, facts: &Facts, steps: &mut u64) -> Option<Vec<u32>> {
    let fixed = |expr: &Expr| expr.value(facts).ok().filter(|_| !expr.reads(TAKE));
    match (side, side.operands()) {
        (Expr::Name(TAKE), _) => Some(Vec::from_iter(u32::try_from(fixed(other)?))),
        (Expr::Binary(Operator::Remainder, _), [dividend, Expr::Name(TAKE)]) => {
            let multiple = u32::try_from(fixed(dividend)?.abs_diff(fixed(other)?)).ok()?;
            (multiple > 0).then(|| divisors(multiple, steps))
        }
        _ => None,
    }
}

fn divisors(mut rest: u32, steps: &mut u64) -> Vec<u32> {
    let mut all = vec![1];
    let mut trials = [2].into_iter().chain((3..=u16::MAX.into()).step_by(2));
    while rest > 1 {
        let is_last = |trial: &u32| {
            *steps += 2;
            rest.is_multiple_of(*trial) || trial * trial > rest
        };
        let prime = trials.find(is_last).filter(|&it| rest.is_multiple_of(it)).unwrap_or(rest);
        let coprime = all.len();
        while rest.is_multiple_of(prime) {
            rest /= prime;
            for at in all.len() - coprime..all.len() {
                all.push(all[at] * prime);
            }
        }
    }
    all
}
