//! Random expressions, each with its text and with the value that Python gives it. They share no code
//! with the crate.

use std::fmt;

use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone)]
pub enum Expression {
    Number(i64),
    /// A name, and its place among the values.
    Name(&'static str, usize),
    Unary(&'static str, Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    /// Such as `a < b <= c`.
    Chain([&'static str; 2], Box<[Self; 3]>),
}

const COMPARISONS: [&str; 6] = ["<", "<=", "==", "!=", ">", ">="];

/// No divisor is 0, so every one has a value.
pub fn expressions(names: &'static [&'static str]) -> impl Strategy<Value = Expression> {
    let leaf = prop_oneof![
        1 => (-3..8_i64).prop_map(Expression::Number),
        2 => (0..names.len()).prop_map(|place| Expression::Name(names[place], place)),
    ];
    leaf.prop_recursive(3, 12, 2, |inner| {
        let binary = |(sign, a, b)| Expression::Binary(sign, Box::new([a, b]));
        let signs = [&COMPARISONS[..], &["+", "-", "*", "^", "and", "or", "min", "max"]].concat();
        let unary = select(&["-", "not", "abs", "in odd", "in squares", "not in {1, 4}"][..]);
        let divisor = select(&[-3, -2, 2, 3, 5][..]).prop_map(Expression::Number);
        let comparison = || select(&COMPARISONS[..]);
        prop_oneof![
            6 => (select(signs), inner.clone(), inner.clone()).prop_map(binary),
            2 => (select(&["//", "%"][..]), inner.clone(), divisor).prop_map(binary),
            2 => (unary, inner.clone()).prop_map(|(sign, a)| Expression::Unary(sign, a.into())),
            1 => ([comparison(), comparison()], [inner.clone(), inner.clone(), inner])
                .prop_map(|(signs, parts)| Expression::Chain(signs, parts.into())),
        ]
    })
}

fn apply(sign: &str, a: i64, b: i64) -> i64 {
    let quotient = || (a as f64 / b as f64).floor() as i64;
    match sign {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "^" => a ^ b,
        "//" => quotient(),
        "%" => a - b * quotient(),
        "and" => [b, a][usize::from(a == 0)],
        "or" => [a, b][usize::from(a == 0)],
        "min" => a.min(b),
        "max" => a.max(b),
        _ => {
            let truths = [a < b, a <= b, a == b, a != b, a > b, a >= b];
            truths[COMPARISONS.iter().position(|it| *it == sign).unwrap()].into()
        }
    }
}

impl Expression {
    pub fn value(&self, values: &[u64]) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(_, place) => values[*place] as i64,
            Self::Unary(sign, a) => match (*sign, a.value(values)) {
                ("-", a) => -a,
                ("not", a) => (a == 0).into(),
                ("abs", a) => a.abs(),
                ("in odd", a) => a.rem_euclid(2),
                ("in squares", a) => (a >= 0 && a.isqrt().pow(2) == a).into(),
                (_, a) => (a != 1 && a != 4).into(),
            },
            Self::Binary(sign, parts) => {
                apply(sign, parts[0].value(values), parts[1].value(values))
            }
            Self::Chain([first, second], parts) => {
                let [a, b, c] = parts.each_ref().map(|part| part.value(values));
                apply(first, a, b) & apply(second, b, c)
            }
        }
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name, _) => f.write_str(name),
            Self::Unary(sign, a) if sign.contains("in ") => write!(f, "({a:?} {sign})"),
            Self::Unary(sign, a) => write!(f, "({sign}({a:?}))"),
            Self::Binary(sign @ ("min" | "max"), it) => {
                write!(f, "{sign}({:?}, {:?})", it[0], it[1])
            }
            Self::Binary(sign, it) => write!(f, "({:?} {sign} {:?})", it[0], it[1]),
            Self::Chain([a, b], it) => write!(f, "({:?} {a} {:?} {b} {:?})", it[0], it[1], it[2]),
        }
    }
}
