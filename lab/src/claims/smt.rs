//! Writes an expression in SMT-LIB, with the meaning that it has in Python.

use hashbrown::HashMap;

use crate::expression::{Expr, Members, Operator};
use crate::support::Named;
use crate::support::words::joined;

/// The most bits of an operand of `^` that are written out.
const MAX_XOR_BITS: u32 = 8;

/// A term, or why the solver has none.
type Written = Result<String, String>;

/// `(head item item ...)`.
pub(super) fn call<T: ToString>(head: &str, items: impl IntoIterator<Item = T>) -> String {
    format!("({head} {})", joined(items.into_iter().map(|item| item.to_string()), " "))
}

/// The same for `and`, `or` or `+`, which need two items.
pub(super) fn series<T: ToString>(head: &str, items: impl IntoIterator<Item = T>) -> String {
    match &Vec::from_iter(items)[..] {
        [] => if head == "and" { "true" } else { "false" }.into(),
        [only] => only.to_string(),
        all => call(head, all.iter().map(T::to_string)),
    }
}

fn number(number: i64) -> String {
    if number < 0 { call("-", [number.unsigned_abs()]) } else { number.to_string() }
}

/// A w such that the value is always from 0 to 2^w − 1, as far as the form shows.
fn bits(expr: &Expr) -> Option<u32> {
    let of = |most: i64| (most >= 0).then(|| i64::BITS - most.leading_zeros());
    match expr {
        _ if expr.is_truth() => Some(1),
        Expr::Binary(Operator::Remainder, it) => of(it[1].constant()?.checked_sub(1)?),
        Expr::Binary(Operator::Xor, it) => Some(bits(&it[0])?.max(bits(&it[1])?)),
        _ => of(expr.constant()?),
    }
}

#[derive(Default)]
pub(super) struct Writer {
    /// The term for each name.
    pub(super) names: HashMap<usize, String>,
    /// The functions that the terms so far have used.
    pub(super) definitions: Vec<String>,
}

impl Writer {
    /// A formula that holds when the value is not 0.
    pub(super) fn truth(&mut self, expr: &Expr) -> Written {
        use Operator::*;
        let (head, operands) = match expr {
            Expr::In(item, members) => return self.membership(item, members),
            Expr::Binary(operator @ (And | Or), _) => {
                let all = expr.run_of(*operator).into_iter().map(|it| self.truth(it));
                let head = if *operator == And { "and" } else { "or" };
                return Ok(call(head, all.collect::<Result<Vec<_>, _>>()?));
            }
            _ if expr.negated().is_some() => {
                return Ok(call("not", [self.truth(&expr.operands()[0])?]));
            }
            Expr::Binary(Less, operands) => ("<", operands),
            // z3 takes many times as long on a quantifier whose bound is written the other way round.
            Expr::Binary(AtMost, operands) if operands[0] == Expr::Number(0) => {
                return Ok(call(">=", [self.value(&operands[1])?, "0".into()]));
            }
            Expr::Binary(AtMost, operands) => ("<=", operands),
            Expr::Binary(Equal, operands) => ("=", operands),
            Expr::Binary(Unequal, operands) => ("distinct", operands),
            _ => return Ok(call("distinct", [self.value(expr)?, "0".into()])),
        };
        Ok(call(head, [self.value(&operands[0])?, self.value(&operands[1])?]))
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Written {
        use Operator::*;
        let (operator, [left, right]) = match expr {
            Expr::Number(it) => return Ok(number(*it)),
            Expr::Name(name) => return Ok(self.names[name].clone()),
            Expr::Binary(operator, operands) if !expr.is_truth() => (*operator, &**operands),
            _ => return Ok(format!("(ite {} 1 0)", self.truth(expr)?)),
        };
        let head = match operator {
            Plus => {
                let terms = expr.run_of(Plus).into_iter().map(|it| self.value(it));
                return Ok(call("+", terms.collect::<Result<Vec<_>, _>>()?));
            }
            Quotient | Remainder => return self.division(operator, left, right),
            Xor => return self.xor(left, right),
            Minus => "-".into(),
            Times => "*".into(),
            Min => self.define("smaller", "min(x, y)", "(ite (< x y) x y)"),
            Max => self.define("larger", "max(x, y)", "(ite (< x y) y x)"),
            And => self.define("and-value", "The value of x and y", "(ite (= x 0) x y)"),
            _ => self.define("or-value", "The value of x or y", "(ite (= x 0) y x)"),
        };
        Ok(call(&head, [self.value(left)?, self.value(right)?]))
    }

    /// SMT-LIB rounds down only when the divisor is positive. For a negative one, both signs are changed.
    fn division(&mut self, operator: Operator, dividend: &Expr, divisor: &Expr) -> Written {
        let Some(divisor) = divisor.constant().filter(|&divisor| divisor != 0) else {
            return Err("the solver can divide only by a fixed number that is not 0".into());
        };
        let (x, y) = (self.value(dividend)?, divisor.unsigned_abs());
        Ok(match (operator == Operator::Quotient, divisor > 0) {
            (true, true) => format!("(div {x} {y})"),
            (true, false) => format!("(div (- {x}) {y})"),
            (false, true) => format!("(mod {x} {y})"),
            (false, false) => format!("(- (mod (- {x}) {y}))"),
        })
    }

    /// Each set bit of the narrow operand flips that bit of the other.
    fn xor(&mut self, left: &Expr, right: &Expr) -> Written {
        let narrow = [[left, right], [right, left]].map(|[x, y]| Some((bits(y)?, x, y)));
        let narrowest = narrow.into_iter().flatten().min_by_key(|it| it.0);
        let Some((width, x, y)) = narrowest.filter(|it| it.0 <= MAX_XOR_BITS) else {
            return Err("the xor of whole stacks is outside the solver's arithmetic".into());
        };
        let flips = (0..width).map(|bit| {
            let [x, y] = ["x", "y"].map(|it| format!("(= (mod (div {it} {}) 2) 0)", 1 << bit));
            format!("(ite {y} 0 (ite {x} {0} (- {0})))", 1 << bit)
        });
        let head = self.define(
            &format!("xor-{width}"),
            &format!("x ^ y, for y from 0 to {}", (1 << width) - 1),
            &series("+", ["x".into()].into_iter().chain(flips)),
        );
        Ok(call(&head, [self.value(x)?, self.value(y)?]))
    }

    fn membership(&mut self, item: &Expr, members: &Members) -> Written {
        let item = self.value(item)?;
        match members {
            Members::Named(Named::Even) => Ok(format!("(= (mod {item} 2) 0)")),
            Members::Named(Named::Odd) => Ok(format!("(= (mod {item} 2) 1)")),
            Members::Named(set) => {
                Err(format!("the set '{set}' is outside the solver's arithmetic"))
            }
            Members::Listed(all) => {
                let tests = all.iter().map(|&it| format!("(= x {})", number(it)));
                Ok(format!("(let ((x {item})) {})", series("or", tests)))
            }
        }
    }

    fn define(&mut self, name: &str, meaning: &str, body: &str) -> String {
        let text = format!("; {meaning}\n(define-fun {name} ((x Int) (y Int)) Int {body})\n");
        if !self.definitions.contains(&text) {
            self.definitions.push(text);
        }
        name.into()
    }
}
