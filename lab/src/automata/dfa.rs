//! Deterministic automata, and the operations of logic on them.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;
use itertools::Itertools;

use crate::support::{Limit, Meter};

/// Bit i is the digit on an automaton's i-th track.
pub(crate) type Letter = u32;
pub(crate) type State = u32;

/// A state has an edge for each letter, so each further track doubles the table.
const MAX_TRACKS: usize = 16;

/// It is minimal, and its states are numbered breadth first from the start, which is 0. So two are equal
/// exactly if they have the same tracks and accept the same words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dfa {
    /// Their names, in ascending order.
    pub(super) tracks: Vec<usize>,
    /// By state, and then by letter.
    edges: Vec<State>,
    accepting: Vec<bool>,
}

/// For each letter on the tracks `from`, the letter that it shows on the tracks `onto`.
pub(super) fn projection(from: &[usize], onto: &[usize]) -> Vec<Letter> {
    from.iter().fold(vec![0], |letters, track| {
        let bit = onto.iter().position(|it| it == track).map_or(0, |place| 1 << place);
        letters.iter().copied().chain(letters.iter().map(|letter| letter | bit)).collect()
    })
}

impl Dfa {
    /// The automaton of the keys that `step` can reach from `start`.
    pub(crate) fn explore<K: Clone + Eq + Hash>(
        tracks: Vec<usize>,
        start: K,
        meter: &mut Meter,
        mut step: impl FnMut(&K, Letter, &mut Meter) -> Result<K, Limit>,
        accepts: impl Fn(&K) -> bool,
    ) -> Result<Self, Limit> {
        let letters = letters_of(&tracks)?;
        meter.temporary(|meter| {
            let mut found = Self { tracks, edges: Vec::new(), accepting: Vec::new() };
            let mut states: HashMap<K, State> = [(start.clone(), 0)].into();
            let mut waiting = VecDeque::from([start]);
            while let Some(key) = waiting.pop_front() {
                meter.spend(20 + 4 * u64::from(letters))?;
                // The table doubles as it grows, and is copied to be minimised.
                meter.claim(160 + 16 * u64::from(letters))?;
                found.accepting.push(accepts(&key));
                for letter in 0..letters {
                    let new = states.len() as State;
                    let entry = states.entry(step(&key, letter, meter)?);
                    found.edges.push(*entry.or_insert_with_key(|key| {
                        waiting.push_back(key.clone());
                        new
                    }));
                }
            }
            found.minimal(meter)
        })
    }

    /// Accepts every word, or none.
    pub(crate) fn constant(truth: bool) -> Self {
        Self { tracks: Vec::new(), edges: vec![0], accepting: vec![truth] }
    }

    /// Moore's refinement. Each class is numbered by its first state, which keeps the order breadth first.
    fn minimal(self, meter: &mut Meter) -> Result<Self, Limit> {
        let letters = self.letters() as usize;
        let mut classes = Vec::from_iter(self.accepting.iter().map(|&it| State::from(it)));
        let mut count = 0;
        loop {
            meter.spend(self.edges.len() as u64 / 2 + 10 * classes.len() as u64)?;
            let edges = Vec::from_iter(self.edges.iter().map(|&to| classes[to as usize]));
            let mut finer = HashMap::new();
            let mut firsts = Vec::new();
            for (state, row) in edges.chunks(letters).enumerate() {
                classes[state] = *finer.entry((classes[state], row)).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() as State - 1
                });
            }
            if std::mem::replace(&mut count, firsts.len()) == firsts.len() {
                let rows = firsts.iter().flat_map(|state| &edges[state * letters..][..letters]);
                let accepting = firsts.iter().map(|&state| self.accepting[state]).collect();
                return Ok(Self { tracks: self.tracks, edges: rows.copied().collect(), accepting });
            }
        }
    }

    pub(crate) fn tracks(&self) -> &[usize] {
        &self.tracks
    }

    pub(crate) fn states(&self) -> State {
        self.accepting.len() as State
    }

    pub(crate) fn letters(&self) -> Letter {
        1 << self.tracks.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.edges[..]) + self.accepting.len()) as u64
    }

    #[inline]
    pub(crate) fn next(&self, state: State, letter: Letter) -> State {
        self.edges[((state as usize) << self.tracks.len()) + letter as usize]
    }

    pub(crate) fn is_accepting(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    pub(crate) fn accepts(&self, word: &[Letter]) -> bool {
        self.is_accepting(word.iter().fold(0, |state, &letter| self.next(state, letter)))
    }

    /// The state from which nothing is accepted, if there is one.
    pub(crate) fn dead(&self) -> Option<State> {
        let is_trap = |state| (0..self.letters()).all(|letter| self.next(state, letter) == state);
        (0..self.states()).find(|&state| !self.is_accepting(state) && is_trap(state))
    }

    /// A shortest word that it accepts, on some tracks that hold its own.
    pub(crate) fn example(&self, tracks: &[usize]) -> Option<Vec<Letter>> {
        let letters = projection(&self.tracks, tracks);
        let mut state = self.accepting.iter().position(|&it| it)?;
        let mut word = Vec::new();
        // Breadth first, the first edge into a state is the one that found it.
        while state > 0 {
            let edge = self.edges.iter().position(|&to| to as usize == state)?;
            word.insert(0, letters[edge % letters.len()]);
            state = edge / letters.len();
        }
        Some(word)
    }

    pub(crate) fn not(mut self) -> Self {
        self.accepting.iter_mut().for_each(|it| *it = !*it);
        self
    }

    pub(crate) fn and(&self, other: &Self, meter: &mut Meter) -> Result<Self, Limit> {
        self.product(other, |a, b| a && b, meter)
    }

    pub(crate) fn or(&self, other: &Self, meter: &mut Meter) -> Result<Self, Limit> {
        self.product(other, |a, b| a || b, meter)
    }

    pub(crate) fn without(&self, other: &Self, meter: &mut Meter) -> Result<Self, Limit> {
        self.product(other, |a, b| a && !b, meter)
    }

    pub(super) fn product(
        &self,
        other: &Self,
        join: fn(bool, bool) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let tracks = Vec::from_iter(self.tracks.iter().merge(&other.tracks).dedup().copied());
        letters_of(&tracks)?;
        let [first, second] = [self, other].map(|it| projection(&tracks, &it.tracks));
        let step = |&(a, b): &(State, State), letter: Letter, _: &mut Meter| {
            Ok((self.next(a, first[letter as usize]), other.next(b, second[letter as usize])))
        };
        Self::explore(tracks, (0, 0), meter, step, |&(a, b)| {
            join(self.is_accepting(a), other.is_accepting(b))
        })
    }

    /// The same with other names for the tracks, which must stay apart.
    pub(crate) fn renamed(
        &self,
        name: impl Fn(usize) -> usize,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let names = Vec::from_iter(self.tracks.iter().map(|&track| name(track)));
        let tracks = Vec::from_iter(names.iter().copied().sorted());
        let own = projection(&tracks, &names);
        let step =
            |&state: &State, letter, _: &mut Meter| Ok(self.next(state, own[letter as usize]));
        Self::explore(tracks, 0, meter, step, |&state| self.is_accepting(state))
    }

    /// Drops some tracks, and accepts a word if they can be filled in so that it is accepted now.
    pub(crate) fn exists(
        self,
        is_dropped: impl Fn(usize) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let dropped = Vec::from_iter(self.tracks.iter().copied().filter(|&it| is_dropped(it)));
        dropped.into_iter().try_fold(self, |dfa, track| dfa.without_track(track, meter))
    }

    /// The subset construction.
    fn without_track(&self, track: usize, meter: &mut Meter) -> Result<Self, Limit> {
        let tracks = Vec::from_iter(self.tracks.iter().copied().filter(|&it| it != track));
        let kept = projection(&tracks, &self.tracks);
        let digits = projection(&[track], &self.tracks);
        let dead = self.dead();
        let step = |states: &Vec<State>, letter: Letter, meter: &mut Meter| {
            meter.spend(16 + 8 * states.len() as u64)?;
            // Each new set is stored twice, and has one edge for the letter 0.
            meter.claim(if letter == 0 { 16 * states.len() as u64 } else { 0 })?;
            let letters = digits.iter().map(|digit| kept[letter as usize] | digit);
            let next = letters.flat_map(|it| states.iter().map(move |&from| self.next(from, it)));
            Ok(next.filter(|&to| Some(to) != dead).sorted_unstable().dedup().collect::<Vec<_>>())
        };
        // The dropped number may be the longest, so the start has read any zeros on the other tracks.
        let mut start = vec![0];
        loop {
            let further = meter.temporary(|meter| step(&start, 0, meter))?;
            let all = Vec::from_iter(start.iter().copied().merge(further).dedup());
            if std::mem::replace(&mut start, all) == start {
                break;
            }
        }
        Self::explore(tracks, start, meter, step, |all| all.iter().any(|&it| self.is_accepting(it)))
    }
}

fn letters_of(tracks: &[usize]) -> Result<Letter, Limit> {
    if tracks.len() > MAX_TRACKS { Err(Limit::Size) } else { Ok(1 << tracks.len()) }
}
