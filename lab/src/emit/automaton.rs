//! Writes the proven automaton of a game on stacks as a table, with its look-up.

use std::fmt::Display;

use super::{Language, array, check_name, filled};
use crate::automata::{Numeration, State};
use crate::families::stacks::Automaton;
use crate::support::{Refusal, invalid};

/// The most bytes of stack that the search for a winning move may take.
const MAX_STACK: usize = 1 << 20;

/// The source of an automaton's tables, with `wins` and `winning_move`. In C, every name starts with `name`.
/// In C and Rust it needs no heap.
///
/// # Errors
/// If `name` is no identifier, or the automaton is too large.
pub fn automaton_source(
    automaton: &Automaton,
    language: Language,
    name: &str,
) -> Result<String, Refusal> {
    source_from("marbles_lab::emit::automaton_source", automaton, language, name)
}

pub(super) fn source_from(
    origin: &str,
    automaton: &Automaton,
    language: Language,
    name: &str,
) -> Result<String, Refusal> {
    check_name(name)?;
    let Automaton { rules, lost, moves, .. } = automaton;
    let weights = automaton.numeration().weights();
    let tried = ((weights.len() + 1) * moves.accepting.len()).div_ceil(8).max(1);
    if tried > MAX_STACK && language != Language::Python {
        invalid!(OutOfRange, "the automaton of {rules} is too large to be searched without a heap");
    }
    // C has no empty arrays, so each list ends with a spare 0.
    let list = |items: &mut dyn Iterator<Item = u32>| array(items.chain([0]));
    let flags = |flags: &mut dyn Iterator<Item = bool>| array(flags.map(u32::from).chain([0]));
    let edges = (0..lost.states())
        .flat_map(|state| (0..lost.letters()).map(move |letter| lost.next(state, letter)));
    let domain = rules.domain.iter().map(|domain| format!(" The stacks must meet {domain}."));
    let total = if rules.plainly_ends() { "" } else { " The total must be below 2^64." };
    let system =
        if automaton.numeration() == Numeration::Binary { "binary" } else { "Zeckendorf's system" };
    let fields: [(&str, &dyn Display); 17] = [
        ("count", &automaton.stacks()),
        ("system", &system),
        ("is_binary", &u8::from(automaton.numeration() == Numeration::Binary)),
        ("digits", &weights.len()),
        (
            "weights",
            &array(
                weights.iter().map(|it| {
                    if language == Language::C { format!("{it}u") } else { it.to_string() }
                }),
            ),
        ),
        ("next", &array(edges)),
        ("lost", &flags(&mut (0..lost.states()).map(|state: State| lost.is_accepting(state)))),
        ("starts", &list(&mut moves.starts.iter().copied())),
        ("moves", &moves.starts.len()),
        ("states", &moves.accepting.len()),
        ("ends", &flags(&mut moves.accepting.iter().copied())),
        ("firsts", &array(moves.firsts.iter())),
        (
            "edges",
            &list(&mut moves.edges.iter().map(|&(letter, to)| to << automaton.stacks() | letter)),
        ),
        ("tried", &tried),
        (
            "limits",
            &[
                String::from_iter(domain).as_str(),
                if language == Language::Python { "" } else { total },
            ]
            .concat(),
        ),
        ("rules", &format!("{rules} on {} stacks", automaton.stacks())),
        ("name", &name),
    ];
    let template = match language {
        Language::C => include_str!("automaton.h.in"),
        Language::Rust => include_str!("automaton.rs.in"),
        Language::Python => include_str!("automaton.py.in"),
    };
    Ok(filled(&filled(template, &fields), &[("command", &origin)]))
}
