//! Writes a condition in plain Python. Its own text may have `&&`, `1e3` or `primes`, which Python lacks.

use alloc::string::{String, ToString};

use crate::expression::{Expr, Members, Operator};
use crate::families::pile::condition::Name;
use crate::support::words::joined;
use crate::support::{Meter, Named, Refusal};

/// As an operand of `and`, where no take is above `largest`.
pub(super) fn python(expr: &Expr, largest: u64, meter: &mut Meter) -> Result<String, Refusal> {
    let most = [0, largest as i64, largest as i64, largest as i64, 1];
    written(expr, 2, &most, meter)
}

/// It gets brackets if it binds less tightly than `least`.
fn written(expr: &Expr, least: u8, most: &[i64], meter: &mut Meter) -> Result<String, Refusal> {
    use Operator::*;
    let (text, own) = match expr {
        Expr::Number(number) => (number.to_string(), 7),
        Expr::Name(name) => (Name::ALL[*name].word().into(), 7),
        Expr::In(item, Members::Named(set @ (Named::Odd | Named::Even))) => (
            format!("{} % 2 == {}", written(item, 6, most, meter)?, u8::from(*set == Named::Odd)),
            3,
        ),
        Expr::In(item, members) => {
            let all = members.up_to(item.size(most).unwrap_or(i64::MAX), meter)?;
            (format!("{} in [{}]", written(item, 4, most, meter)?, joined(all, ", ")), 3)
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
            let left = written(&operands[0], own + u8::from(own == 3), most, meter)?;
            let right = written(&operands[1], own + 1, most, meter)?;
            if own == 0 {
                (format!("{sign}({left}, {right})"), 7)
            } else {
                (format!("{left} {sign} {right}"), own)
            }
        }
    };
    Ok(if own < least { format!("({text})") } else { text })
}
