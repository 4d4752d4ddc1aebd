//! Parses a condition, with Python's precedence.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::str::FromStr;

use super::Operator::{self, *};
use super::tokens::{Token, spaced, tokens};
use super::{Condition, Expr, Members, Name};
use crate::support::notation::whole;
use crate::support::{Named, Refusal, invalid};

const MAX_TOKENS: usize = 500;
const MAX_NESTING: usize = 20;
/// A chain such as `a < b < c` holds b twice, so nested ones grow fast.
const MAX_COPIED_COST: u64 = 1000;

type Parsed = Result<Expr, Refusal>;

impl FromStr for Condition {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let tokens = tokens(text);
        if tokens.len() > MAX_TOKENS + 1 {
            invalid!(
                OutOfRange,
                "the condition is too long; the limit is {MAX_TOKENS} words and signs"
            );
        }
        let mut parser = Parser { rest: &tokens, nesting: 0 };
        let expr = parser.disjunction()?;
        parser.expect("", "an operator: + - * // % < <= > >= == != in, not in, and, or")?;
        Ok(Self { text: spaced(&tokens), expr })
    }
}

fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}

fn negation(expr: Expr) -> Expr {
    binary(Equal, expr, Expr::Number(0))
}

/// The copy of an operand that is used twice.
fn copy(expr: &Expr) -> Parsed {
    if expr.cost() > MAX_COPIED_COST {
        invalid!(OutOfRange, "the condition is too large once its chains and abs are written out");
    }
    Ok(expr.clone())
}

struct Parser<'a> {
    rest: &'a [Token<'a>],
    nesting: usize,
}

impl Parser<'_> {
    fn accept(&mut self, token: &str) -> bool {
        let is_next = self.rest[0].0 == token;
        self.rest = &self.rest[usize::from(is_next && !token.is_empty())..];
        is_next
    }

    fn expect(&mut self, token: &str, expected: &str) -> Result<(), Refusal> {
        if self.accept(token) { Ok(()) } else { self.fail(expected) }
    }

    fn fail<T>(&self, expected: &str) -> Result<T, Refusal> {
        let (token, column) = self.rest[0];
        let found =
            if token.is_empty() { "the end".into() } else { format!("'{}'", token.escape_debug()) };
        let hint = match token {
            "/" => "; write // to divide, and put /no-repeat and /misere before /if:",
            "=" => "; write == to compare",
            "**" | "^" => "; write a power as a product",
            _ => "",
        };
        invalid!(
            Malformed,
            "at column {column} of the condition, found {found} but expected {expected}{hint}"
        )
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting >= MAX_NESTING {
            invalid!(
                OutOfRange,
                "at column {} the condition is nested too deeply; the limit is {MAX_NESTING}",
                self.rest[0].1
            );
        }
        self.nesting += 1;
        part(self).inspect(|_| self.nesting -= 1)
    }

    /// Parts with operators of one precedence between them.
    fn series(&mut self, operators: &[(&str, Operator)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut expr = part(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.accept(sign)) {
            expr = binary(operator, expr, part(self)?);
        }
        Ok(expr)
    }

    fn disjunction(&mut self) -> Parsed {
        self.series(&[("or", Or)], |parser| parser.series(&[("and", And)], Self::inversion))
    }

    fn inversion(&mut self) -> Parsed {
        if self.rest[0].0 == "!" && self.has_two_readings() {
            invalid!(
                Malformed,
                "at column {} of the condition, '!' would negate only the next operand in C, but all up to the next 'and' or 'or' in Python; write (!a) + b or !(a + b)",
                self.rest[0].1
            );
        }
        if self.accept("not") || self.accept("!") {
            self.nested(Self::inversion).map(negation)
        } else {
            self.comparison()
        }
    }

    /// Whether an operator follows the operand of the `!` that is next. A comparison with 0 reads alike.
    fn has_two_readings(&self) -> bool {
        let mut ahead = Self { rest: self.rest, nesting: self.nesting + 1 };
        while ahead.accept("!") {}
        let is_end = |token: &str| ["", ")", ",", "and", "or"].contains(&token);
        ahead.operand().is_ok()
            && !is_end(ahead.rest[0].0)
            && !matches!(ahead.rest, [("==" | "!=", _), ("0", _), (next, _), ..] if is_end(next))
    }

    fn comparison(&mut self) -> Parsed {
        let signs = [
            ("<", Less),
            ("<=", AtMost),
            ("==", Equal),
            ("!=", Unequal),
            (">", Less),
            (">=", AtMost),
        ];
        let (mut left, mut links) = (self.sum()?, Vec::new());
        let mut before: Option<&str> = None;
        while let Some(&(sign, operator)) = signs.iter().find(|(sign, _)| self.accept(sign)) {
            let (middle, right) = (if before.is_some() { copy(&left)? } else { left }, self.sum()?);
            let [a, b] = if sign.starts_with('>') {
                [right.clone(), middle]
            } else {
                [middle, right.clone()]
            };
            links.push(binary(operator, a, b));
            (left, before) = (right, Some(sign));
        }
        let is_negated = self.accept("not");
        if is_negated || self.rest[0].0 == "in" {
            self.expect("in", "'in' after 'not'")?;
            let test = Expr::In(
                Box::new(if before.is_some() { copy(&left)? } else { left.clone() }),
                self.members()?,
            );
            links.push(if is_negated { negation(test) } else { test });
        }
        Ok(links.into_iter().reduce(|all, link| binary(And, all, link)).unwrap_or(left))
    }

    fn members(&mut self) -> Result<Members, Refusal> {
        if let Some(set) = Named::parse(self.rest[0].0) {
            self.rest = &self.rest[1..];
            return Ok(Members::Named(set));
        }
        self.expect("{", &format!("numbers in braces, or one of {}", Named::ALL))?;
        let mut all = Vec::new();
        while !self.accept("}") {
            let sign = if self.accept("-") { -1 } else { 1 };
            all.push(sign * self.number("a number")?);
            if self.rest[0].0 != "}" {
                self.expect(",", "',' or '}'")?;
            }
        }
        all.sort_unstable();
        all.dedup();
        Ok(Members::Listed(all))
    }

    fn sum(&mut self) -> Parsed {
        self.series(&[("+", Plus), ("-", Minus)], |parser| {
            parser.series(&[("*", Times), ("//", Quotient), ("%", Remainder)], Self::operand)
        })
    }

    fn operand(&mut self) -> Parsed {
        use Name::*;
        let names = [("n", Pile), ("t", Take), ("last", Last), ("own", Own), ("first", First)];
        let negative = |expr| binary(Minus, Expr::Number(0), expr);
        if let Some(&(_, name)) = names.iter().find(|(word, _)| self.accept(word)) {
            Ok(Expr::Name(name))
        } else if let Some(truth) = ["False", "True"].iter().position(|word| self.accept(word)) {
            Ok(Expr::Number(truth as i64))
        } else if self.accept("-") {
            self.nested(Self::operand).map(negative)
        } else if self.accept("+") {
            self.nested(Self::operand)
        } else if self.rest[0].0 == "(" {
            self.bracketed(Self::disjunction)
        } else if self.accept("abs") {
            let expr = self.bracketed(Self::disjunction)?;
            Ok(binary(Max, negative(copy(&expr)?), expr))
        } else if self.accept("min") {
            self.bracketed(|parser| parser.arguments(Min))
        } else if self.accept("max") {
            self.bracketed(|parser| parser.arguments(Max))
        } else {
            self.number("a number below 2^63, n, t, last, own, first, min, max, abs or '('")
                .map(Expr::Number)
        }
    }

    fn bracketed(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        self.expect("(", "'('")?;
        let expr = self.nested(part)?;
        self.expect(")", "an operator or ')'").map(|()| expr)
    }

    fn arguments(&mut self, operator: Operator) -> Parsed {
        let first = self.disjunction()?;
        self.expect(",", "',' and a second number")?;
        Ok(binary(operator, first, self.series(&[(",", operator)], Self::disjunction)?))
    }

    fn number(&mut self, expected: &str) -> Result<i64, Refusal> {
        let Some(number) = whole(self.rest[0].0).ok().and_then(|number| number.try_into().ok())
        else {
            return self.fail(expected);
        };
        self.rest = &self.rest[1..];
        Ok(number)
    }
}
