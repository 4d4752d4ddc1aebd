//! Validates a test's input, and judges an output for it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::mistakes::Evidence;
use crate::lookup::Game;
use crate::pile::{Pile, Rules, Solver};
use crate::query::{Escaped, InputError, Limits, Protocol, Respondent, Token};
use crate::report::text::json::Quoted;
use crate::report::text::words::{answer_line, list};
use crate::search::{Budget, Refusal};

/// Python stops a recursion at this depth.
const DEEP: u64 = 1000;

/// An input that keeps the contest's layout.
#[derive(Default)]
pub struct Test {
    pub(super) k: u64,
    pub(super) piles: Vec<u64>,
}

impl Respondent for Test {
    type Pile = u64;
    const MAX_K: u64 = Rules::MAX_TAKE;

    fn begin(&mut self, k: u64) {
        self.k = k;
    }

    fn answer(&mut self, pile: &Token<u64>) {
        self.piles.push(pile.value);
    }
}

/// What was found right.
#[derive(Serialize)]
pub struct Verdict {
    k: u64,
    q: Quoted<usize>,
    output_checked: bool,
}

impl Test {
    pub fn read(input: &[u8], limits: Limits) -> Result<Self, InputError> {
        let mut protocol = Protocol::new(Self::default(), Some(limits));
        protocol.feed(input)?;
        protocol.finish()?;
        Ok(core::mem::take(protocol.respondent_mut()))
    }

    /// The winning takes of each pile.
    pub(super) fn solve(&self, game: Game, budget: Budget) -> Result<Vec<Vec<u64>>, Refusal> {
        let mut solver = Solver::new(Rules::named(game, self.k)?, budget);
        self.piles.iter().map(|&pile| solver.winning_takes(&Pile::fresh(pile))).collect()
    }

    /// The verdict on the input alone.
    pub fn verdict(&self) -> Verdict {
        Verdict { k: self.k, q: Quoted(self.piles.len()), output_checked: false }
    }

    /// Judges an output. A wrong one gives its first fault in words.
    pub fn judge(
        &self,
        game: Game,
        output: &str,
        budget: Budget,
    ) -> Result<Result<Verdict, String>, Refusal> {
        let expected = self.solve(game, budget)?;
        let lines = output.trim_end_matches([' ', '\t', '\r', '\n']).lines();
        let lines = lines.flat_map(|line| line.trim_end_matches([' ', '\t', '\r']).split('\r'));
        // One line too many is enough to tell.
        let lines = Vec::from_iter(
            lines.map(|line| line.trim_end_matches([' ', '\t'])).take(expected.len() + 1),
        );
        let right = |index: usize| expected.get(index).map(|takes| answer_line(takes));
        let is_wrong = |&index: &usize| right(index).as_deref() != lines.get(index).copied();
        let Some(index) = (0..=expected.len()).find(is_wrong) else {
            return Ok(Ok(Verdict { output_checked: true, ..self.verdict() }));
        };

        let found = lines.get(index).map(|line| format!("'{}'", Escaped(line.as_bytes())));
        let found = found.unwrap_or("the end of the output".into());
        let mut fault = match self.piles.get(index).zip(right(index)) {
            Some((pile, right)) => format!(
                "line {}: for the pile {pile}, expected '{right}' but found {found}",
                index + 1
            ),
            None => format!("line {}: expected the end of the output but found {found}", index + 1),
        };
        let Self { k, ref piles } = *self;
        let mistakes = Evidence { game, k, piles, expected: &expected, lines: &lines }.mistakes();
        if !mistakes.is_empty() {
            fault += &format!("; the whole output is what comes of {}", list(&mistakes, "or of"));
        } else if index == lines.len() && piles[index..].iter().any(|&pile| pile >= DEEP) {
            fault += "; the program may have crashed, as a recursion thousands deep does";
        }
        Ok(Err(fault))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let output = if self.output_checked { " The output is right." } else { "" };
        write!(f, "The input is valid, with k = {} and q = {}.{output}", self.k, self.q)
    }
}
