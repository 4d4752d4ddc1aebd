//! Writes out the formulas that the solver uses.

use super::Circular;
use super::formulas::Condition::{self, AtMost, Below, Equal, XorIsZero};
use super::formulas::{Formula, Sum};
use super::game::LostWhen;
use crate::engine::Basis;
use crate::families::stacks::Statement;
use crate::families::stacks::game::LETTERS;
use crate::support::words::joined;

/// The signs for equality, for xor and between conditions.
type Signs = [&'static str; 3];
const IN_PRINT: Signs = [" = ", " xor ", ", "];
const IN_CLAIMS: Signs = [" == ", " ^ ", " and "];

pub(super) fn statement(game: Circular, count: usize) -> Option<Statement> {
    let text = match game.rule(count)? {
        LostWhen::Nim => "Lost exactly when the xor of the stacks is 0.".into(),
        LostWhen::AllEmpty => "Lost exactly when all stacks are empty.".into(),
        LostWhen::AllEqual => "Lost exactly when all stacks are equal.".into(),
        LostWhen::Readings(formula) => readings(&formula, count),
    };
    let source = match (count, game.window) {
        (_, 1) => "Bouton, 1901",
        (7, 4) => "arXiv 2103.09920",
        (7 | 8, 3) => {
            "computed data, proven by 'prove'; Kadam, Dufour and Heubach, arXiv 2604.02587, solve this case"
        }
        _ => "Dufour and Heubach, arXiv 1211.0091",
    };
    Some(Statement { text, basis: Basis::Formula, source, claim: claim(game, count) })
}

fn claim(game: Circular, count: usize) -> Option<String> {
    let letters = LETTERS.get(..count)?;
    Some(match game.rule(count)? {
        LostWhen::Nim => letters.join(" ^ ") + " == 0",
        LostWhen::AllEmpty => "total == 0".into(),
        LostWhen::AllEqual => letters.join(" == "),
        LostWhen::Readings(Formula { shared, cases: [case], .. }) => {
            all_of(&[shared, *case].concat(), IN_CLAIMS)
        }
        LostWhen::Readings(Formula { shared, cases, .. }) => {
            let cases = joined(cases.iter().map(|case| all_of(case, IN_CLAIMS)), " or ");
            format!("{} and ({cases})", all_of(shared, IN_CLAIMS))
        }
    })
}

fn readings(Formula { shared, cases, families }: &Formula, count: usize) -> String {
    let mut text = format!(
        "Call the stacks a to {}, from any start and in either direction.\n\
         Lost exactly when some such reading has",
        LETTERS[count - 1]
    );
    if let [case] = cases {
        return text + "\n  " + &all_of(&[*shared, *case].concat(), IN_PRINT);
    }
    text += &format!("\n  {}\nand one of", all_of(shared, IN_PRINT));
    for (index, case) in cases.iter().enumerate() {
        let family =
            families.get(index).map_or(String::new(), |family| format!("family {family}: "));
        text += &format!("\n  {family}{}", all_of(case, IN_PRINT));
    }
    text
}

/// Conditions that follow each other and share a side are written as one.
fn all_of(conditions: &[Condition], [equals, xor, and]: Signs) -> String {
    let goes_with = |first: &Condition, next: &Condition| match (first, next) {
        (Equal(a, _), Equal(b, _)) | (AtMost(a, _), AtMost(b, _)) | (Below(a, _), Below(b, _)) => {
            a == b
        }
        _ => false,
    };
    let written = |group: &[Condition]| {
        let rights = Vec::from_iter(group.iter().map(|condition| match *condition {
            Equal(_, right) | AtMost(_, right) | Below(_, right) => sum(right, " + "),
            XorIsZero(letters) => sum(letters, xor),
        }));
        let least = if let [only] = &rights[..] {
            only.clone()
        } else {
            format!("min({})", rights.join(", "))
        };
        match group[0] {
            Equal(left, _) => sum(left, " + ") + equals + &rights.join(equals),
            AtMost(left, _) => format!("{} <= {least}", sum(left, " + ")),
            Below(left, _) => format!("{} < {least}", sum(left, " + ")),
            XorIsZero(_) => least + equals + "0",
        }
    };
    Vec::from_iter(conditions.chunk_by(goes_with).map(written)).join(and)
}

fn sum(letters: Sum, sign: &str) -> String {
    if letters.is_empty() {
        "0".into()
    } else {
        joined(letters.iter().map(|&at| LETTERS[at]), sign)
    }
}
