//! Decides whether an automaton accepts exactly the lost positions. A proof trusts this, and not the learner.
//!
//! If play ends, it does exactly if no move joins two of its positions, and every other open position has a
//! move to one of them. That follows by induction along the order in which the moves go down.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::Graph;
use crate::automata::{Dfa, Letter, NEW, State, Transducer, compile};
use crate::expression::Expr;
use crate::families::stacks::order::NO_ORDER;
use crate::support::{Limit, Meter, Refusal};

pub(crate) enum Checked {
    /// It holds. These are the moves to the positions that it accepts.
    Right(Transducer),
    /// It misjudges the position with the first of these words, or an option of that. A second word is an
    /// option that it accepts too.
    Wrong(Vec<Vec<Letter>>),
}

/// Fails unless every move from a position goes down in the graph's order.
pub(crate) fn require_end(graph: &Graph, meter: &mut Meter) -> Result<(), Refusal> {
    for relation in &graph.moves {
        let new = |place| {
            Expr::Name(if relation.tracks().contains(&(NEW + place)) { NEW + place } else { place })
        };
        let falls = graph.order.falls_to(&Vec::from_iter((0..graph.count).map(new)));
        let others = relation.without(&compile(&falls, graph.numeration, meter)?, meter)?;
        if others.example(&[]).is_some()
            && others.and(&graph.positions, meter)?.example(&[]).is_some()
        {
            return Err(Limit::Cycle.because(0, NO_ORDER));
        }
    }
    Ok(())
}

/// The automaton has a track for each stack, and play must end.
pub(crate) fn check(graph: &Graph, lost: &Dfa, meter: &mut Meter) -> Result<Checked, Refusal> {
    if let Some(word) = lost.without(&graph.open, meter)?.example(lost.tracks()) {
        return Ok(Checked::Wrong(vec![word]));
    }
    // Zeros in front must make no difference.
    if lost.next(0, 0) != 0 {
        return Ok(Checked::Wrong(vec![Vec::new()]));
    }
    let moves = Transducer::new(&graph.moves, lost, meter)?;
    if let Some(word) = meter.temporary(|meter| with_a_move(lost, &moves, meter))? {
        let option = moves.outputs(&word, meter)?.next();
        return Ok(Checked::Wrong([word].into_iter().chain(option).collect()));
    }
    let won = graph.open.without(lost, meter)?;
    let stuck = meter.temporary(|meter| without_a_move(&won, &moves, meter))?;
    Ok(stuck.map_or(Checked::Right(moves), |word| Checked::Wrong(vec![word])))
}

/// What a search has reached, with the node that it came from and by which letter.
type Node<T> = (T, Option<(usize, Letter)>);

fn word_to<T>(nodes: &[Node<T>], node: usize) -> Vec<Letter> {
    let steps = std::iter::successors(nodes[node].1, |&(before, _)| nodes[before].1);
    let mut word = Vec::from_iter(steps.map(|(_, letter)| letter));
    word.reverse();
    word
}

/// Some accepted position that has one of the moves, by a search of the product.
fn with_a_move(
    positions: &Dfa,
    moves: &Transducer,
    meter: &mut Meter,
) -> Result<Option<Vec<Letter>>, Limit> {
    let dead = positions.dead();
    let mut nodes = Vec::from_iter(moves.starts.iter().map(|&start| ((0, start), None)));
    let mut seen = HashSet::<(State, State)>::from_iter(nodes.iter().map(|node| node.0));
    let mut node = 0;
    while let Some(&((state, from), _)) = nodes.get(node) {
        if positions.is_accepting(state) && moves.accepting[from as usize] {
            return Ok(Some(word_to(&nodes, node)));
        }
        meter.claim(100)?;
        for letter in 0..positions.letters() {
            let next = positions.next(state, letter);
            let edges = if Some(next) == dead { &[] } else { moves.edges_from(from, letter) };
            meter.spend(1 + 4 * edges.len() as u64)?;
            let unseen = edges.iter().map(|&(_, to)| (next, to)).filter(|&pair| seen.insert(pair));
            nodes.extend(unseen.map(|pair| (pair, Some((node, letter)))));
        }
        node += 1;
    }
    Ok(None)
}

/// A set of states, as those words of its bits that are not 0.
type Sparse = Vec<(usize, u64)>;

/// A set of states that is being put together.
struct Set {
    bits: Vec<u64>,
    /// Where its words are not 0.
    used: Vec<usize>,
}

impl Set {
    fn fill(&mut self, states: impl Iterator<Item = State>) {
        self.used.drain(..).for_each(|word| self.bits[word] = 0);
        states.for_each(|state| self.insert(state));
    }

    #[inline]
    fn insert(&mut self, state: State) {
        let word = &mut self.bits[state as usize / 64];
        if *word == 0 {
            self.used.push(state as usize / 64);
        }
        *word |= 1 << (state % 64);
    }

    #[inline]
    fn holds(&self, other: &Sparse) -> bool {
        other.iter().all(|&(word, bits)| bits & !self.bits[word] == 0)
    }

    fn sparse(&self) -> Sparse {
        self.used.iter().map(|&word| (word, self.bits[word])).collect()
    }
}

fn states_of(set: &Sparse) -> Vec<State> {
    let states = |&(word, bits): &(usize, u64)| {
        (0..64).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| 64 * word as State + bit)
    };
    set.iter().flat_map(states).collect()
}

/// Some accepted position that has none of the moves.
///
/// It follows the set of states that the moves can be in. Of two sets, one within the other, the larger has a
/// move whenever the smaller does. So only the least sets are followed (an antichain), and small ones first.
fn without_a_move(
    positions: &Dfa,
    moves: &Transducer,
    meter: &mut Meter,
) -> Result<Option<Vec<Letter>>, Limit> {
    let targets = |states: &[State], letter| {
        Vec::from_iter(
            states.iter().flat_map(|&state| moves.edges_from(state, letter)).map(|&(_, to)| to),
        )
    };
    let mut set = Set { bits: vec![0; moves.accepting.len().div_ceil(64)], used: Vec::new() };
    // An option may have more digits than its position, so the start has read any zeros.
    let mut start = moves.starts.clone();
    let mut size = 0;
    while std::mem::replace(&mut size, start.len()) < size {
        set.fill(start.iter().copied().chain(targets(&start, 0)));
        start = states_of(&set.sparse());
    }
    let dead = positions.dead();
    let mut nodes: Vec<Node<(State, Sparse)>> = vec![((0, set.sparse()), None)];
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    let mut followed: Vec<Vec<Sparse>> = vec![Vec::new(); positions.states() as usize];
    let mut queued = HashSet::new();
    while let Some(Reverse((_, node))) = waiting.pop() {
        let (state, sparse) = std::mem::take(&mut nodes[node].0);
        let states = states_of(&sparse);
        set.fill(states.iter().copied());
        meter.spend(20 + 2 * states.len() as u64 + followed[state as usize].len() as u64)?;
        if followed[state as usize].iter().any(|it| set.holds(it)) {
            continue;
        }
        if positions.is_accepting(state) && !states.iter().any(|&it| moves.accepting[it as usize]) {
            return Ok(Some(word_to(&nodes, node)));
        }
        followed[state as usize].push(sparse);
        for letter in (0..positions.letters()).filter(|&it| Some(positions.next(state, it)) != dead)
        {
            let next = positions.next(state, letter);
            let reached = targets(&states, letter);
            meter.spend(
                10 + (states.len() + reached.len() + followed[next as usize].len()) as u64,
            )?;
            set.fill(reached.into_iter());
            if !followed[next as usize].iter().any(|it| set.holds(it)) {
                set.used.sort_unstable();
                let sparse = set.sparse();
                if queued.insert((next, sparse.clone())) {
                    meter.claim(200 + 2 * size_of_val(&sparse[..]) as u64)?;
                    let size: u32 = sparse.iter().map(|(_, bits)| bits.count_ones()).sum();
                    waiting.push(Reverse((size, nodes.len())));
                    nodes.push(((next, sparse), Some((node, letter))));
                }
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::stacks::Automaton;
    use crate::support::Budget;

    #[test]
    fn any_one_change_is_rejected_unless_the_language_is_the_same() {
        let meter = &mut Meter::new(Budget::default());
        for (game, count) in
            [("wythoff", 2), ("a-=x/any-order/misere", 3), ("a-=x; b-=x, a+=x/where:b != 2", 2)]
        {
            let rules = game.parse().unwrap();
            let automaton = Automaton::find(&rules, count, u64::MAX, meter, &mut |_| {}).unwrap();
            let graph = Graph::new(&rules, count, automaton.numeration(), meter).unwrap();
            let lost = &automaton.lost;
            // A change at the letter past the last flips whether the state accepts.
            let changes =
                itertools::iproduct!(0..lost.states(), 0..=lost.letters(), 0..lost.states());
            let mut rejected = 0;
            for (changed, letter, to) in changes {
                let step = |&state: &State, read, _: &mut Meter| {
                    Ok(if (state, read) == (changed, letter) { to } else { lost.next(state, read) })
                };
                let accepts = |&state: &State| {
                    lost.is_accepting(state) != ((state, letter) == (changed, lost.letters()))
                };
                let other = Dfa::explore(lost.tracks().into(), 0, meter, step, accepts).unwrap();
                let is_right = matches!(
                    meter.temporary(|it| check(&graph, &other, it)).unwrap(),
                    Checked::Right(_)
                );
                assert_eq!(is_right, other == *lost, "{game}: {changed} by {letter} to {to}");
                rejected += u32::from(!is_right);
            }
            assert!(rejected > 50);
        }
    }
}
