//! The lost positions of the solved games of Circular Nim, as claims.
//!
//! A **reading** lists the stacks as a, b, c, ... from any start and in either direction. A position
//! is lost exactly when some reading meets the shared conditions and those of one of the cases.
//! The conditions are linear, so that a winning move can be built from them too. For that, a `min`
//! or `max` in a paper's formula is split into one case for each argument.

use std::sync::OnceLock;

use crate::expression::{Expr, Operator, unfolded};
use crate::families::stacks::{LETTERS, parse_claim};

/// The most stacks in a game that has a formula of its own.
pub(super) const MAX_PLACES: usize = 8;

struct Written {
    /// The number of stacks, and the window.
    game: (usize, usize),
    shared: &'static str,
    /// There may be none.
    cases: &'static [&'static str],
    /// The family of each case, where the paper sorts the lost positions into families.
    families: &'static [u8],
}

const fn plain(game: (usize, usize), shared: &'static str) -> Written {
    Written { game, shared, cases: &[], families: &[] }
}

const WRITTEN: [Written; 9] = [
    plain((4, 2), "a == c and b == d"),
    plain((5, 2), "b <= a and c <= a and d <= a and b == e and a + b == c + d"),
    plain((5, 3), "a == 0 and b == e == c + d"),
    plain((6, 3), "a + b == d + e and b + c == e + f"),
    plain(
        (6, 4),
        "a <= min(b, c, d, e, f) and a + b == d + e and b + c == e + f and a ^ c ^ e == 0",
    ),
    Written {
        cases: &[
            "b + c + d == e + f + g and b <= g and a + b == e + f and f <= d",
            "b + c + d == e + f + g and b <= g and a + b == d + e and d <= f",
        ],
        ..plain((7, 3), "a <= min(b, c, d, e, f, g)")
    },
    Written {
        cases: &[
            "a == 0 and b == 0 and c == g == d + e + f and 0 < c",
            "a == b == c == d == e == f == g",
            "a == b and c == g and d == f and a + c == d + e and 0 < a and a < e",
            "a == f and b + c == d + e and d + e == g + a and a < min(b, e, c)",
            "a == f and b + c == d + e and d + e == g + a and a < min(b, e, d)",
        ],
        families: &[1, 2, 3, 4, 4],
        ..plain((7, 4), "a <= min(b, c, d, e, f, g)")
    },
    Written {
        cases: &[
            "a + b <= d + e and f + g == a + b and a + a + b + h == c + d + d + e",
            "a + h <= c + d and b + c + d == f + g + h and d + e == a + b and b <= h",
            "a + h <= c + d and b + c + d == f + g + h and d + e == a + h and h <= b",
        ],
        // Here a is the least of one set of alternate places, and d the least of the other.
        ..plain((8, 3), "a <= min(c, e, g) and d <= min(b, f, h) and a + b <= c + d")
    },
    Written {
        cases: &["e == b and b <= c + g", "e == c + g and e <= b"],
        ..plain((8, 6), "a == 0 and b == h == c + d == f + g")
    },
];

/// Each condition is one comparison.
pub(super) struct Formula {
    written: &'static Written,
    pub(super) shared: Vec<Expr>,
    pub(super) cases: Vec<Vec<Expr>>,
}

impl Formula {
    /// The formula of CN(`count`, `window`).
    pub(super) fn of(count: usize, window: usize) -> Option<&'static Self> {
        static PARSED: [OnceLock<Formula>; WRITTEN.len()] =
            [const { OnceLock::new() }; WRITTEN.len()];
        let index = WRITTEN.iter().position(|it| it.game == (count, window))?;
        let conditions = |text: &str| {
            let claim = unfolded(&parse_claim(count, text).expect("it is a claim").expr);
            claim.run_of(Operator::And).into_iter().cloned().collect()
        };
        Some(PARSED[index].get_or_init(|| {
            let written = &WRITTEN[index];
            let mut cases = Vec::from_iter(written.cases.iter().copied().map(conditions));
            cases.resize(cases.len().max(1), Vec::new());
            Self { written, shared: conditions(written.shared), cases }
        }))
    }

    pub(super) fn claim(&self) -> String {
        match self.written {
            Written { shared, cases: [], .. } => (*shared).into(),
            Written { shared, cases, .. } => format!("{shared} and ({})", cases.join(" or ")),
        }
    }

    /// The same as it would stand in print.
    pub(super) fn text(&self) -> String {
        let Written { game: (count, _), shared, cases, families } = self.written;
        let in_print =
            |claim: &str| claim.replace("==", "=").replace('^', "xor").replace(" and ", ", ");
        let mut text = format!(
            "Call the stacks a to {}, from any start and in either direction.\n\
             Lost exactly when some such reading has\n  {}{}",
            LETTERS[count - 1],
            in_print(shared),
            if cases.is_empty() { "" } else { "\nand one of" }
        );
        for (index, case) in cases.iter().enumerate() {
            let family =
                families.get(index).map_or(String::new(), |family| format!("family {family}: "));
            text += &format!("\n  {family}{}", in_print(case));
        }
        text
    }

    pub(super) fn family_of(&self, stacks: &[u64]) -> Option<u8> {
        let families = self.written.families;
        families.first().and_then(|_| self.case_met_by(stacks)).map(|case| families[case])
    }

    /// A case that some reading of the stacks meets.
    pub(super) fn case_met_by(&self, stacks: &[u64]) -> Option<usize> {
        self.try_readings(stacks.iter().map(|&stack| stack.into()), Some)
    }

    pub(super) fn readings_met_by(&self, stacks: &[i128]) -> u64 {
        let mut count = 0;
        self.try_readings::<()>(stacks.iter().copied(), |_| {
            count += 1;
            None
        });
        count
    }

    /// Gives `visit` a case for each reading that meets one, until it returns something.
    fn try_readings<T>(
        &self,
        stacks: impl Iterator<Item = i128> + Clone,
        mut visit: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        // Going round twice makes every reading in one direction a slice.
        let mut ring = [0; 2 * MAX_PLACES];
        ring.iter_mut().zip(stacks.cycle()).for_each(|(to, stack)| *to = stack);
        (0..2).find_map(|_| {
            ring.reverse();
            ring.windows(MAX_PLACES).take(self.written.game.0).find_map(|reading| {
                let all_hold = |conditions: &[Expr]| conditions.iter().all(|it| holds(it, reading));
                visit(
                    all_hold(&self.shared)
                        .then(|| self.cases.iter().position(|case| all_hold(case)))??,
                )
            })
        })
    }
}

#[inline]
pub(super) fn holds(condition: &Expr, reading: &[i128]) -> bool {
    condition.value(reading).is_ok_and(|truth| truth != 0)
}
