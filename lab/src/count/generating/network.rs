//! A directed graph with polynomial weights. Its generating function is the sum, over the paths from
//! the source to the sink, of the products of their weights.

use std::collections::BTreeMap;
use std::hash::Hash;

use hashbrown::HashMap;

use super::polynomial::{Polynomial, Powers};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Meter};

/// No edge enters the source, and none leaves the sink. Every edge between two other states has a
/// power of x in each term.
pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;

/// A state, or an edge with the node that holds its terms.
const BYTES_EACH: u64 = 800;

/// The edges that leave each state, by the state that they reach.
pub(super) struct Network(pub(super) Vec<BTreeMap<usize, Polynomial>>);

/// Builds a network whose states have names, from the states that have been reached.
pub(super) struct Builder<'a, S> {
    network: Network,
    places: HashMap<S, usize>,
    unexplored: Vec<(S, usize)>,
    pub(super) meter: &'a mut Meter,
}

impl<'a, S: Clone + Eq + Hash> Builder<'a, S> {
    /// `explore` adds the edges that leave a state, given its name and its place.
    pub(super) fn build(
        starts: impl IntoIterator<Item = S>,
        meter: &'a mut Meter,
        mut explore: impl FnMut(&mut Self, &S, usize) -> Result<(), Limit>,
    ) -> Result<Network, Limit> {
        let mut builder = Self {
            network: Network::with_states(2),
            places: HashMap::new(),
            unexplored: Vec::new(),
            meter,
        };
        for start in starts {
            builder.edge(SOURCE, Some(start), Powers::default())?;
        }
        while let Some((name, place)) = builder.unexplored.pop() {
            explore(&mut builder, &name, place)?;
        }
        Ok(builder.network)
    }

    /// An edge to a state, or else to the sink.
    pub(super) fn edge(&mut self, from: usize, to: Option<S>, powers: Powers) -> Result<(), Limit> {
        self.meter.spend(LOOK_UP_STEPS)?;
        let to = match to.map(|name| self.places.get(&name).copied().ok_or(name)) {
            None => SINK,
            Some(Ok(place)) => place,
            Some(Err(name)) => {
                let place = self.network.0.len();
                remember(&mut self.places, name.clone(), place, BYTES_EACH, self.meter)?;
                self.network.0.push(BTreeMap::new());
                self.unexplored.push((name, place));
                place
            }
        };
        self.network.weight(from, to, self.meter)?.add_term(powers, 1.into(), self.meter)
    }
}

impl Network {
    fn with_states(count: usize) -> Self {
        Self(vec![BTreeMap::new(); count])
    }

    /// The weight of an edge, which is made if it is not there.
    pub(super) fn weight(
        &mut self,
        from: usize,
        to: usize,
        meter: &mut Meter,
    ) -> Result<&mut Polynomial, Limit> {
        meter.claim(if self.0[from].contains_key(&to) { 0 } else { BYTES_EACH })?;
        Ok(self.0[from].entry(to).or_default())
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, usize, &Polynomial)> {
        let edges = self.0.iter().enumerate();
        edges.flat_map(|(from, edges)| edges.iter().map(move |(&to, weight)| (from, to, weight)))
    }

    /// Whether its function is 1/(1 − w) for some w, which is in lowest terms as it stands.
    pub(super) fn is_one_loop(&self) -> bool {
        self.0.len() == 3
            && self.edges().all(|(from, to, weight)| from == to || *weight == Polynomial::one())
    }

    /// A network with the same function, and mostly far fewer states.
    pub(super) fn reduced(self, meter: &mut Meter) -> Result<Self, Limit> {
        let mut network = self.reversed().reachable().reversed().reachable();
        for _ in 0..2 {
            network = network.merged(meter)?.reversed();
        }
        Ok(network)
    }

    /// Every edge turns round, and the source and the sink change places.
    fn reversed(self) -> Self {
        let mut reversed = Self::with_states(self.0.len());
        let swapped = |state| if state <= SINK { SINK - state } else { state };
        for (from, edges) in self.0.into_iter().enumerate() {
            edges.into_iter().for_each(|(to, weight)| {
                drop(reversed.0[swapped(to)].insert(swapped(from), weight))
            });
        }
        reversed
    }

    /// Only the states that the source reaches.
    fn reachable(mut self) -> Self {
        let mut places = vec![None; self.0.len()];
        let mut order = vec![SOURCE, SINK];
        (places[SOURCE], places[SINK]) = (Some(SOURCE), Some(SINK));
        let mut kept = Vec::new();
        while let Some(&state) = order.get(kept.len()) {
            let mut place = |to: usize| {
                *places[to].get_or_insert_with(|| {
                    order.push(to);
                    order.len() - 1
                })
            };
            kept.push(
                std::mem::take(&mut self.0[state])
                    .into_iter()
                    .map(|(to, weight)| (place(to), weight))
                    .collect(),
            );
        }
        Self(kept)
    }

    /// Merges the states that have the same future, as when an automaton is minimised.
    pub(super) fn merged(self, meter: &mut Meter) -> Result<Self, Limit> {
        let mut classes = Vec::from_iter((0..self.0.len()).map(|state| state.min(SINK + 1)));
        let mut count = 0;
        loop {
            // The trial's tables go when it ends.
            let held = meter.held();
            let mut places = BTreeMap::new();
            let mut refined = Vec::new();
            for (edges, &class) in self.0.iter().zip(&classes) {
                let mut future = Self::with_states(1);
                for (&to, weight) in edges {
                    future.weight(0, classes[to], meter)?.add(weight, meter)?;
                }
                let next = places.len();
                refined.push(*places.entry((class, future.0.remove(0))).or_insert(next));
            }
            meter.release_to(held);
            if places.len() == count {
                let mut merged = Self::with_states(count);
                places.into_iter().for_each(|((class, edges), _)| merged.0[class] = edges);
                return Ok(merged);
            }
            (classes, count) = (refined, places.len());
        }
    }
}
