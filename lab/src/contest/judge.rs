//! Validates a test's input, and judges an output for it.

use std::fmt;

use marbles::Game;
use marbles::query::{Escaped, InputError, Limits, Protocol, Respondent, Token};
use serde::Serialize;

use super::evidence::Evidence;
use super::mistakes::DEEP;
use crate::families::pile::{Pile, Rules, Solver};
use crate::report::text::json::Quoted;
use crate::support::words::{answer_line, joined, list};
use crate::support::{Budget, Refusal};

/// What counts in an output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    /// Each line, apart from the blanks at its end.
    Lines,
    /// The tokens of each line that has any.
    Tokens,
}

impl Comparison {
    fn reduce(self, line: &str) -> Option<String> {
        match self {
            Self::Lines => Some(line.trim_end_matches([' ', '\t']).into()),
            Self::Tokens => {
                Some(joined(line.split_ascii_whitespace(), " ")).filter(|it| !it.is_empty())
            }
        }
    }
}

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
    /// Takes the input in pieces, since all of it may be several times as large as its piles.
    pub fn read(input: impl Iterator<Item = Vec<u8>>, limits: Limits) -> Result<Self, InputError> {
        let mut protocol = Protocol::new(Self::default(), Some(limits));
        for piece in input {
            protocol.feed(&piece)?;
        }
        protocol.finish()?;
        Ok(std::mem::take(protocol.respondent_mut()))
    }

    pub(super) fn solver(
        &self,
        game: Game,
        budget: Budget,
    ) -> Result<impl FnMut(u64) -> Result<Vec<u64>, Refusal> + use<>, Refusal> {
        let mut solver = Solver::new(Rules::named(game, self.k)?, budget);
        Ok(move |pile| solver.winning_takes(&Pile::fresh(pile)))
    }

    /// The verdict on the input alone.
    pub fn verdict(&self) -> Verdict {
        Verdict { k: self.k, q: Quoted(self.piles.len()), output_checked: false }
    }

    /// Judges an output, and holds only one of its lines at a time. A wrong one gives its first fault.
    pub fn judge(
        &self,
        game: Game,
        output: impl Iterator<Item = String>,
        comparison: Comparison,
        budget: Budget,
    ) -> Result<Result<Verdict, String>, Refusal> {
        let mut solve = self.solver(game, budget)?;
        let mut at = 0;
        let mut output = (1_u64..)
            .zip(output)
            .filter_map(|(at, line)| Some((at, comparison.reduce(&line)?)))
            .fuse();
        let shown = |line: &str| format!("'{}'", Escaped(line.as_bytes()));
        for (index, &pile) in self.piles.iter().enumerate() {
            let right = answer_line(&solve(pile)?);
            let (number, line) = output.next().unzip();
            at = number.unwrap_or(at + 1);
            if line.as_ref() == Some(&right) {
                continue;
            }
            let found = line.as_deref().map_or("the end of the output".into(), shown);
            let fault =
                format!("line {at}: for the pile {pile}, expected '{right}' but found {found}");
            let has_crashed =
                line.is_none() && self.piles[index..].iter().any(|&pile| pile >= DEEP);
            let mut evidence = Evidence::new(game, self.k);
            let mut rest = line.into_iter().chain(output.map(|(_, line)| line));
            for (at, &pile) in self.piles.iter().enumerate() {
                let right = solve(pile)?;
                let line =
                    if at < index { answer_line(&right) } else { rest.next().unwrap_or_default() };
                if !evidence.weigh(pile, &right, &line) {
                    break;
                }
            }
            return Ok(Err(match evidence.mistakes() {
                mistakes if !mistakes.is_empty() && rest.all(|line| line.is_empty()) => {
                    format!(
                        "{fault}; the whole output is what comes of {}",
                        list(&mistakes, "or of")
                    )
                }
                _ if has_crashed => {
                    fault + "; the program may have crashed, as a recursion thousands deep does"
                }
                _ => fault,
            }));
        }
        Ok(match output.find(|(_, line)| !line.is_empty()) {
            Some((at, line)) => {
                Err(format!("line {at}: expected the end of the output but found {}", shown(&line)))
            }
            None => Ok(Verdict { output_checked: true, ..self.verdict() }),
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let output = if self.output_checked { " The output is right." } else { "" };
        write!(f, "The input is valid, with k = {} and q = {}.{output}", self.k, self.q)
    }
}
