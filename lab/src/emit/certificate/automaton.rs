//! A Python program that checks an automaton against the moves of its game.

use std::fmt::Display;

use crate::automata::Numeration;
use crate::emit::filled;
use crate::expression::{Expr, Operator};
use crate::families::stacks::moves::Move;
use crate::families::stacks::{Automaton, LETTERS, Symmetry};
use crate::support::words::joined;

fn python(truth: bool) -> &'static str {
    if truth { "True" } else { "False" }
}

/// The new height of each stack that it changes, and its condition.
fn written(mv: &Move) -> String {
    let stated = mv.expressions();
    let change = |slot: usize| {
        format!("\"{}\": \"{}\"", stated.names[slot], stated.heights[slot].text(&stated.names))
    };
    let condition =
        Expr::joined(Operator::And, stated.conditions.iter().cloned()).text(&stated.names);
    format!("    ({{{}}}, \"{condition}\"),  # {mv}\n", joined(stated.changed().map(change), ", "))
}

/// A program that needs only Python 3.9, and exits with 0 only if the automaton accepts the lost positions.
/// It shares no code with the lab's own check.
pub fn automaton_certificate(automaton: &Automaton) -> String {
    let Automaton { rules, lost, order, .. } = automaton;
    let row = |state| {
        format!("    [{}],\n", joined((0..lost.letters()).map(|it| lost.next(state, it)), ", "))
    };
    let symmetry = match rules.symmetry {
        Symmetry::None => "none",
        symmetry => &symmetry.setting()[1..],
    };
    let fields: [(&str, &dyn Display); 11] = [
        ("stacks", &LETTERS[..automaton.stacks()].concat()),
        ("symmetry", &symmetry),
        ("misere", &python(rules.is_misere())),
        ("zeckendorf", &python(automaton.numeration() == Numeration::Zeckendorf)),
        ("edges", &String::from_iter((0..lost.states()).map(row))),
        ("accepting", &joined((0..lost.states()).filter(|&it| lost.is_accepting(it)), ", ")),
        ("order", &joined(order.texts().iter().map(|it| format!("\"{it}\"")), ", ")),
        ("where", &rules.domain.as_ref().map_or("1".into(), |it| it.expr.text(&LETTERS))),
        ("moves", &String::from_iter(rules.moves(automaton.stacks()).map(|it| written(&it)))),
        ("words", &rules.in_words()),
        ("rules", rules),
    ];
    filled(include_str!("automaton.py.in"), &fields)
}
