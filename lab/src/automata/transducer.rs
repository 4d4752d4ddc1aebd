//! Finds the numbers that a relation leads to.

use std::collections::VecDeque;

use hashbrown::HashMap;
use itertools::Itertools;

use super::dfa::projection;
use super::{Dfa, Letter, State};
use crate::support::{Limit, Meter};

/// A **relation** has a number on track i, and what that becomes on track `NEW + i`. A number without such
/// a track stays as it is.
pub(crate) const NEW: usize = 64;

/// The letter that is written, and the next state.
pub(crate) type Edge = (Letter, State);

/// Reads some numbers, and writes those that one of several relations leads to, if a goal accepts them.
///
/// It is not deterministic, and each of its states can still reach an accepting one.
#[derive(Clone, Debug)]
pub(crate) struct Transducer {
    letters: usize,
    pub(crate) starts: Vec<State>,
    pub(crate) accepting: Vec<bool>,
    /// By state and then by the letter that is read, where its edges begin.
    pub(crate) firsts: Vec<u32>,
    pub(crate) edges: Vec<Edge>,
}

impl Transducer {
    /// The goal has all the tracks from 0 up. The memory stays claimed.
    pub(crate) fn new(relations: &[Dfa], goal: &Dfa, meter: &mut Meter) -> Result<Self, Limit> {
        let trimmed = meter.temporary(|meter| {
            let mut all = Self::empty(goal.letters() as usize);
            relations.iter().try_for_each(|relation| all.add(relation, goal, meter))?;
            Ok(all.trimmed())
        })?;
        meter.claim(trimmed.bytes()).map(|()| trimmed)
    }

    fn empty(letters: usize) -> Self {
        Self {
            letters,
            starts: Vec::new(),
            accepting: Vec::new(),
            firsts: vec![0],
            edges: Vec::new(),
        }
    }

    /// Adds the product of a relation and the goal.
    fn add(&mut self, relation: &Dfa, goal: &Dfa, meter: &mut Meter) -> Result<(), Limit> {
        let (old, new) = relation.tracks.split_at(relation.tracks.partition_point(|&it| it < NEW));
        let read = projection(&goal.tracks, old);
        let written = projection(&Vec::from_iter(new.iter().map(|it| it - NEW)), &goal.tracks);
        let changed = written[written.len() - 1];
        let dead = (relation.dead(), goal.dead());
        let first = self.accepting.len() as State;
        let mut states: HashMap<(State, State), State> = [((0, 0), first)].into();
        let mut waiting = VecDeque::from([(0, 0)]);
        self.starts.push(first);
        while let Some((from, reached)) = waiting.pop_front() {
            let edges = self.edges.len();
            self.accepting.push(relation.is_accepting(from) && goal.is_accepting(reached));
            for (letter, read) in (0..).zip(&read) {
                for (digits, written) in (0..).zip(&written) {
                    let written = letter & !changed | written;
                    let to = (
                        relation.next(from, read | digits << old.len()),
                        goal.next(reached, written),
                    );
                    if Some(to.0) != dead.0 && Some(to.1) != dead.1 {
                        let unused = first + states.len() as State;
                        let state = states.entry(to).or_insert_with(|| {
                            waiting.push_back(to);
                            unused
                        });
                        self.edges.push((written, *state));
                    }
                }
                self.firsts.push(self.edges.len().try_into().map_err(|_| Limit::Size)?);
            }
            let added = (self.edges.len() - edges) as u64;
            meter.spend((read.len() * (2 + written.len())) as u64 + 12 * added)?;
            // The lists double as they grow, and trimming copies them.
            meter.claim(100 + 12 * self.letters as u64 + 32 * added)?;
        }
        Ok(())
    }

    /// Without the states that reach no accepting one.
    fn trimmed(self) -> Self {
        let mut sources = vec![Vec::new(); self.accepting.len()];
        for from in 0..self.accepting.len() {
            let edges = self.firsts[from * self.letters]..self.firsts[(from + 1) * self.letters];
            edges
                .for_each(|edge| sources[self.edges[edge as usize].1 as usize].push(from as State));
        }
        let mut is_live = self.accepting.clone();
        let mut waiting = Vec::from_iter(is_live.iter().positions(|&it| it));
        while let Some(state) = waiting.pop() {
            let sources = sources[state].iter().map(|&it| it as usize);
            waiting.extend(sources.filter(|&it| !std::mem::replace(&mut is_live[it], true)));
        }
        let mut count = 0..;
        let names = Vec::from_iter(is_live.iter().map(|&is| if is { count.next() } else { None }));
        let mut kept = Self::empty(self.letters);
        kept.starts.extend(self.starts.iter().filter_map(|&start| names[start as usize]));
        for state in is_live.iter().positions(|&it| it) {
            kept.accepting.push(self.accepting[state]);
            for letter in 0..self.letters as Letter {
                let edges = self.edges_from(state as State, letter).iter();
                kept.edges.extend(
                    edges.filter_map(|&(written, to)| Some((written, names[to as usize]?))),
                );
                kept.firsts.push(kept.edges.len() as u32);
            }
        }
        kept
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.firsts[..]) + size_of_val(&self.edges[..]) + self.accepting.len()) as u64
    }

    #[inline]
    pub(crate) fn edges_from(&self, state: State, read: Letter) -> &[Edge] {
        let at = state as usize * self.letters + read as usize;
        &self.edges[self.firsts[at] as usize..self.firsts[at + 1] as usize]
    }

    /// Each word that it can write for this one, once for each relation that leads to it.
    pub(crate) fn outputs(&self, word: &[Letter], meter: &mut Meter) -> Result<Outputs, Limit> {
        let mut states = self.starts.clone();
        let mut layers = Vec::new();
        for &read in word {
            let edges =
                |&from: &State| self.edges_from(from, read).iter().map(move |&edge| (from, edge));
            let layer = Vec::from_iter(states.iter().flat_map(edges));
            meter.spend(20 + 10 * layer.len() as u64)?;
            meter.claim(64 + 2 * size_of_val(&layer[..]) as u64)?;
            states = layer.iter().map(|(_, (_, to))| *to).sorted_unstable().dedup().collect();
            layers.push(layer);
        }
        states.retain(|&state| self.accepting[state as usize]);
        for layer in layers.iter_mut().rev() {
            layer.retain(|(_, (_, to))| states.binary_search(to).is_ok());
            states = layer.iter().map(|(from, _)| *from).dedup().collect();
        }
        Ok(Outputs {
            path: if states.is_empty() || word.is_empty() { Vec::new() } else { vec![0] },
            layers,
        })
    }
}

/// The paths through the edges that lie on some accepted path. The empty word has none.
pub(crate) struct Outputs {
    /// For each digit, the edges and the states that they leave, in the order of those.
    layers: Vec<Vec<(State, Edge)>>,
    /// How the next path begins.
    path: Vec<usize>,
}

impl Iterator for Outputs {
    type Item = Vec<Letter>;

    fn next(&mut self) -> Option<Vec<Letter>> {
        let Self { layers, path } = self;
        for depth in path.len().checked_sub(1)?..layers.len() - 1 {
            let (_, (_, state)) = layers[depth][path[depth]];
            path.push(layers[depth + 1].partition_point(|&(from, _)| from < state));
        }
        let word = path.iter().zip(&*layers).map(|(&at, layer)| layer[at].1.0).collect();
        while let Some(at) = path.pop() {
            let layer = &layers[path.len()];
            if layer.get(at + 1).is_some_and(|next| path.is_empty() || next.0 == layer[at].0) {
                path.push(at + 1);
                break;
            }
        }
        Some(word)
    }
}
