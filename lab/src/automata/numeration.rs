//! The ways to write a number in digits 0 and 1.

use std::fmt;
use std::iter::successors;

use num_bigint::BigUint;

use super::Letter;
use crate::support::Natural;

/// What the digits 0 and 1 of an automaton stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Numeration {
    /// The powers 1, 2, 4, 8, ...
    Binary,
    /// The Fibonacci numbers 1, 2, 3, 5, ..., of which no two neighbours are used.
    Zeckendorf,
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["binary", "zeckendorf"][*self as usize])
    }
}

impl Numeration {
    pub(crate) const ALL: [Self; 2] = [Self::Binary, Self::Zeckendorf];

    /// What each place is worth, from the lowest up, as far as 64 bits hold them.
    pub(crate) fn weights(self) -> Vec<u64> {
        let next = |&(below, weight): &(u64, u64)| {
            Some((weight, weight.checked_add(if self == Self::Binary { weight } else { below })?))
        };
        successors(Some((1, 1)), next).map(|(_, weight)| weight).collect()
    }

    /// About the steps to write or read a number of so many bits.
    pub(crate) fn cost(self, bits: u64) -> u64 {
        if self == Self::Binary { 4 * bits } else { bits.saturating_mul(16 + bits / 64) }
    }

    /// The digits of a number, from the lowest up.
    fn digits(self, number: &BigUint) -> Vec<bool> {
        if self == Self::Binary {
            return (0..number.bits()).map(|place| number.bit(place)).collect();
        }
        let [mut below, mut weight] = [1_u8; 2].map(BigUint::from);
        let mut digits = Vec::new();
        while weight <= *number {
            below += &weight;
            std::mem::swap(&mut below, &mut weight);
            digits.push(false);
        }
        let mut rest = number.clone();
        for digit in digits.iter_mut().rev() {
            weight -= &below;
            std::mem::swap(&mut below, &mut weight);
            *digit = weight <= rest;
            if *digit {
                rest -= &weight;
            }
        }
        digits
    }

    /// The numbers side by side, with so many zeros in front that their total would fit.
    pub(crate) fn word(self, numbers: &[Natural]) -> Vec<Letter> {
        let total: BigUint = numbers.iter().map(|number| &number.0).sum();
        let mut word = vec![0; self.digits(&total).len()];
        for (track, number) in numbers.iter().enumerate() {
            for (letter, digit) in word.iter_mut().rev().zip(self.digits(&number.0)) {
                *letter |= Letter::from(digit) << track;
            }
        }
        word
    }

    /// The numbers on the first `count` tracks of a word.
    pub(crate) fn numbers(self, word: &[Letter], count: usize) -> Vec<Natural> {
        let number = |track: usize| {
            let digits = word.iter().map(|letter| (letter >> track & 1) as u8);
            if self == Self::Binary {
                return BigUint::from_radix_be(&Vec::from_iter(digits), 2).unwrap_or_default();
            }
            // The second is the value of the same digits, one place further down.
            let append =
                |(value, lower): (BigUint, BigUint), digit| (lower + &value + digit, value + digit);
            digits.fold(Default::default(), append).0
        };
        (0..count).map(number).map(Natural).collect()
    }
}
