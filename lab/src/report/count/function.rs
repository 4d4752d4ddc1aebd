//! A generating function, written so that it pastes into SymPy or Sage.

use std::fmt;

use num_bigint::BigInt;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::count::{GeneratingFunction, Polynomial, Statistic};
use crate::report::text::json::Quoted;
use crate::support::Budget;
use crate::support::words::{MAX_LISTED, joined};

pub struct Function {
    pub function: GeneratingFunction,
    /// Each variable, and what it marks.
    variables: Vec<(String, String)>,
}

impl Function {
    pub fn new(function: GeneratingFunction, statistics: &[Statistic]) -> Self {
        let patterns = statistics
            .iter()
            .filter(|statistic| matches!(statistic, Statistic::Occurrences(_)))
            .count();
        let mut variables = vec![("x".into(), "the sum".into())];
        let mut numbers = 1..;
        variables.extend(statistics.iter().map(|statistic| match statistic {
            Statistic::Parts => ("y".into(), "parts".into()),
            Statistic::Rises => ("r".into(), "rises".into()),
            Statistic::Levels => ("l".into(), "levels".into()),
            Statistic::Drops => ("d".into(), "drops".into()),
            Statistic::Occurrences(pattern) => {
                let number = if patterns > 1 { numbers.next() } else { None };
                (format!("t{}", joined(number, "")), format!("occurrences of {pattern}"))
            }
        }));
        Self { function, variables }
    }

    pub fn variables(&self) -> Vec<&str> {
        self.variables.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The quotient alone.
    pub fn expression(&self) -> String {
        let GeneratingFunction { numerator, denominator } = &self.function;
        let [above, below] =
            [numerator, denominator].map(|polynomial| polynomial.written(&self.variables()));
        match (&*below, above.contains(' ')) {
            ("1", _) => above,
            (_, true) => format!("({above})/({below})"),
            (_, false) => format!("{above}/({below})"),
        }
    }

    /// The linear recurrence of a function in one variable, with its first terms if they are few.
    pub fn recurrence(&self) -> Option<String> {
        let GeneratingFunction { numerator, denominator } = &self.function;
        (self.variables.len() == 1).then(|| {
            let order = numerator
                .degree()
                .map_or(0, |degree| degree + 1)
                .max(denominator.degree().unwrap_or(0));
            let sum = denominator.written_with(true, |powers| vec![format!("a(n-{})", powers[0])]);
            let is_short = (1..=MAX_LISTED).contains(&(order as usize));
            let first = is_short
                .then(|| self.function.expand(u64::from(order) - 1, Budget::default()).ok())
                .flatten();
            let first =
                first.map_or(String::new(), |terms| format!(", after {}", joined(terms, ", ")));
            format!("a(n) = {sum} for n >= {order}{first}")
        })
    }
}

/// The second line is a comment, so that both can be pasted.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = || {
            joined(
                self.variables.iter().map(|(name, meaning)| format!("{name} marks {meaning}")),
                ", ",
            )
        };
        write!(f, "{}\n# {}", self.expression(), self.recurrence().unwrap_or_else(key))
    }
}

impl Serialize for Function {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let count = self.variables.len();
        if count > 1 {
            map.serialize_entry("variables", &self.variables())?;
        }
        map.serialize_entry("numerator", &Terms(&self.function.numerator, count))?;
        map.serialize_entry("denominator", &Terms(&self.function.denominator, count))?;
        map.end()
    }
}

/// A polynomial in so many variables. In one it is all its coefficients, and otherwise its terms.
struct Terms<'a>(&'a Polynomial, usize);

#[derive(Serialize)]
struct Term<'a> {
    coefficient: String,
    powers: &'a [u32],
}

impl Serialize for Terms<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(polynomial, count) = self;
        if count > 1 {
            let terms = polynomial.terms().zip(polynomial.by_degree());
            return serializer.collect_seq(terms.map(|((powers, ..), (_, value))| Term {
                coefficient: value.to_string(),
                powers: &powers[..count],
            }));
        }
        let mut terms = polynomial.by_degree().peekable();
        let zero = BigInt::ZERO;
        let degrees = 0..=polynomial.degree().unwrap_or(0) as usize;
        serializer.collect_seq(degrees.map(|degree| {
            Quoted(terms.next_if(|term| term.0 == degree).map_or(&zero, |term| term.1))
        }))
    }
}

/// The functions of the plays that each player wins.
#[derive(Serialize)]
pub struct ByWinner {
    pub first_wins: Function,
    pub second_wins: Function,
}

impl fmt::Display for ByWinner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "# The first player wins:\n{}\n# The second player wins:\n{}",
            self.first_wins, self.second_wins
        )
    }
}
