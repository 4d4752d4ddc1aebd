//! The strategy of a one-pile game, and advice for one pile.

use std::fmt;

use marbles::{Game, Outcome};
use serde::{Serialize, Serializer};

use super::lesson::Lesson;
use crate::ask::{Advice, AnyMove, Explanation, Solution, Target, WrittenPosition};
use crate::families::pile::{Rules, named, what_is_left};
use crate::report::answers::{Answer, Subject};
use crate::report::text::json::Quoted;
use crate::support::Refusal;
use crate::support::words::list;

fn paragraphs(Explanation { rules, advice, strategy }: &Explanation) -> Vec<String> {
    let strategy = match strategy {
        Ok(strategy) => Some(Lesson::of(strategy).to_string()),
        Err(refusal @ Refusal::Unknown(_)) => {
            Some(format!("The pattern of lost piles is {refusal}."))
        }
        Err(_) => None,
    };
    let advice = advice.iter().flatten().map(|advice| advised(rules, advice));
    [rules.in_words().to_string()].into_iter().chain(strategy).chain(advice).collect()
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&paragraphs(self).join("\n\n"))
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            #[serde(flatten)]
            answer: Option<Answer>,
            explanation: Vec<String>,
            targets: Option<&'a [Target]>,
        }
        let advice = self.advice.iter().flatten().next();
        let answer = advice.map(|Advice { at, solution, .. }| {
            let Solution { outcome, basis, grundy, remoteness, .. } = *solution;
            let moves = solution.moves.iter().copied().map(AnyMove::Take).collect();
            let solution = Solution { outcome, moves, basis, grundy, remoteness };
            Answer {
                subject: Subject::WrittenPosition(WrittenPosition::fresh(at.size.clone())),
                solution,
                lists_takes: true,
            }
        });
        let whole = self.strategy.iter().find(|strategy| strategy.gap.is_none());
        let targets = whole.map(|strategy| &strategy.targets[..]);
        Object { answer, explanation: paragraphs(self), targets }.serialize(serializer)
    }
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object {
            first: Quoted<u64>,
            step: u64,
            last: Option<Quoted<u64>>,
            take: Option<u64>,
            not_take: Option<u64>,
        }
        let Self { first, step, last, take, not_take } = *self;
        Object { first: Quoted(first), step, last: last.map(Quoted), take, not_take }
            .serialize(serializer)
    }
}

fn advised(rules: &Rules, Advice { at, solution, needs_ban }: &Advice) -> String {
    let pile = at;
    let is_stuck = at.legal_takes(rules).next().is_none();
    let is_opening = pile.last.is_none() && at.own.is_none() && at.is_first;
    let takes = list(&solution.moves, "or");
    let verdict = match (is_opening, solution.outcome, is_stuck) {
        (_, Outcome::Win, true) if rules.game() == Some(Game::MatchPicking) => {
            "the last match is gone, and whoever is to move has won"
        }
        (true, Outcome::Win, true) => "go first: you have no legal take, and so you win",
        (true, Outcome::Win, false) => &format!("go first and take {takes}"),
        (true, Outcome::Loss, true) => "go second: the first player has no legal take",
        (true, Outcome::Loss, false) => "go second: every take leaves a pile that you can win",
        (_, Outcome::Win, true) => "you have no legal take, and so you win",
        (_, Outcome::Win, false) => &format!("take {takes}"),
        (_, Outcome::Loss, true) => "you have no legal take, and so you lose",
        (_, Outcome::Loss, false) => {
            "you lose against best play: every take leaves a pile that your opponent can win"
        }
    };
    let after = pile.last.map_or(String::new(), |last| format!(" after a take of {last}"));
    let mut text = format!("With {}{after}, {verdict}.", named(&pile.size, "this pile"));
    for (&take, &needs_ban) in solution.moves.iter().zip(needs_ban) {
        text += &format!("\nTaking {take} leaves {}.", what_is_left(rules, pile, take, needs_ban));
    }
    text
}
