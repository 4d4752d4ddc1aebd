//! Random expressions, for tests.

use fastrand::Rng;

use super::{Expr, Members, Operator};
use crate::support::Named;

impl Expr {
    /// A random expression in two names.
    pub(crate) fn random(depth: u32, random: &mut Rng) -> Self {
        use Operator::*;
        let operators = [
            Plus, Minus, Times, Quotient, Remainder, Xor, Min, Max, Less, AtMost, Equal, Unequal,
            And, Or,
        ];
        match if depth == 0 { random.u32(..2) } else { random.u32(..9) } {
            0 => Self::Number(random.i64(-4..5)),
            1 => Self::Name(random.usize(..2)),
            2 => {
                let named = [Named::Odd, Named::Even].map(Members::Named);
                let set =
                    random.choice([&named[0], &named[1], &Members::Listed(vec![-2, 3])]).cloned();
                Self::In(Box::new(Self::random(depth - 1, random)), set.unwrap())
            }
            _ => {
                let operands = [(); 2].map(|()| Self::random(depth - 1, random));
                Self::Binary(random.choice(operators).unwrap(), Box::new(operands))
            }
        }
    }
}
