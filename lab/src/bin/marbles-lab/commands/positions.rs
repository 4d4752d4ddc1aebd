//! `outcome`, `moves`, `grundy`, `remoteness` and `genus`: one line for each position.

use clap::Args;
use marbles_lab::Budget;
use marbles_lab::ask::{self, AnyGame, History, Question, Subject, WrittenPosition};
use marbles_lab::report::answers::{Answer, OutcomeOf, Term, partial_in_words};
use marbles_lab::report::values::GenusOf;
use marbles_lab::solve::Sequence;
use serde_json::json;

use crate::args::{Before, Game};
use crate::batch::{Batch, KEEP_GOING};
use crate::exit::Result;
use crate::output::{Output, note};
use crate::positions::for_each_position;

#[derive(Args)]
pub struct Positions {
    #[command(flatten)]
    game: Game,
    /// A pile of any size, stacks such as 3,5,4, or a board such as path:9 [default: read from stdin]
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    before: Before,
    #[arg(long, help = KEEP_GOING)]
    keep_going: bool,
}

/// What is asked of each position.
#[derive(Clone, Copy)]
pub enum Asked {
    Term(Sequence),
    Genus,
}

impl Positions {
    pub fn run(self, asked: Asked, budget: Budget, out: &mut Output) -> Result {
        let mut game = self.game.with(budget)?;
        let about = game.about().clone();
        let (history, player) = self.before.turn(&*game)?;
        // These are refused before anyone types a position.
        match asked {
            Asked::Term(Sequence::Grundy) => about.require_grundy_values()?,
            Asked::Genus => about.require_genus()?,
            _ => {}
        }
        let typed = if self.positions == ["-"] { &[] } else { &self.positions[..] };
        let typed = ask::positions(&*game, typed, false)?;
        let mut batch = Batch::new(self.keep_going);
        let mut is_partial_noted = false;
        let mut solve = |subject: &Subject, out: &mut Output| {
            let at = |game: &mut dyn AnyGame| {
                let given = match subject {
                    Subject::Pile(digits) => {
                        let size = match asked {
                            Asked::Term(sequence) => game.equivalent_pile(digits, sequence)?,
                            Asked::Genus => digits.as_str().parse()?,
                        };
                        WrittenPosition::Pile(size, history)
                    }
                    Subject::WrittenPosition(WrittenPosition::Pile(size, History { last, .. })) => {
                        WrittenPosition::Pile(
                            size.clone(),
                            History { last: last.or(history.last), ..history },
                        )
                    }
                    Subject::WrittenPosition(given) => given.clone(),
                };
                game.position(&given)
            };
            let Asked::Term(sequence) = asked else {
                let genus = game.ask(|game| at(game).and_then(|at| game.genus(&at)))?;
                return out.answer(&GenusOf(subject.clone(), genus));
            };
            if sequence == Sequence::Outcome {
                let (outcome, basis) =
                    game.ask(|game| at(game).and_then(|at| game.outcome(&at, player)))?;
                return out.answer(&OutcomeOf { subject: subject.clone(), outcome, basis });
            }
            if sequence != Sequence::Moves {
                let term =
                    game.ask(|game| at(game).and_then(|at| game.term(&at, player, sequence)))?;
                return out.answer(&Term(subject.clone(), sequence, term));
            }
            let solution = game
                .ask(|game| at(game).and_then(|at| game.solve(&at, player, Question::default())))?;
            let answer =
                Answer { subject: subject.clone(), solution, lists_takes: about.lists_takes };
            if answer.is_partial() && !std::mem::replace(&mut is_partial_noted, true) {
                note(Some(partial_in_words()));
            }
            out.answer(&answer)
        };
        let mut answer = |subject: Subject, out: &mut Output| {
            let result = solve(&subject, out).map_err(|exit| exit.at(subject.in_words()));
            batch.settle(result, out, || json!(subject))
        };
        if typed.is_empty() {
            for_each_position(about.played_on, out, |subject, _, out| answer(subject, out))?;
        }
        typed.into_iter().try_for_each(|given| answer(Subject::WrittenPosition(given), out))?;
        batch.finish()
    }
}
