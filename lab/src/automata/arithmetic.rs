//! The automata of single conditions on numbers.
//!
//! In Zeckendorf's system they go by the value of any digits, even with two 1s in a row. So the opposite
//! of one is the automaton of the opposite condition.

use super::{Dfa, Letter, Numeration};
use crate::expression::Linear;
use crate::support::{Limit, Meter};

/// The largest factor or modulus. An automaton has at least about so many states.
const MAX_FACTOR: i64 = 1 << 20;

/// What a linear form comes to on the digits so far, and on the same digits one place further down.
type Value = [i64; 2];

/// The tracks of a form, and what each letter adds to it.
fn sums(form: &Linear) -> Result<(Vec<usize>, Vec<i64>), Limit> {
    if form.factors.len() > 16
        || form.factors.values().any(|it| !(-MAX_FACTOR..MAX_FACTOR).contains(it))
    {
        return Err(Limit::Size);
    }
    let double = |sums: Vec<i64>, factor: &i64| {
        sums.iter().copied().chain(sums.iter().map(|sum| sum + factor)).collect()
    };
    Ok((form.factors.keys().copied().collect(), form.factors.values().fold(vec![0], double)))
}

impl Numeration {
    fn append(self, [value, lower]: Value, sum: i64) -> Value {
        match self {
            Self::Binary => [2 * value + sum; 2],
            Self::Zeckendorf => [value + lower + sum, value + sum],
        }
    }

    /// Accepts where the sign of a form meets a test. It has about as many states as the constant is large.
    pub(super) fn sign(
        self,
        form: &Linear,
        test: fn(i64) -> bool,
        meter: &mut Meter,
    ) -> Result<Dfa, Limit> {
        let (tracks, sums) = sums(form)?;
        let gain = sums.iter().copied().fold(0, i64::max);
        let loss = -sums.iter().copied().fold(0, i64::min);
        // A value this far from 0 only moves away, whatever digits follow. Then its sign is settled.
        let is_far = |[value, lower]: Value, back: i64| value >= 2 * back && lower >= back;
        let step = |state: &Result<Value, i64>, letter: Letter, _: &mut Meter| {
            Ok(state.and_then(|value| {
                let next = self.append(value, sums[letter as usize]);
                match (next[0] + form.constant).signum() {
                    1 if is_far(next, loss) => Err(1),
                    -1 if is_far(next.map(|it| -it), gain) => Err(-1),
                    _ => Ok(next),
                }
            }))
        };
        Dfa::explore(tracks, Ok([0; 2]), meter, step, |state| {
            test(state.map_or_else(|sign| sign, |[value, _]| (value + form.constant).signum()))
        })
    }

    /// Accepts where a form is a multiple of the modulus, which is above 0.
    pub(super) fn multiple(
        self,
        form: &Linear,
        modulus: i64,
        meter: &mut Meter,
    ) -> Result<Dfa, Limit> {
        if modulus > MAX_FACTOR {
            return Err(Limit::Size);
        }
        let (tracks, sums) = sums(form)?;
        let step = |&value: &Value, letter: Letter, _: &mut Meter| {
            Ok(self.append(value, sums[letter as usize]).map(|it| it.rem_euclid(modulus)))
        };
        Dfa::explore(tracks, [0; 2], meter, step, |[value, _]| {
            (value + form.constant % modulus) % modulus == 0
        })
    }

    /// Accepts one number on a track, in its usual digits.
    pub(super) fn number(self, track: usize, number: u64, meter: &mut Meter) -> Result<Dfa, Limit> {
        let digits = self.word(&[number.into()]);
        let step = |&read: &Option<usize>, digit: Letter, _: &mut Meter| {
            Ok(match read {
                Some(0) if digit == 0 => read,
                _ => read.filter(|&read| digits.get(read) == Some(&digit)).map(|read| read + 1),
            })
        };
        Dfa::explore(vec![track], Some(0), meter, step, |&read| read == Some(digits.len()))
    }

    /// Accepts the usual digits on the first `count` tracks.
    pub(crate) fn usual(self, count: usize, meter: &mut Meter) -> Result<Dfa, Limit> {
        let step = |&last: &Option<Letter>, letter: Letter, _: &mut Meter| {
            Ok(match self {
                Self::Binary => last,
                Self::Zeckendorf => last.filter(|last| last & letter == 0).map(|_| letter),
            })
        };
        Dfa::explore((0..count).collect(), Some(0), meter, step, Option::is_some)
    }
}

/// In binary, accepts where the xor of some tracks is 0. They are in ascending order.
pub(super) fn xor_is_zero(tracks: Vec<usize>, meter: &mut Meter) -> Result<Dfa, Limit> {
    let step = |&holds: &bool, letter: Letter, _: &mut Meter| {
        Ok(holds && letter.count_ones().is_multiple_of(2))
    };
    Dfa::explore(tracks, true, meter, step, |&holds| holds)
}
