//! Solved positions, and which atoms each reading of them meets.

use hashbrown::HashSet;
use marbles::Outcome;

use super::super::game::Game;
use super::super::points::Points;
use super::atoms::{Atom, atoms};
use crate::expression::Expr;
use crate::support::{Meter, Refusal};

/// The two operands, and what the allocator adds.
const OPERATOR_BYTES: u64 = 2 * size_of::<Expr>() as u64 + 16;
/// A position on the most stacks, in a list that doubles as it grows.
pub(super) const POSITION_BYTES: u64 = 192;

/// The atoms of a game, the shortest first.
pub(super) struct Vocabulary {
    pub(super) atoms: Vec<Atom>,
    pub(super) lengths: Vec<u32>,
    exprs: Vec<Expr>,
}

impl Vocabulary {
    pub(super) fn new(game: &Game, meter: &mut Meter) -> Result<Self, Refusal> {
        let count = game.count();
        let atoms = atoms(game, meter)?;
        meter.spend(300 * atoms.len() as u64)?;
        let mut exprs = Vec::with_capacity(atoms.len());
        for atom in &atoms {
            let expr = atom.expr(count);
            meter.claim(OPERATOR_BYTES * expr.cost())?;
            exprs.push(expr);
        }
        Ok(Self { lengths: atoms.iter().map(|atom| atom.length(count)).collect(), atoms, exprs })
    }
}

/// A set of readings of examples. Each block of 64 examples has a word for each reading.
pub(super) type Readings = Vec<u64>;

/// Positions with one outcome.
pub(super) struct Examples {
    /// The number of readings of each.
    pub(super) width: usize,
    positions: Vec<Vec<u64>>,
    /// How many of them are in the sets.
    len: usize,
    pub(super) all: Readings,
    /// For each atom, the readings that meet it.
    pub(super) meeting: Vec<Readings>,
    /// For each example, how many atoms it meets. A typical one meets few equations by accident.
    pub(super) accidents: Vec<u32>,
}

impl Examples {
    fn new(game: &Game, words: &Vocabulary) -> Self {
        let width = game.readings.len();
        let meeting = vec![Vec::new(); words.atoms.len()];
        let (positions, all, accidents) = Default::default();
        Self { width, positions, len: 0, all, meeting, accidents }
    }

    pub(super) fn meets(&self, example: usize, reading: usize, atom: usize) -> bool {
        self.meeting[atom][example / 64 * self.width + reading] >> (example % 64) & 1 == 1
    }

    /// The readings that meet all of these atoms.
    pub(super) fn within(&self, cone: &[usize]) -> Readings {
        let mut readings = self.all.clone();
        for &atom in cone {
            readings.iter_mut().zip(&self.meeting[atom]).for_each(|(word, met)| *word &= met);
        }
        readings
    }

    /// A bit for each example that has one of these readings.
    pub(super) fn owners(&self, readings: &[u64]) -> Vec<u64> {
        readings.chunks(self.width).map(|block| block.iter().fold(0, |any, it| any | it)).collect()
    }

    /// Brings the sets up to date.
    fn tabulate(
        &mut self,
        game: &Game,
        words: &Vocabulary,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        self.accidents.resize(self.positions.len(), 0);
        while self.len < self.positions.len() {
            let block = self.len / 64;
            let first = self.len % 64;
            let end = self.positions.len().min(64 * (block + 1));
            let new = &self.positions[self.len..end];
            let size = (block + 1) * self.width;
            if first == 0 {
                meter.claim(8 * (self.width * words.atoms.len()) as u64)?;
                for set in self.meeting.iter_mut().chain([&mut self.all]) {
                    set.reserve_exact(self.width);
                    set.resize(size, 0);
                }
            }
            for (reading, order) in game.readings.iter().enumerate() {
                meter.spend(words.atoms.len() as u64 * (60 + new.len() as u64))?;
                let mut points = Points::new(game.count());
                let word = block * self.width + reading;
                new.iter().for_each(|stacks| points.push(order.iter().map(|&place| stacks[place])));
                self.all[word] |= u64::MAX >> (64 - new.len()) << first;
                for (set, expr) in self.meeting.iter_mut().zip(&words.exprs) {
                    let met = points.meeting(expr) as u64;
                    set[word] |= met << first;
                    let counts = self.accidents[self.len..end].iter_mut().enumerate();
                    counts
                        .filter(|_| reading == 0)
                        .for_each(|(at, it)| *it += (met >> at & 1) as u32);
                }
            }
            self.len = end;
        }
        Ok(())
    }
}

/// All that a guess must fit.
pub(super) struct Sample<'a> {
    game: &'a Game,
    pub(super) words: &'a Vocabulary,
    pub(super) lost: Examples,
    pub(super) won: Examples,
    /// The least reading of each example.
    known: HashSet<Vec<u64>>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(game: &'a Game, words: &'a Vocabulary) -> Self {
        let [lost, won] = [(); 2].map(|()| Examples::new(game, words));
        Self { game, words, lost, won, known: HashSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.known.len()
    }

    pub(super) fn extend(
        &mut self,
        examples: Vec<(Vec<u64>, Outcome)>,
        meter: &mut Meter,
    ) -> Result<(), Refusal> {
        for (stacks, outcome) in examples {
            let read = |order: &Vec<usize>| order.iter().map(|&place| stacks[place]).collect();
            if self.known.insert(self.game.readings.iter().map(read).min().unwrap_or_default()) {
                meter.claim(2 * POSITION_BYTES)?;
                if outcome.is_win() { &mut self.won } else { &mut self.lost }
                    .positions
                    .push(stacks);
            }
        }
        self.lost.tabulate(self.game, self.words, meter)?;
        self.won.tabulate(self.game, self.words, meter)
    }
}
