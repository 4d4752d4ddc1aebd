//! The strategy of a one-pile game in words, and advice for one pile.

mod advice;
mod bans;
mod rule;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

pub(super) use advice::what_is_left;
pub(crate) use rule::Strategy;
use serde::Serialize;

use super::PileAnswer;
use crate::ask::Question;
use crate::games::Player;
use crate::pile::{Pile, Solver};
use crate::search::Refusal;

type Text = Result<String, Refusal>;

#[derive(Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    answer: Option<PileAnswer>,
    /// The paragraphs.
    explanation: Vec<String>,
    /// Why the strategy is not known in full, if it is not.
    #[serde(skip)]
    pub strategy: Result<(), Refusal>,
    /// Why the pile is not solved, if one was given and it is not.
    #[serde(skip)]
    pub pile: Result<(), Refusal>,
}

impl Explanation {
    /// The rule and its reason come first, then the advice, and the lists of exceptions last.
    pub fn of(solver: &mut Solver, pile: Option<&Pile>) -> Self {
        let explanation = vec![solver.rules().in_words().to_string()];
        let mut this = Self { answer: None, explanation, strategy: Ok(()), pile: Ok(()) };
        let mut advised = None;
        if let Some(pile) = pile {
            this.pile = Question::default().put(solver, pile, Player::Left).and_then(|solution| {
                advised = Some(advice::advice(solver, pile, solution.outcome, &solution.moves)?);
                this.answer = Some(PileAnswer::new(pile.size.clone().into(), solution));
                Ok(())
            });
            // The pile is the question, and the strategy should not cost far more.
            solver.spend_little();
        }
        let rule = Strategy::of(solver);
        let exceptions = rule.as_ref().ok().and_then(|rule| rule.exceptions.clone());
        this.add(Strategy::SUBJECT, rule.map(|rule| format!("{}\n{}", rule.aim, rule.reason)));
        this.explanation.extend(advised.into_iter().chain(exceptions));
        if solver.rules().is_no_repeat() {
            this.add("The pattern of the ban", bans::bans(solver));
        }
        this
    }

    fn add(&mut self, subject: &str, paragraph: Text) {
        self.explanation.push(paragraph.unwrap_or_else(|refusal| {
            let text = format!("{subject} is {refusal}.");
            self.strategy = Err(refusal);
            text
        }));
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation.join("\n\n"))
    }
}
