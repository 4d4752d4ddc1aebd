//! A game on stacks in a pupil's words.

use super::moves::Stated;
use super::named::Name;
use super::{StackRules, Symmetry, parse_claim};
use crate::engine::Basis;
use crate::expression::{Expr, Operator};
use crate::support::words::{capital, joined};

/// The terms in the proven rules that a pupil may not know.
const GLOSSARY: [(&str, &str); 6] = [
    ("xor", "To find the xor of some numbers, add them in binary with no carrying."),
    ("parit", "The parity of a number is whether it is even or odd."),
    ("eeeee", "Here e is even, and o is odd."),
    ("golden ratio", "The golden ratio is about 1.618034."),
    (
        "Cut each",
        "The cut is only in your head. The longest game has the most moves that could still be made.",
    ),
    ("the sum of all mod", "A number mod another is the remainder when you divide by that."),
];

impl StackRules {
    /// A title, and the moves.
    pub(super) fn in_a_pupils_words(&self) -> [String; 2] {
        let (title, rule) = match &self.name {
            Some(Name::Circular(game)) if game.window == 1 => {
                ("Nim", "Take as many marbles as you like from one stack.".into())
            }
            Some(Name::Circular(game)) => (
                "Circular Nim",
                format!(
                    "Choose {} stacks that stand side by side, and take as many marbles as you like from them.",
                    game.window
                ),
            ),
            Some(Name::Slow(game)) => (
                "Slow Nim",
                format!("Choose {:#} of the rows, and take one marble from each.", game.sizes),
            ),
            Some(Name::Building(game)) => (
                "Building Nim",
                format!(
                    "Add one marble to any row, until there are {} in all. From then on, take as many as you like from one row.",
                    game.tokens
                ),
            ),
            Some(Name::Wythoff) | None => ("Taking Marbles", self.stated_in_a_pupils_words()),
        };
        [title.into(), rule]
    }

    /// Whether those words call the rows by letters.
    pub(crate) fn names_rows(&self) -> bool {
        self.name.is_none()
    }

    /// The proven rule for so many stacks, a paragraph to an item.
    pub(crate) fn lesson(&self, count: usize) -> Option<Vec<String>> {
        // Building Nim's formula holds only for the empty start.
        let statement = self
            .statement_of_formula(count)
            .filter(|it| it.basis == Basis::Formula && self.tokens().is_none())?;
        let Some(claim) = statement.claim.filter(|_| statement.text.contains('=')) else {
            let noun = if self.symmetry == Symmetry::Circle && count > 2 { "stack" } else { "row" };
            let text = statement.text.replace("stack", noun);
            let terms = GLOSSARY.iter().filter(|(term, _)| text.contains(term));
            return Some(text.lines().chain(terms.map(|it| it.1)).map(String::from).collect());
        };
        // A rule in symbols is put into words from its claim.
        let claim = parse_claim(count, &claim).ok()?.expr;
        let ordinal = |place| match place {
            1..=3 => format!("the {place}{}", ["st", "nd", "rd"][place - 1]),
            _ => format!("the {place}th"),
        };
        let names = Vec::from_iter((1..=count).map(ordinal).chain(["the total".into()]));
        let names = &Vec::from_iter(names.iter().map(String::as_str));
        let mut lesson = vec![match self.symmetry {
            Symmetry::Circle => {
                "Count the stacks round the circle. Try every start, and both ways round.".into()
            }
            _ => "Count the rows from the smallest up.".to_string(),
        }];
        for (index, case) in claim.run_of(Operator::Or).into_iter().enumerate() {
            let lead = if index == 0 { "A position is lost" } else { "It is also lost" };
            lesson.push(format!("{lead} if {}.", case.clause(names)));
        }
        lesson.push("Every other position is won.".into());
        Some(lesson)
    }

    fn stated_in_a_pupils_words(&self) -> String {
        let moves = || self.stated.iter().map(|mv| mv.expressions());
        let mut text = capital(&joined(moves().map(Stated::in_a_pupils_words), "; or ")) + ".";
        if moves().any(|mv| mv.names.len() > mv.heights.len()) {
            text += " A small letter is a whole number that you choose.";
        }
        if moves().any(Stated::reads_a_changed_row) {
            text += " A capital letter stands for the size of its row before the move.";
        }
        text += match self.symmetry {
            Symmetry::None => "",
            Symmetry::Circle => " You may begin the letters at any stack, and go round either way.",
            Symmetry::AnyOrder => " You may let the letters stand for any rows.",
        };
        let letters = super::LETTERS.map(str::to_uppercase);
        let domain =
            self.domain.iter().map(|it| it.expr.clause(&letters.each_ref().map(String::as_str)));
        text + &String::from_iter(domain.map(|it| format!(" It must stay true that {it}.")))
    }
}

impl Stated {
    /// If so, a pupil must know that the old size is meant.
    fn reads_a_changed_row(&self) -> bool {
        let slots = 0..self.heights.len();
        let is_changed =
            |&name: &usize| slots.contains(&name) && self.heights[name] != Expr::Name(name);
        let amounts = self.heights.iter().enumerate().flat_map(|(slot, height)| {
            height.names().into_iter().filter(move |&name| name != slot)
        });
        amounts.chain(self.conditions.iter().flat_map(Expr::names)).any(|name| is_changed(&name))
    }

    fn in_a_pupils_words(&self) -> String {
        let slots = self.heights.len();
        let name = |(at, name): (usize, &&str)| {
            if at < slots { name.to_uppercase() } else { name.to_string() }
        };
        let names = Vec::from_iter(self.names.iter().enumerate().map(name));
        let names = &Vec::from_iter(names.iter().map(String::as_str));
        let change = |(slot, height): (usize, &Expr)| match (height, height.operands()) {
            (Expr::Name(own), _) if *own == slot => None,
            (Expr::Binary(Operator::Minus, _), [Expr::Name(own), amount]) if *own == slot => {
                Some(format!("take {} from {}", amount.noun(names), names[slot]))
            }
            (Expr::Binary(Operator::Plus, _), [Expr::Name(own), amount]) if *own == slot => {
                Some(format!("add {} to {}", amount.noun(names), names[slot]))
            }
            _ => Some(format!("change {} to {}", names[slot], height.noun(names))),
        };
        let conditions = self.conditions.iter().map(|it| format!(", if {}", it.clause(names)));
        joined(self.heights.iter().enumerate().filter_map(change), " and ")
            + &String::from_iter(conditions)
    }
}
