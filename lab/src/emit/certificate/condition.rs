//! Writes a condition in plain Python. Its own text may have `&&`, `1e3` or `primes`, which Python lacks.

use super::sets::Sets;
use crate::expression::{Expr, Members, Operator};
use crate::families::pile::condition::Name;
use crate::support::words::joined;

/// As an operand of `and`.
pub(super) fn python(expr: &Expr, sets: &mut Sets) -> String {
    written(expr, 2, sets)
}

/// It gets brackets if it binds less tightly than `least`.
fn written(expr: &Expr, least: u8, sets: &mut Sets) -> String {
    use Operator::*;
    let (text, own) = match expr {
        Expr::Number(number) => (number.to_string(), 7),
        Expr::Name(name) => (Name::ALL[*name].word().into(), 7),
        Expr::In(item, Members::Named(set)) => {
            (format!("{}({})", sets.test(*set), written(item, 0, sets)), 7)
        }
        Expr::In(item, Members::Listed(all)) => {
            (format!("{} in [{}]", written(item, 4, sets), joined(all, ", ")), 3)
        }
        Expr::Binary(operator, operands) => {
            let (sign, own) = match operator {
                Min => ("min", 0),
                Max => ("max", 0),
                Or => ("or", 1),
                And => ("and", 2),
                Less => ("<", 3),
                AtMost => ("<=", 3),
                Equal => ("==", 3),
                Unequal => ("!=", 3),
                Xor => ("^", 4),
                Plus => ("+", 5),
                Minus => ("-", 5),
                Times => ("*", 6),
                Quotient => ("//", 6),
                Remainder => ("%", 6),
            };
            // Comparisons would chain.
            let left = written(&operands[0], own + u8::from(own == 3), sets);
            let right = written(&operands[1], own + 1, sets);
            if own == 0 {
                (format!("{sign}({left}, {right})"), 7)
            } else {
                (format!("{left} {sign} {right}"), own)
            }
        }
    };
    if own < least { format!("({text})") } else { text }
}
