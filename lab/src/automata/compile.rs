//! Turns an expression into an automaton, with a track for each name.
//!
//! A part that is not linear, such as a remainder or a `min`, gets a **helper** track for its value. That
//! is dropped again once the value has been used.

use itertools::Itertools;

use super::arithmetic::xor_is_zero;
use super::{Dfa, Numeration};
use crate::expression::Operator::{self, *};
use crate::expression::{Expr, Linear, Members};
use crate::support::{Limit, Meter, Named, Refusal};

/// The name of the first helper track.
const HELPERS: usize = 1 << 20;

/// A larger constant gets a helper track, and so takes a state for each digit and not for each unit.
const MAX_CONSTANT: u64 = 64;

/// Accepts the whole numbers from 0 up for which the expression is true.
///
/// # Errors
/// [`Limit::Size`] if automata cannot say what it says.
pub(crate) fn compile(expr: &Expr, numeration: Numeration, meter: &mut Meter) -> Compiled<Dfa> {
    Compiler { numeration, meter, next_helper: HELPERS }.truth(expr)
}

type Compiled<T> = Result<T, Refusal>;

fn cannot<T>(what: &str) -> Compiled<T> {
    Err(Limit::Size.because(0, &format!("automata cannot {what}")))
}

/// A number that depends on the names.
#[derive(Clone)]
struct Term {
    value: Linear,
    /// Accepts just the right values of the helpers in it.
    helpers: Dfa,
}

impl From<Linear> for Term {
    fn from(value: Linear) -> Self {
        Self { value, helpers: Dfa::constant(true) }
    }
}

fn number(number: i64) -> Term {
    Linear::number(number).into()
}

struct Compiler<'a> {
    numeration: Numeration,
    meter: &'a mut Meter,
    next_helper: usize,
}

impl Compiler<'_> {
    fn truth(&mut self, expr: &Expr) -> Compiled<Dfa> {
        if let Some(denied) = expr.negated() {
            return Ok(self.truth(denied)?.not());
        }
        match (expr, expr.operands()) {
            (Expr::Binary(operator @ (And | Or), _), _) => {
                let join = if *operator == And { Dfa::and } else { Dfa::or };
                let start = Dfa::constant(*operator == And);
                let mut parts = expr.run_of(*operator).into_iter();
                parts.try_fold(start, |all, part| Ok(join(&all, &self.truth(part)?, self.meter)?))
            }
            (Expr::Binary(operator @ (Less | AtMost | Equal | Unequal), _), [left, right]) => {
                let left = self.term(left)?;
                let right = self.term(right)?;
                self.compare(&left, *operator, &right)
            }
            (Expr::In(_, members), [item]) => {
                let is =
                    |item: &Expr, number| Expr::binary(Equal, item.clone(), Expr::Number(number));
                let parity = Expr::binary(Remainder, item.clone(), Expr::Number(2));
                self.truth(&match members {
                    Members::Named(Named::Even) => is(&parity, 0),
                    Members::Named(Named::Odd) => is(&parity, 1),
                    Members::Named(set) => return cannot(&format!("read the set '{set}'")),
                    Members::Listed(all) => Expr::joined(Or, all.iter().map(|&it| is(item, it))),
                })
            }
            _ => self.truth(&Expr::binary(Unequal, expr.clone(), Expr::Number(0))),
        }
    }

    fn term(&mut self, expr: &Expr) -> Compiled<Term> {
        if let Some(value) = Linear::of(expr) {
            return Ok(value.into());
        }
        let (Expr::Binary(operator, operands), false) = (expr, expr.is_truth()) else {
            let truth = self.truth(expr)?;
            return self.choice(&truth, &number(1), &number(0), true);
        };
        let left = self.term(&operands[0])?;
        let right = self.term(&operands[1])?;
        let are_natural = [&left, &right].map(|it| it.value.is_natural());
        match operator {
            Plus | Minus => {
                let sum = self.plus(&left, if *operator == Plus { 1 } else { -1 }, &right)?;
                // A long sum would otherwise have too many tracks.
                if sum.value.factors.range(HELPERS..).count() > 2 {
                    self.named(&sum)
                } else {
                    Ok(sum)
                }
            }
            Times => match left.value.times(&right.value) {
                Some(value) => {
                    Ok(Term { value, helpers: left.helpers.and(&right.helpers, self.meter)? })
                }
                None => cannot("multiply two names"),
            },
            Quotient | Remainder => self.division(&left, *operator, &right.value),
            Xor => self.xor(&left, &right),
            Min => {
                let is_left = self.compare(&left, AtMost, &right)?;
                self.choice(&is_left, &left, &right, are_natural == [true; 2])
            }
            Max => self.larger(&left, &right),
            _ => {
                let is_left = self.compare(
                    &left,
                    if *operator == And { Equal } else { Unequal },
                    &number(0),
                )?;
                self.choice(&is_left, &left, &right, are_natural == [true; 2])
            }
        }
    }

    fn plus(&mut self, left: &Term, times: i64, right: &Term) -> Compiled<Term> {
        let value = left.value.clone().plus(times, &right.value).ok_or(Limit::Size)?;
        Ok(Term { value, helpers: left.helpers.and(&right.helpers, self.meter)? })
    }

    fn track(&mut self) -> usize {
        self.next_helper += 1;
        self.next_helper - 1
    }

    /// A value that nothing defines yet. One that may be below 0 is the difference of two tracks.
    fn helper(&mut self, is_natural: bool) -> Compiled<Term> {
        let above = Term::from(Linear::name(self.track()));
        if is_natural {
            return Ok(above);
        }
        let below = Term::from(Linear::name(self.track()));
        let is_negative = self.sign(&above.value, Equal)?;
        let helpers = self.sign(&below.value, Equal)?.or(&is_negative, self.meter)?;
        Ok(Term { helpers, ..self.plus(&above, -1, &below)? })
    }

    /// Compares a form with 0.
    fn sign(&mut self, form: &Linear, relation: Operator) -> Compiled<Dfa> {
        let test: fn(i64) -> bool = match relation {
            Less => |sign| sign < 0,
            AtMost => |sign| sign <= 0,
            Equal => |sign| sign == 0,
            _ => |sign| sign != 0,
        };
        if form.constant.unsigned_abs() <= MAX_CONSTANT {
            return Ok(self.numeration.sign(form, test, self.meter)?);
        }
        let track = self.track();
        let mut wider = Linear { constant: 0, ..form.clone() };
        wider.factors.insert(track, form.constant.signum());
        let constant = self.numeration.number(track, form.constant.unsigned_abs(), self.meter)?;
        let both = self.numeration.sign(&wider, test, self.meter)?.and(&constant, self.meter)?;
        Ok(both.exists(|it| it == track, self.meter)?)
    }

    /// Drops the helpers of a term from an automaton that reads them.
    fn using(&mut self, term: &Term, dfa: &Dfa) -> Compiled<Dfa> {
        let is_own = |track| track >= HELPERS && term.helpers.tracks.contains(&track);
        Ok(dfa.and(&term.helpers, self.meter)?.exists(is_own, self.meter)?)
    }

    fn compare(&mut self, left: &Term, relation: Operator, right: &Term) -> Compiled<Dfa> {
        let difference = self.plus(left, -1, right)?;
        let sign = self.sign(&difference.value, relation)?;
        self.using(&difference, &sign)
    }

    /// Accepts where a new helper has the value of a term.
    fn equal(&mut self, helper: &Term, term: &Term) -> Compiled<Dfa> {
        let same = self.compare(&helper.value.clone().into(), Equal, term)?;
        Ok(same.and(&helper.helpers, self.meter)?)
    }

    /// The same value in one helper.
    fn named(&mut self, term: &Term) -> Compiled<Term> {
        let helper = self.helper(term.value.is_natural())?;
        Ok(Term { helpers: self.equal(&helper, term)?, ..helper })
    }

    fn choice(
        &mut self,
        test: &Dfa,
        then: &Term,
        otherwise: &Term,
        is_natural: bool,
    ) -> Compiled<Term> {
        let helper = self.helper(is_natural)?;
        let then = self.equal(&helper, then)?.and(test, self.meter)?;
        let otherwise = self.equal(&helper, otherwise)?.without(test, self.meter)?;
        Ok(Term { helpers: then.or(&otherwise, self.meter)?, ..helper })
    }

    fn larger(&mut self, left: &Term, right: &Term) -> Compiled<Term> {
        // It is at least their mean, which shows that an `abs` is never below 0.
        let sum =
            left.value.clone().plus(1, &right.value).and_then(|it| it.plus(1, &Linear::number(1)));
        let is_natural = sum.iter().chain([&left.value, &right.value]).any(Linear::is_natural);
        let is_left = self.compare(right, AtMost, left)?;
        self.choice(&is_left, left, right, is_natural)
    }

    /// It rounds down, as Python does.
    fn division(
        &mut self,
        dividend: &Term,
        operator: Operator,
        divisor: &Linear,
    ) -> Compiled<Term> {
        let size =
            divisor.constant.checked_abs().filter(|&it| it > 0 && divisor.factors.is_empty());
        let Some(size) = size else {
            return cannot("divide by anything but a fixed number that is not 0");
        };
        // For a divisor below 0, both signs are changed.
        let sign = divisor.constant.signum();
        let dividend = self.plus(&number(0), sign, dividend)?;
        let helper = self.helper(operator == Remainder || dividend.value.is_natural())?;
        let times = if operator == Remainder { 1 } else { size };
        let rest = self.plus(&dividend, -times, &helper.value.clone().into())?;
        let (small, test) = match operator {
            Remainder => (&helper, self.numeration.multiple(&rest.value, size, self.meter)?),
            _ => (&rest, self.sign(&rest.value, Less)?.not()),
        };
        let is_small = self.compare(&small.value.clone().into(), Less, &number(size))?;
        let both = test.and(&is_small, self.meter)?.and(&helper.helpers, self.meter)?;
        let found = Term { helpers: self.using(&dividend, &both)?, ..helper };
        self.plus(&number(0), if operator == Remainder { sign } else { 1 }, &found)
    }

    /// A number x below 0 has the digits of −1 − x, flipped.
    fn xor(&mut self, left: &Term, right: &Term) -> Compiled<Term> {
        if self.numeration != Numeration::Binary {
            return cannot("take an xor except in binary");
        }
        let flipped = |it: &mut Self, term: &Term| it.plus(&number(-1), -1, term);
        let mut is_negative = Dfa::constant(false);
        let mut operands = number(0);
        for term in [left, right] {
            let mut digits = term.clone();
            if !term.value.is_natural() {
                let own = self.compare(term, Less, &number(0))?;
                is_negative = is_negative.product(&own, |a, b| a != b, self.meter)?;
                let other = flipped(self, term)?;
                digits = self.larger(term, &other)?;
            }
            if digits.value.constant != 0 || !digits.value.factors.values().eq(&[1]) {
                digits = self.named(&digits)?;
            }
            operands = self.plus(&operands, 1, &digits)?;
        }
        // A track that is both operands cancels out.
        let result = self.helper(true)?;
        let once =
            operands.value.factors.iter().filter(|(_, factor)| **factor == 1).map(|it| *it.0);
        let tracks = once.merge(result.value.factors.keys().copied()).collect();
        let xor = xor_is_zero(tracks, self.meter)?;
        let result = Term { helpers: self.using(&operands, &xor)?, ..result };
        if is_negative == Dfa::constant(false) {
            return Ok(result);
        }
        let negative = flipped(self, &result)?;
        self.choice(&is_negative, &negative, &result, false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::{Budget, Natural};

    #[test]
    fn an_automaton_means_what_the_evaluator_does() {
        let random = &mut fastrand::Rng::with_seed(3);
        for (numeration, tries) in [(Numeration::Binary, 1500), (Numeration::Zeckendorf, 400)] {
            let mut compiled = 0;
            for _ in 0..tries {
                // Every third one has a large constant, and each is compared so that all its value counts.
                let far = if random.u32(..3) == 0 { random.i64(-300..300) } else { 0 };
                let term = Expr::random(2 + random.u32(..2), random);
                let term = term.substituted(&|name| match name {
                    0 => Expr::binary(Minus, Expr::Name(0), Expr::Number(far)),
                    _ => Expr::Name(1),
                });
                let expr = Expr::binary(
                    Equal,
                    term.clone(),
                    Expr::binary(Minus, Expr::Name(2), Expr::Number(4)),
                );
                let meter = &mut Meter::new(Budget::default().with_steps(1_000_000));
                let Ok(dfa) = compile(&expr, numeration, meter) else { continue };
                let meter = &mut Meter::new(Budget::default());
                let dfa = dfa.and(&numeration.usual(3, meter).unwrap(), meter).unwrap();
                compiled += 1;
                for _ in 0..40 {
                    let most = *random.choice(&[6, 400, 1 << 40]).unwrap();
                    let [a, b] = [(); 2].map(|()| random.i64(0..most));
                    let value = term.value(&[a, b]).ok().unwrap();
                    let c = (value + 4 + random.i64(-1..=1)).max(0);
                    let numbers = [a, b, c].map(|it| Natural::from(it as u64));
                    let word = numeration.word(&numbers);
                    assert_eq!(numeration.numbers(&word, 3), numbers);
                    assert_eq!(dfa.accepts(&word), c == value + 4, "{term:?} at {a}, {b}");
                }
            }
            assert!(compiled > tries / 2, "{compiled} in {numeration}");
        }
    }
}
