//! Parses an expression, with Python's precedence.

use super::Operator::{self, *};
use super::tokens::{Token, gap, spaced, tokens};
use super::{Expr, Expression, Language, Members};
use crate::support::notation::{grouped, may_group, numeric_items, whole};
use crate::support::{Named, Refusal, invalid};

const MAX_NESTING: usize = 20;
/// A chain such as `a < b < c` holds b twice, so nested ones grow fast.
const MAX_COPIED_COST: u64 = 1000;

type Parsed = Result<Expr, Refusal>;

impl Language<'_> {
    pub(crate) fn parse(&self, text: &str) -> Result<Expression, Refusal> {
        let tokens = tokens(text);
        let Self { noun, max_tokens, .. } = self;
        if tokens.len() > max_tokens + 1 {
            invalid!(
                OutOfRange,
                "the {noun} is too long; the limit is {max_tokens} words and signs"
            );
        }
        let mut parser = Parser { language: self, text, rest: &tokens, nesting: 0 };
        parser.refuse_powers()?;
        let expr = parser.disjunction()?;
        parser.expect("", "an operator: + - * // % ^ < <= > >= == != in, not in, and, or")?;
        Ok(Expression { text: spaced(&tokens), expr })
    }
}

struct Parser<'a> {
    language: &'a Language<'a>,
    text: &'a str,
    rest: &'a [Token<'a>],
    nesting: usize,
}

impl Parser<'_> {
    /// The copy of an operand that is used twice.
    fn copy(&self, expr: &Expr) -> Parsed {
        if expr.cost() > MAX_COPIED_COST {
            let noun = self.language.noun;
            invalid!(OutOfRange, "the {noun} is too large once its chains and abs are written out");
        }
        Ok(expr.clone())
    }

    /// Where the next token stands.
    fn place(&self) -> String {
        format!("at column {} of the {}", self.rest[0].1, self.language.noun)
    }

    fn accept(&mut self, token: &str) -> bool {
        let is_next = self.rest[0].0 == token;
        self.rest = &self.rest[usize::from(is_next && !token.is_empty())..];
        is_next
    }

    fn expect(&mut self, token: &str, expected: &str) -> Result<(), Refusal> {
        if self.accept(token) { Ok(()) } else { self.fail(expected) }
    }

    fn fail<T>(&self, expected: &str) -> Result<T, Refusal> {
        let token = self.rest[0].0;
        let found =
            if token.is_empty() { "the end".into() } else { format!("'{}'", token.escape_debug()) };
        let hint = match token {
            "/" => &format!("; write // to divide{}", self.language.slash_hint),
            "=" => "; write == to compare",
            "**" => "; write a power as a product",
            _ => "",
        };
        invalid!(Malformed, "{}, found {found} but expected {expected}{hint}", self.place())
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting >= MAX_NESTING {
            invalid!(
                OutOfRange,
                "{}, it is nested too deeply; the limit is {MAX_NESTING}",
                self.place()
            );
        }
        self.nesting += 1;
        part(self).inspect(|_| self.nesting -= 1)
    }

    /// Parts with operators of one precedence between them.
    fn series(&mut self, operators: &[(&str, Operator)], part: fn(&mut Self) -> Parsed) -> Parsed {
        let mut expr = part(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.accept(sign)) {
            expr = Expr::binary(operator, expr, part(self)?);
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
                "{}, '!' would negate only the next operand in C, but all up to the next 'and' or 'or' in Python; write (!a) + b or !(a + b)",
                self.place()
            );
        }
        if self.accept("not") || self.accept("!") {
            self.nested(Self::inversion).map(Expr::negation)
        } else {
            self.comparison()
        }
    }

    /// Whether an operator follows the operand of the `!` that is next. A comparison with 0 reads alike.
    fn has_two_readings(&self) -> bool {
        let mut ahead = Self { nesting: self.nesting + 1, ..*self };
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
        let mut left = self.xor()?;
        let mut links = Vec::new();
        let mut before: Option<&str> = None;
        while let Some(&(sign, operator)) = signs.iter().find(|(sign, _)| self.accept(sign)) {
            let middle = if before.is_some() { self.copy(&left)? } else { left };
            let right = self.xor()?;
            let [a, b] = if sign.starts_with('>') {
                [right.clone(), middle]
            } else {
                [middle, right.clone()]
            };
            links.push(Expr::binary(operator, a, b));
            (left, before) = (right, Some(sign));
        }
        let is_negated = self.accept("not");
        if is_negated || self.rest[0].0 == "in" {
            self.expect("in", "'in' after 'not'")?;
            let test = Expr::In(
                Box::new(if before.is_some() { self.copy(&left)? } else { left.clone() }),
                self.members()?,
            );
            links.push(if is_negated { test.negation() } else { test });
        }
        Ok(links.into_iter().reduce(|all, link| Expr::binary(And, all, link)).unwrap_or(left))
    }

    fn members(&mut self) -> Result<Members, Refusal> {
        if let Some(set) = Named::parse(self.rest[0].0) {
            self.rest = &self.rest[1..];
            return Ok(Members::Named(set));
        }
        let start = self.rest[0].1;
        self.expect("{", &format!("numbers in braces, or one of {}", Named::ALL))?;
        let mut all = Vec::new();
        while self.rest[0].0 != "}" {
            let sign = if self.accept("-") { -1 } else { 1 };
            all.push(sign * self.number("a number")?);
            if self.rest[0].0 != "}" {
                self.expect(",", "',' or '}'")?;
            }
        }
        let inside = self.text.chars().take(self.rest[0].1 - 1).skip(start);
        numeric_items(&String::from_iter(inside))?;
        self.accept("}");
        all.sort_unstable();
        all.dedup();
        Ok(Members::Listed(all))
    }

    fn xor(&mut self) -> Parsed {
        self.series(&[("^", Xor)], Self::sum)
    }

    fn sum(&mut self) -> Parsed {
        self.series(&[("+", Plus), ("-", Minus)], |parser| {
            parser.series(&[("*", Times), ("//", Quotient), ("%", Remainder)], Self::operand)
        })
    }

    /// Elsewhere in the lab `10^6` is a power, and so are `2^n` and `t^2` to most people. With spaces
    /// it is plainly Python.
    fn refuse_powers(&self) -> Result<(), Refusal> {
        let is_number = |token: &str| token.starts_with(|first: char| first.is_ascii_digit());
        // Nobody writes a power as `n^1` or `1^n`.
        let suits_power = |token: &str| is_number(token) && !["0", "1"].contains(&token);
        for at in 0..self.rest.len() {
            let rest = &self.rest[at..];
            let (left, right, is_power) = match *rest {
                [("(", _), ("-", _), (base, _), left @ (")", _), ("^", _), right, ..] => {
                    (left, right, is_number(base))
                }
                [left @ (a, _), ("^", _), right @ (b, _), ..] => {
                    (left, right, suits_power(a) || suits_power(b) || is_number(a) && is_number(b))
                }
                _ => continue,
            };
            if is_power && gap(left, right) < " ^ ".len() {
                invalid!(
                    Malformed,
                    "{}, '^' beside a number could mean xor or a power; put spaces round an xor, or write the power like 1000, 1e3 or t*t",
                    Self { rest, ..*self }.place()
                );
            }
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        let names = self.language.names;
        let negative = |expr| Expr::binary(Minus, Expr::Number(0), expr);
        if let Some(name) = names.iter().position(|word| self.accept(word)) {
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
            Ok(Expr::binary(Max, negative(self.copy(&expr)?), expr))
        } else if self.accept("min") {
            self.bracketed(|parser| parser.arguments(Min))
        } else if self.accept("max") {
            self.bracketed(|parser| parser.arguments(Max))
        } else {
            self.number(&format!("a number below 2^63, {}, min, max, abs or '('", names.join(", ")))
                .map(Expr::Number)
        }
    }

    fn bracketed(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        self.expect("(", "'('")?;
        let expr = self.nested(part)?;
        self.expect(")", "an operator or ')'").map(|()| expr)
    }

    fn arguments(&mut self, operator: Operator) -> Parsed {
        // Each comma, between its neighbours.
        let mut commas = Vec::new();
        let mut start = self.rest;
        let mut expr = self.disjunction()?;
        while commas.is_empty() || self.rest[0].0 == "," {
            let before = start[start.len() - self.rest.len() - 1];
            self.expect(",", "',' and a second number")?;
            start = self.rest;
            commas.push((before, start[0]));
            expr = Expr::binary(operator, expr, self.disjunction()?);
        }
        // The only comma of `min(n%7,100)` must part two arguments.
        let may_join = |&&(before, after): &&(Token, Token)| {
            gap(before, after) == ",".len()
                && may_group(before.0, after.0)
                && (commas.len() > 1 || after.0.starts_with('0'))
        };
        match commas.iter().find(may_join) {
            Some((before, after)) => Err(grouped(before.0, after.0)),
            None => Ok(expr),
        }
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
