//! An expression in a pupil's words.

use super::Operator::*;
use super::{Expr, Members};
use crate::support::words::{joined, list};

/// The words for one name.
pub(crate) trait Term {
    fn noun(&self) -> &str;

    /// The clause that it has this truth, if it is a truth.
    fn stated(&self, _truth: bool) -> Option<&str> {
        None
    }
}

impl Term for &str {
    fn noun(&self) -> &str {
        self
    }
}

impl Expr {
    /// A condition as a clause. Each name is a noun, such as "the pile".
    pub(crate) fn clause(&self, names: &[impl Term]) -> String {
        self.stated(names, true)
    }

    /// The clause that it has this truth.
    fn stated(&self, names: &[impl Term], truth: bool) -> String {
        if let Self::Name(name) = self
            && let Some(clause) = names[*name].stated(truth)
        {
            return clause.into();
        }
        let not = if truth { "" } else { " not" };
        let noun = |expr: &Self| expr.noun(names);
        match (self, self.operands()) {
            (Self::In(_, Members::Listed(all)), [item]) => {
                format!("{} is{not} {}", noun(item), joined(all, " or "))
            }
            (Self::In(_, Members::Named(set)), [item]) => format!("{} is{not} {set:#}", noun(item)),
            (&Self::Binary(joint @ (And | Or), _), _) => {
                let part = |part: &Self| match part {
                    Self::Binary(And | Or, _) => format!("({})", part.stated(names, truth)),
                    _ => part.stated(names, truth),
                };
                let word = if (joint == And) == truth { " and " } else { " or " };
                let parts = Vec::from_iter(self.run_of(joint).into_iter().map(part));
                parts.join(&[if parts.len() > 2 { "," } else { "" }, word].concat())
            }
            (&Self::Binary(test @ (Equal | Unequal), _), [left, right])
                if left.is_parity() && right.is_parity() =>
            {
                let [a, b] = [left, right].map(|it| noun(&it.operands()[0]));
                match truth == (test == Equal) {
                    true => format!("{a} and {b} are both even or both odd"),
                    false => format!("just one of {a} and {b} is odd"),
                }
            }
            (&Self::Binary(test @ (Equal | Unequal), _), [left, Self::Number(1)])
                if left.is_parity() =>
            {
                left.stated(names, truth == (test == Equal))
            }
            (&Self::Binary(test @ (Equal | Unequal), _), [left, Self::Number(0)]) => {
                left.stated(names, truth == (test == Unequal))
            }
            (&Self::Binary(test @ (Less | AtMost | Equal | Unequal), _), [left, right]) => {
                let is_turned = matches!(left, Self::Number(_));
                let [left, right] = if is_turned { [right, left] } else { [left, right] };
                let link = match (test, truth, is_turned) {
                    (Equal, true, _) | (Unequal, false, _) if right.constant().is_none() => {
                        "equals"
                    }
                    (Equal, true, _) | (Unequal, false, _) => "is",
                    (Equal | Unequal, ..) => "is not",
                    (Less, true, false) | (AtMost, false, true) => "is less than",
                    (Less, true, true) | (AtMost, false, false) => "is more than",
                    (AtMost, true, false) | (Less, false, true) => "is at most",
                    _ => "is at least",
                };
                format!("{} {link} {}", noun(left), noun(right))
            }
            (_, [whole, _]) if self.is_parity() => {
                format!("{} is {}", noun(whole), if truth { "odd" } else { "even" })
            }
            (Self::Binary(Remainder, _), [whole, part]) => {
                format!(
                    "{} {} {}",
                    noun(part),
                    if truth { "does not divide" } else { "divides" },
                    noun(whole)
                )
            }
            _ => format!("{} is{} 0", noun(self), if truth { " not" } else { "" }),
        }
    }

    fn is_parity(&self) -> bool {
        matches!(self, Self::Binary(Remainder, it) if it[1] == Self::Number(2))
    }

    /// What it is the `abs` of, if it is.
    fn inside_abs(&self) -> Option<&Self> {
        let (Self::Binary(Max, _), [other, inside]) = (self, self.operands()) else { return None };
        let is_negative = matches!(other, Self::Binary(Minus, it) if it[0] == Self::Number(0) && it[1] == *inside);
        is_negative.then_some(inside)
    }

    /// A number as a noun.
    pub(crate) fn noun(&self, names: &[impl Term]) -> String {
        let inner = |expr: &Self| match expr {
            Self::Number(_) | Self::Name(_) => expr.noun(names),
            _ => format!("({})", expr.noun(names)),
        };
        match self.inside_abs() {
            Some(Self::Binary(Minus, it)) => {
                return format!("the gap between {} and {}", inner(&it[0]), inner(&it[1]));
            }
            Some(inside) => return format!("{} without its sign", inner(inside)),
            None => {}
        }
        let run = |operator| Vec::from_iter(self.run_of(operator).into_iter().map(inner));
        let (operator, [a, b]) = match self {
            Self::Number(number) => return number.to_string(),
            Self::Name(name) => return names[*name].noun().into(),
            Self::Binary(Plus, _) => return run(Plus).join(" plus "),
            Self::Binary(Xor, _) => return format!("the Nim sum of {}", list(&run(Xor), "and")),
            Self::Binary(Min, _) => return format!("the least of {}", list(&run(Min), "and")),
            Self::Binary(operator, operands) => (Some(operator), operands.each_ref().map(inner)),
            Self::In(..) => Default::default(),
        };
        match operator {
            Some(Minus) => format!("{a} minus {b}"),
            Some(Times) => format!("{a} times {b}"),
            Some(Quotient) => format!("the whole part of {a} ÷ {b}"),
            Some(Remainder) => format!("the remainder of {a} ÷ {b}"),
            Some(Max) => format!("the larger of {a} and {b}"),
            Some(And) => format!("0 if {a} is 0, or else {b}"),
            Some(Or) => format!("{a} unless that is 0, or else {b}"),
            _ => format!("1 if {}, or else 0", self.clause(names)),
        }
    }
}
