//! Writes an expression that nobody typed, as Python would read it.

use super::Operator::{self, *};
use super::{Expr, Members};
use crate::support::words::joined;

const COMPARISON: u8 = 3;

impl Operator {
    pub(crate) fn sign(self) -> &'static str {
        ["+", "-", "*", "//", "%", "^", "min", "max", "<", "<=", "==", "!=", "and", "or"]
            [self as usize]
    }

    fn precedence(self) -> u8 {
        match self {
            Or => 1,
            And => 2,
            Less | AtMost | Equal | Unequal => COMPARISON,
            Xor => 4,
            Plus | Minus => 5,
            Times | Quotient | Remainder => 6,
            Min | Max => 7,
        }
    }
}

impl Expr {
    pub(crate) fn text(&self, names: &[&str]) -> String {
        self.text_within(0, names)
    }

    /// It gets brackets if it binds less tightly than `least`.
    fn text_within(&self, least: u8, names: &[&str]) -> String {
        let (precedence, text) = match self {
            Self::Number(number) => return number.to_string(),
            Self::Name(name) => return names[*name].into(),
            Self::Binary(operator @ (Min | Max), _) => {
                let all = self.run_of(*operator).into_iter().map(|it| it.text(names));
                return format!("{}({})", operator.sign(), joined(all, ", "));
            }
            Self::Binary(operator, operands) => {
                let own = operator.precedence();
                // Two comparisons in a row would be read as a chain.
                let left = operands[0].text_within(own + u8::from(own == COMPARISON), names);
                let right = operands[1].text_within(own + 1, names);
                (own, format!("{left} {} {right}", operator.sign()))
            }
            Self::In(item, members) => {
                let members = match members {
                    Members::Named(set) => set.to_string(),
                    Members::Listed(all) => format!("{{{}}}", joined(all, ", ")),
                };
                (COMPARISON, format!("{} in {members}", item.text_within(COMPARISON + 1, names)))
            }
        };
        if precedence < least { format!("({text})") } else { text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expression::Language;

    #[test]
    fn the_text_reads_back_with_the_same_value() {
        let names = &["a", "b"];
        let language = Language { noun: "claim", names, max_tokens: 500, slash_hint: "" };
        let random = &mut fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let expr = Expr::random(3, random);
            let read = language.parse(&expr.text(names)).unwrap().expr;
            let point = [(); 2].map(|()| random.i64(-9..10));
            assert_eq!(read.value(&point).ok(), expr.value(&point).ok(), "{expr:?}");
        }
    }
}
