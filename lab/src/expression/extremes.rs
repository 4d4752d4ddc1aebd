//! Rewrites comparisons of a `min` or a `max` with `and` and `or`.
//!
//! z3 proves the rule of CN(7,3) in a second in that form. With conditional terms it runs for minutes.

use crate::expression::Expr::{self, Binary};
use crate::expression::Operator::{self, *};

/// A comparison with more cases is left as it is.
const MAX_CASES: u64 = 32;

fn binary(operator: Operator, left: &Expr, right: &Expr) -> Expr {
    Binary(operator, Box::new([left.clone(), right.clone()]))
}

/// How many terms are left when all that [`split`] finds is split.
fn cases(expr: &Expr) -> u64 {
    match expr {
        Binary(Min | Max, it) => cases(&it[0]).saturating_add(cases(&it[1])),
        Binary(Plus | Minus, it) => cases(&it[0]).saturating_mul(cases(&it[1])),
        _ => 1,
    }
}

/// Two terms of which this is the larger, or else the smaller.
fn split(expr: &Expr) -> Option<(bool, [Expr; 2])> {
    let Binary(operator, operands) = expr else { return None };
    let operator = *operator;
    let [left, right] = &**operands;
    match (operator, || split(left), || split(right)) {
        (Min | Max, ..) => Some((operator == Max, [left.clone(), right.clone()])),
        (Plus | Minus, of_left, of_right) => of_left()
            .map(|(is_max, all)| (is_max, all.map(|it| binary(operator, &it, right))))
            .or_else(|| {
                let (is_max, all) = of_right()?;
                Some((is_max == (operator == Plus), all.map(|it| binary(operator, left, &it))))
            }),
        _ => None,
    }
}

fn compared(operator: Operator, left: &Expr, right: &Expr) -> Expr {
    let both = |is_and, all: [Expr; 2]| Binary(if is_and { And } else { Or }, Box::new(all));
    match (operator, split(left), split(right)) {
        (_, None, None) => binary(operator, left, right),
        (Equal, ..) => both(true, [compared(AtMost, left, right), compared(AtMost, right, left)]),
        (Unequal, ..) => both(false, [compared(Less, left, right), compared(Less, right, left)]),
        (_, Some((is_max, all)), _) => both(is_max, all.map(|it| compared(operator, &it, right))),
        (_, _, Some((is_max, all))) => both(!is_max, all.map(|it| compared(operator, left, &it))),
    }
}

/// An expression with the same value everywhere.
pub(crate) fn unfolded(expr: &Expr) -> Expr {
    match (expr, expr.operands()) {
        (Binary(operator @ (Less | AtMost | Equal | Unequal), _), [left, right])
            if (2..=MAX_CASES).contains(&cases(left).saturating_mul(cases(right))) =>
        {
            compared(*operator, left, right)
        }
        (Binary(operator, operands), _) => {
            Binary(*operator, Box::new(operands.each_ref().map(unfolded)))
        }
        _ => expr.clone(),
    }
}
