//! Finds who wins a partisan position, and stops at each turn's first winning move.
//!
//! A **spare move** is a vertex that only one player may take, and that no other stone can close. It
//! changes nothing but the turn, so spare moves are only counted.
//!
//! The stack is on the heap, since a game may have thousands of moves.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::masks::Masks;
use super::vertices::{Key, Position, Vertices, each, live};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Meter};

pub(super) struct Whole<'a, const N: usize> {
    masks: &'a Masks<N>,
    meter: &'a mut Meter,
    /// Each reflection of the board, with the vertices at which a stone cannot be mirrored.
    mirrors: Vec<(&'a [u16], Vertices<N>)>,
    /// The most spare moves with which the mover is known to lose, and the fewest to win.
    known: HashMap<Key<N, 2>, [i16; 2]>,
}

const NOTHING_KNOWN: [i16; 2] = [i16::MIN, i16::MAX];

/// The mover's vertices come first.
#[derive(Clone, Copy)]
struct Turn<const N: usize> {
    position: Position<N, 2>,
    /// The mover's spare moves minus the opponent's.
    spare: i16,
}

struct Frame<const N: usize> {
    turn: Turn<N>,
    /// The best comes last. None stands for a spare move.
    untried: Vec<Reverse<(usize, Option<u16>)>>,
}

impl<'a, const N: usize> Whole<'a, N> {
    pub(super) fn new(masks: &'a Masks<N>, meter: &'a mut Meter) -> Self {
        let mirror = |images: &'a [u16]| {
            let is_stuck =
                |&vertex: &usize| masks.different[vertex].contains(images[vertex].into());
            (images, (0..images.len()).filter(is_stuck).collect())
        };
        let mirrors = masks.symmetry.reflections().map(mirror).collect();
        Self { masks, meter, mirrors, known: HashMap::new() }
    }

    pub(super) fn solved(&self) -> usize {
        self.known.len()
    }

    /// The winning placements of Left and of Right.
    pub(super) fn solve(
        &mut self,
        [left, right]: Position<N, 2>,
    ) -> Result<[Vec<usize>; 2], Limit> {
        let mut winning = [Vec::new(), Vec::new()];
        for (winning, position) in winning.iter_mut().zip([[left, right], [right, left]]) {
            if self.is_mirrored(&position) {
                continue;
            }
            for vertex in position[0].members() {
                let next = self.after(Turn { position, spare: 0 }, Some(vertex as u16));
                winning.extend((!self.wins(next)?).then_some(vertex));
            }
        }
        Ok(winning)
    }

    fn after(&self, Turn { position, spare }: Turn<N>, vertex: Option<u16>) -> Turn<N> {
        let [mine, theirs] =
            vertex.map_or(position, |vertex| self.masks.after(position, 0, vertex.into()));
        Turn { position: [theirs, mine], spare: i16::from(vertex.is_none()) - spare }
    }

    fn wins(&mut self, turn: Turn<N>) -> Result<bool, Limit> {
        let mut stack = Vec::new();
        let mut verdict = self.enter(turn, &mut stack)?;
        while let Some(Frame { turn, untried }) = stack.last_mut() {
            // The verdict says whether the opponent wins the option that was just tried.
            let turn = *turn;
            let wins = verdict == Some(false);
            verdict = match untried.pop() {
                Some(Reverse((_, vertex))) if !wins => {
                    self.enter(self.after(turn, vertex), &mut stack)?
                }
                _ => {
                    stack.pop();
                    let mut bounds =
                        self.known.get(&Key(turn.position)).copied().unwrap_or(NOTHING_KNOWN);
                    bounds[usize::from(wins)] = turn.spare;
                    remember(&mut self.known, Key(turn.position), bounds, 0, self.meter)?;
                    Some(wins)
                }
            };
        }
        Ok(verdict == Some(true))
    }

    /// Says whether the mover wins if that is plain or known. Otherwise opens a frame.
    fn enter(&mut self, turn: Turn<N>, stack: &mut Vec<Frame<N>>) -> Result<Option<bool>, Limit> {
        let Turn { position, spare } = self.without_lone_vertices(turn);
        let [mine, theirs] = position.map(|open| open.len() as i16);
        self.meter.spend(8 + (mine + theirs) as u64 * Masks::<N>::STEPS)?;
        if spare > theirs {
            return Ok(Some(true));
        }
        if spare <= -mine || (spare <= 0 && self.is_mirrored(&position)) {
            return Ok(Some(false));
        }
        let (position @ [mine, theirs], steps) = self.masks.symmetry.least(position);
        self.meter.spend(LOOK_UP_STEPS + steps)?;
        match self.known.get(&Key(position)) {
            Some(&[lost, _]) if spare <= lost => return Ok(Some(false)),
            Some(&[_, won]) if spare >= won => return Ok(Some(true)),
            _ => {}
        }
        // Placements that leave the best balance of free vertices are tried first: they cut off most.
        let ranked = |vertex: usize| {
            let loss = (mine & self.masks.same[vertex]).len()
                + (theirs - self.masks.different[vertex]).len();
            (loss, Some(vertex as u16))
        };
        let spare_move = (spare > 0).then_some((usize::MAX, None));
        let mut untried = Vec::from_iter(mine.members().map(ranked).chain(spare_move).map(Reverse));
        untried.sort_unstable();
        self.meter.spend(untried.len() as u64 * 6 * Masks::<N>::STEPS)?;
        stack.push(Frame { turn: Turn { position, spare }, untried });
        Ok(None)
    }

    /// A vertex with no rival is a spare move if only one side may take it. If both may it is *, and
    /// two of those cancel.
    fn without_lone_vertices(&self, Turn { position, spare }: Turn<N>) -> Turn<N> {
        let is_lone =
            |&vertex: &usize| self.masks.rivals(&position, vertex) == Vertices::from_iter([vertex]);
        let lone = Vertices::from_iter(live(&position).members().filter(is_lone));
        let [mine, theirs] = each(position, |open| open & lone);
        let stars = mine & theirs;
        let odd_star = Vertices::from_iter(stars.members().take(stars.len() % 2));
        Turn {
            position: each(position, |open| (open - lone) | odd_star),
            spare: spare + mine.len() as i16 - theirs.len() as i16,
        }
    }

    /// Whether the opponent can answer every move with its mirror image, and so wins.
    fn is_mirrored(&self, [mine, theirs]: &Position<N, 2>) -> bool {
        self.mirrors.iter().any(|(images, stuck)| {
            (*mine & *stuck).is_empty()
                && mine.members().all(|vertex| theirs.contains(images[vertex].into()))
        })
    }
}
