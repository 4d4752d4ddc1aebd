//! Decides a claim by automata, with no other program.

use super::Claim;
use crate::automata::{Dfa, Numeration, compile};
use crate::expression::{Expr, Operator, unfolded};
use crate::families::stacks::Symmetry;
use crate::families::stacks::automaton::{Checked, Graph, check, require_end};
use crate::support::{Meter, Natural, Refusal};

/// A position that the claim misjudges, or one of whose options it does, and perhaps that option. It is
/// empty if the claim holds.
pub(super) fn faults(claim: &Claim, meter: &mut Meter) -> Result<Vec<Vec<Natural>>, Refusal> {
    let rules = &claim.game.rules;
    let count = claim.game.count();
    let (numeration, claimed) =
        match claim.is_formula.then(|| rules.automaton_of_formula(meter)).flatten() {
            Some(claimed) => (Numeration::Zeckendorf, claimed?),
            None => (Numeration::Binary, claimed(claim, meter)?),
        };
    let graph = Graph::new(rules, count, numeration, meter)?;
    require_end(&graph, meter)?;
    Ok(match check(&graph, &claimed.and(&graph.positions, meter)?, meter)? {
        Checked::Right(_) => Vec::new(),
        Checked::Wrong(words) => words.iter().map(|word| numeration.numbers(word, count)).collect(),
    })
}

/// The stacks that meet the claim, in binary and in any order that the symmetry allows.
fn claimed(claim: &Claim, meter: &mut Meter) -> Result<Dfa, Refusal> {
    let game = &claim.game;
    let count = game.count();
    let total = Expr::joined(Operator::Plus, (0..count).map(Expr::Name));
    let own = claim
        .expression
        .expr
        .substituted(&|name| if name == count { total.clone() } else { Expr::Name(name) });
    let rises =
        (1..count).map(|at| Expr::binary(Operator::AtMost, Expr::Name(at - 1), Expr::Name(at)));
    let own =
        Expr::joined(Operator::And, rises.filter(|_| game.is_sorted()).chain([unfolded(&own)]));
    let first = compile(&own, Numeration::Binary, meter)?;
    let mut all = first.clone();
    for reading in &game.readings[1..] {
        all = first.renamed(|letter| reading[letter], meter)?.or(&all, meter)?;
    }
    // Each stack in turn is put at every place among those before it.
    for place in (1..count).filter(|_| game.rules.symmetry == Symmetry::AnyOrder) {
        let mut moved = all.clone();
        for at in (0..place).rev() {
            moved = moved.renamed(
                |it| {
                    if it == at {
                        at + 1
                    } else if it == at + 1 {
                        at
                    } else {
                        it
                    }
                },
                meter,
            )?;
            all = moved.or(&all, meter)?;
        }
    }
    Ok(all)
}
