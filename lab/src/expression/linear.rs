//! Linear forms: a number, plus a multiple of each name.

use std::collections::BTreeMap;

use super::{Expr, Operator};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Linear {
    /// The factor of each name. None is 0.
    pub(crate) factors: BTreeMap<usize, i64>,
    pub(crate) constant: i64,
}

impl Linear {
    pub(crate) fn number(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub(crate) fn name(name: usize) -> Self {
        Self { factors: [(name, 1)].into(), constant: 0 }
    }

    /// It is none if the expression has another form, or a factor overflows.
    pub(crate) fn of(expr: &Expr) -> Option<Self> {
        match (expr, expr.operands()) {
            (Expr::Name(name), _) => Some(Self::name(*name)),
            (Expr::Binary(Operator::Plus, _), [a, b]) => Self::of(a)?.plus(1, &Self::of(b)?),
            (Expr::Binary(Operator::Minus, _), [a, b]) => Self::difference(a, b),
            (Expr::Binary(Operator::Times, _), [a, b]) => Self::of(a)?.times(&Self::of(b)?),
            _ => expr.constant().map(Self::number),
        }
    }

    pub(crate) fn difference(left: &Expr, right: &Expr) -> Option<Self> {
        Self::of(left)?.plus(-1, &Self::of(right)?)
    }

    /// Adds a multiple of another form.
    pub(crate) fn plus(mut self, times: i64, other: &Self) -> Option<Self> {
        let add = |to: i64, more: i64| to.checked_add(more.checked_mul(times)?);
        for (&name, &more) in &other.factors {
            let factor = self.factors.entry(name).or_default();
            *factor = add(*factor, more)?;
        }
        self.factors.retain(|_, factor| *factor != 0);
        self.constant = add(self.constant, other.constant)?;
        Some(self)
    }

    /// One of the two must be a number.
    pub(crate) fn times(&self, other: &Self) -> Option<Self> {
        let [number, form] = if self.factors.is_empty() { [self, other] } else { [other, self] };
        number.factors.is_empty().then(|| Self::default().plus(number.constant, form))?
    }

    /// Whether it is at least 0 whenever its names are.
    pub(crate) fn is_natural(&self) -> bool {
        self.constant >= 0 && self.factors.values().all(|&factor| factor > 0)
    }

    /// The sum of what is added, and the sum of what is taken away.
    pub(crate) fn sides(&self) -> [Expr; 2] {
        let term = |name: usize, factor: i64| match factor {
            1 => Expr::Name(name),
            _ => Expr::binary(Operator::Times, Expr::Number(factor), Expr::Name(name)),
        };
        [1, -1].map(|sign| {
            let own = self.factors.iter().filter(|(_, factor)| factor.signum() == sign);
            let terms = own.map(|(&name, factor)| term(name, factor.saturating_abs()));
            let number = Expr::Number(self.constant.saturating_abs());
            Expr::joined(
                Operator::Plus,
                terms.chain((self.constant.signum() == sign).then_some(number)),
            )
        })
    }

    pub(crate) fn to_expr(&self) -> Expr {
        match self.sides() {
            [added, Expr::Number(0)] => added,
            [added, taken] => Expr::binary(Operator::Minus, added, taken),
        }
    }
}
