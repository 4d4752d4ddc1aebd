//! Works out an expression on many positions at once. They share the cost of walking it, and each
//! operator is a loop that the compiler turns into vector code.

use super::{Expr, Operator};

pub(crate) const LANES: usize = 128;

impl Expr {
    /// Fills `values`, of which there are up to [`LANES`]. `name` fills them with the values of a name.
    ///
    /// Nothing is checked here. A lane is right if it lies within [`bounds`](Self::bounds) that are narrow.
    /// Both sides of `and` and `or` are worked out, and a fault that Python would skip leaves any number.
    pub(crate) fn fill(&self, values: &mut [i32], name: &dyn Fn(usize, &mut [i32])) {
        match self {
            Self::Number(number) => values.fill(*number as i32),
            Self::Name(which) => name(*which, values),
            Self::In(item, members) => {
                item.fill(values, name);
                values.iter_mut().for_each(|it| *it = members.contains((*it).into()).into());
            }
            Self::Binary(operator, operands) => {
                let right = &mut [0; LANES][..values.len()];
                operands[0].fill(values, name);
                operands[1].fill(right, name);
                operator.on_each(values, right);
            }
        }
    }

    /// About how many steps so many lanes take.
    pub(crate) fn cost_of_lanes(&self, lanes: usize) -> u64 {
        let lanes = lanes as u64;
        let own = match self {
            Self::In(..) | Self::Binary(Operator::Quotient | Operator::Remainder, _) => {
                lanes * self.own_cost()
            }
            _ => 1 + lanes / 16,
        };
        own + self.operands().iter().map(|it| it.cost_of_lanes(lanes as usize)).sum::<u64>()
    }
}

impl Operator {
    fn on_each(self, left: &mut [i32], right: &[i32]) {
        #[inline(always)]
        fn each<T: Into<i32>>(left: &mut [i32], right: &[i32], operation: impl Fn(i32, i32) -> T) {
            left.iter_mut().zip(right).for_each(|(a, &b)| *a = operation(*a, b).into());
        }
        let scalar = |operator: Self, a: i32, b: i32| {
            operator.on::<i64>(a.into(), b.into()).unwrap_or(0) as i32
        };
        match self {
            Self::Plus => each(left, right, i32::wrapping_add),
            Self::Minus => each(left, right, i32::wrapping_sub),
            Self::Times => each(left, right, i32::wrapping_mul),
            Self::Quotient => each(left, right, |a, b| scalar(Self::Quotient, a, b)),
            Self::Remainder => each(left, right, |a, b| scalar(Self::Remainder, a, b)),
            Self::Xor => each(left, right, |a, b| a ^ b),
            Self::Min => each(left, right, i32::min),
            Self::Max => each(left, right, i32::max),
            Self::Less => each(left, right, |a, b| a < b),
            Self::AtMost => each(left, right, |a, b| a <= b),
            Self::Equal => each(left, right, |a, b| a == b),
            Self::Unequal => each(left, right, |a, b| a != b),
            Self::And => each(left, right, |a, b| if a == 0 { a } else { b }),
            Self::Or => each(left, right, |a, b| if a == 0 { b } else { a }),
        }
    }
}
