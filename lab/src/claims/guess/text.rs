//! Writes a rule as a paper would: what its cones share comes first, and comparisons are chained.

use super::super::game::Game;
use super::atoms::{Atom, Side};
use crate::expression::Operator;
use crate::families::stacks::LETTERS;
use crate::support::words::joined;

/// Each cone may be read in any of the game's orders. This chooses those that give the shortest text.
pub(super) fn text(game: &Game, mut cones: Vec<Vec<Atom>>) -> String {
    cones.sort_by_key(|cone| std::cmp::Reverse(cone.len()));
    let readings = |cone: &[Atom]| {
        let read = |order: &Vec<usize>| {
            Vec::from_iter(cone.iter().flat_map(|it| it.read_as(order).parts()))
        };
        Vec::from_iter(game.readings.iter().map(read))
    };
    let Some((first, rest)) = cones.split_first() else { return "0".into() };
    let texts = readings(first).into_iter().map(|first| {
        let mut shared = first.clone();
        let mut aligned = vec![first];
        for cone in rest {
            let overlap = |cone: &[Atom]| cone.iter().filter(|it| shared.contains(it)).count();
            let order = |cone: &Vec<Atom>| (!overlap(cone), all_of(game, cone));
            let best = readings(cone).into_iter().min_by_key(order).unwrap_or_default();
            shared.retain(|atom| best.contains(atom));
            aligned.push(best);
        }
        factored(game, &shared, aligned)
    });
    texts.min_by_key(|text| (text.len(), text.clone())).unwrap_or_default()
}

fn factored(game: &Game, shared: &[Atom], mut cones: Vec<Vec<Atom>>) -> String {
    cones.iter_mut().for_each(|cone| cone.retain(|atom| !shared.contains(atom)));
    if cones.iter().any(Vec::is_empty) {
        return all_of(game, shared);
    }
    let case = |cone: &Vec<Atom>| match all_of(game, cone) {
        text if text.contains(" and ") => format!("({text})"),
        text => text,
    };
    let mut cases = Vec::from_iter(cones.iter().map(case));
    cases.sort_by_key(|case| (case.len(), case.clone()));
    let cases = cases.join(" or ");
    if shared.is_empty() { cases } else { format!("{} and ({cases})", all_of(game, shared)) }
}

/// Equations that share a side become one chain, and upper bounds on one side become a `min`.
fn all_of(game: &Game, atoms: &[Atom]) -> String {
    let mut groups: Vec<(Operator, Vec<Side>)> = Vec::new();
    for &Atom { left, relation, right } in atoms {
        let mut sides = vec![left, right];
        groups.retain(|(own, others)| {
            let is_merged = match relation {
                _ if *own != relation => false,
                Operator::Equal => others.iter().any(|it| sides.contains(it)),
                Operator::Unequal => false,
                _ => others[0] == left,
            };
            let new = Vec::from_iter(others.iter().filter(|it| is_merged && !sides.contains(it)));
            sides.extend(new);
            !is_merged
        });
        groups.push((relation, sides));
    }
    let written = |(relation, mut sides): (Operator, Vec<Side>)| {
        sides[usize::from(relation != Operator::Equal)..].sort_by_key(|side| side.rank());
        let names = [&LETTERS[..game.count()], &["total"]].concat();
        let sides = Vec::from_iter(sides.iter().map(|side| side.expr(game.count()).text(&names)));
        let sign = format!(" {} ", relation.sign());
        match &sides[..] {
            [left, bounds @ ..] if bounds.len() > 1 && relation != Operator::Equal => {
                format!("{left}{sign}min({})", bounds.join(", "))
            }
            _ => sides.join(&sign),
        }
    };
    let mut parts = Vec::from_iter(groups.into_iter().map(written));
    parts.sort_by_key(|part| (!part.contains("min("), !part.contains("=="), part.clone()));
    if parts.is_empty() { "1".into() } else { joined(parts, " and ") }
}
