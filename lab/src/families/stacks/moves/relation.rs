//! A move as proofs take it: the player chooses new heights, and as few amounts as possible.

use super::Stated;
use crate::automata::{Dfa, NEW, Numeration, compile};
use crate::expression::Operator::*;
use crate::expression::{Expr, Linear};
use crate::support::{Meter, Refusal};

/// Its names are those of the stated move, and `NEW + slot` for the new height of a slot.
pub(crate) struct Relation {
    /// What the player chooses. Each is a whole number from 0.
    pub(crate) chosen: Vec<usize>,
    /// What each slot is left with.
    pub(crate) heights: Vec<Expr>,
    /// The move is legal exactly if all hold.
    pub(crate) tests: Vec<Expr>,
}

impl Stated {
    /// An amount that a new height determines, as in `a-=x`, is replaced by that height.
    pub(crate) fn relation(&self) -> Relation {
        let slots = self.heights.len();
        let chosen = (slots..self.names.len()).collect();
        let mut relation =
            Relation { chosen, heights: self.heights.clone(), tests: self.tests.clone() };
        for slot in self.changed() {
            relation.choose_height(slot);
        }
        relation
    }
}

impl Relation {
    fn choose_height(&mut self, slot: usize) -> Option<()> {
        let error = Linear::difference(&self.heights[slot], &Expr::Name(NEW + slot))?;
        let is_solved =
            |name: &usize| *name < NEW && matches!(error.factors.get(name), Some(1 | -1));
        let amount = self.chosen.iter_mut().find(|name| is_solved(name))?;
        let value = Linear::name(*amount).plus(-error.factors[&*amount], &error)?;
        let amount = std::mem::replace(amount, NEW + slot);
        for expr in self.heights.iter_mut().chain(&mut self.tests) {
            let own = |name| if name == amount { value.to_expr() } else { Expr::Name(name) };
            *expr = simplified(&expr.substituted(&own));
        }
        let [added, taken] = value.sides();
        self.tests.push(Expr::binary(AtMost, taken, added));
        Some(())
    }

    /// A relation in the sense of [`NEW`].
    pub(crate) fn automaton(
        &self,
        numeration: Numeration,
        meter: &mut Meter,
    ) -> Result<Dfa, Refusal> {
        let slots = self.heights.len();
        let changed = self.heights.iter().enumerate().filter(|&(slot, it)| *it != Expr::Name(slot));
        let heights =
            changed.map(|(slot, it)| Expr::binary(Equal, Expr::Name(NEW + slot), it.clone()));
        let all = compile(
            &Expr::joined(And, heights.chain(self.tests.iter().cloned())),
            numeration,
            meter,
        )?;
        Ok(all.exists(|track| (slots..NEW).contains(&track), meter)?)
    }
}

/// The same with the terms of each sum collected.
fn simplified(expr: &Expr) -> Expr {
    match (Linear::of(expr), expr) {
        (Some(form), _) => form.to_expr(),
        (_, Expr::Binary(operator, operands)) => {
            Expr::Binary(*operator, operands.each_ref().map(simplified).into())
        }
        _ => expr.clone(),
    }
}
