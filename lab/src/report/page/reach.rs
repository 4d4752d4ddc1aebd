//! Finds all that play can reach from the starts of a plan, within the room that the page has.

use hashbrown::HashSet;

use super::plan::Plan;
use crate::engine::numbered::{Numbered, Numbering};
use crate::engine::{AnyPosition, PlayedOn, Player, Ruleset, WrittenPosition};
use crate::support::{Limit, Meter, Refusal};

/// The most that one game may have.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) positions: u64,
    pub(super) moves: u64,
}

impl Room {
    pub(super) const PAGE: Self = Self { positions: 60_000, moves: 25_000_000 };

    /// Once some positions are done, their moves show early if the rest will have far too many.
    fn admit(self, [found, done, moves]: [u64; 3]) -> Result<(), Refusal> {
        let expected = if done < 16 { 0 } else { moves / done * (found - done) / 4 };
        if found <= self.positions && moves + expected <= self.moves {
            return Ok(());
        }
        let Self { positions, moves } = self;
        let why = format!(
            "the page holds {positions} positions and {moves} moves of a game, and this has more"
        );
        Err(Limit::Size.because(positions, &why))
    }
}

/// All that a plan can reach, before it is solved.
pub(super) struct Reach {
    /// For each look, its game and its start.
    pub(super) looks: Vec<(usize, WrittenPosition)>,
    pub(super) nodes: Vec<(usize, AnyPosition)>,
    pub(super) numbered: Numbered,
    /// The nodes below this are the starts that can be chosen.
    fresh: u32,
    pub(super) start: Vec<u32>,
    pub(super) splits: Vec<bool>,
    /// The positions of a sum that has no values.
    pub(super) sums: Option<Vec<Vec<u32>>>,
}

impl Reach {
    pub(super) fn of(plan: &mut Plan, room: Room, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut looks = Vec::<(usize, WrittenPosition)>::new();
        let mut starts = Vec::new();
        // A start that is no position, as in Building Nim, is left out.
        let played_on = plan.games[0].about().played_on;
        for given in plan.piles.iter().flat_map(|it| it.all(played_on)) {
            starts.extend(plan.games[0].position(&given).map(|at| (0, at)));
        }
        let fresh = starts.len();
        for (game, given) in &plan.start {
            let is_same = |it: &(usize, WrittenPosition)| {
                it.0 == *game && (it.1 == *given || given.size().is_ok())
            };
            let look = looks.iter().position(is_same).unwrap_or(looks.len());
            looks.extend((look == looks.len()).then(|| (*game, given.clone())));
            starts.push((look, plan.games[*game].position(given)?));
        }
        let games = Vec::from_iter(looks.iter().map(|it| &*plan.games[it.0]));
        // A pile knows its own past, so its moves are the same whoever is called Left.
        let is_impartial = games
            .iter()
            .all(|it| it.about().is_impartial || it.about().played_on == PlayedOn::Pile);
        let mut numbering = Numbering::new(games, is_impartial, false);
        let starts = starts.into_iter().map(|(look, at)| numbering.of(look, at, meter));
        let start = starts.collect::<Result<Vec<_>, _>>()?[fresh..].concat();
        numbering.finish(meter, &|counts| room.admit(counts))?;

        let Numbering { components: nodes, numbered, .. } = numbering;
        let mut splits = vec![false; looks.len()];
        for (node, (look, _)) in (0..).zip(&nodes) {
            splits[*look] |= numbered.options(node, Player::Left).any(|left| left.len() != 1);
        }
        let most = plan.piles.filter(|it| it.is_apart).map_or(1, |it| it.counts[1]);
        let is_sum = start.len().max(most) > 1 || splits.contains(&true);
        let mut reach =
            Self { looks, nodes, numbered, fresh: fresh as u32, start, splits, sums: None };
        if is_sum && (plan.games[0].about().is_misere || !is_impartial) {
            reach.sums = Some(reach.all_sums(most, room, meter)?);
        }
        Ok(reach)
    }

    /// Those that play can reach from the start, or from any choice of `most` piles.
    fn all_sums(
        &self,
        most: usize,
        room: Room,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u32>>, Refusal> {
        let game = &self.numbered;
        let mut seen = HashSet::new();
        let mut all = Vec::new();
        let mut add = |all: &mut Vec<Vec<u32>>, sum: Vec<u32>| {
            let sum = game.canonical(sum);
            all.extend(seen.insert(sum.clone()).then_some(sum));
        };
        add(&mut all, self.start.clone());
        // Piles with no move make many choices equal.
        for (tried, sum) in (0..).zip(choices(self.fresh, most)) {
            add(&mut all, sum);
            room.admit([tried / 4, 0, 0])?;
        }
        let mut done = 0;
        let mut moves = 0;
        while let Some(sum) = all.get(done).cloned() {
            for &player in game.players() {
                for mv in game.moves(&sum, player) {
                    add(&mut all, game.after(&sum, player, &mv));
                    moves += 1;
                    meter.spend(64)?;
                }
            }
            done += 1;
            room.admit([all.len() as u64, done as u64, moves])?;
        }
        Ok(all)
    }

    /// Each start of few piles, and small ones first.
    pub(super) fn examples(&self, plan: &Plan, pieces: &[Option<Vec<u64>>]) -> Vec<Vec<u32>> {
        const COUNT: usize = 120;
        let Some(piles) = plan.piles.filter(|it| it.counts[1] > 1) else { return Vec::new() };
        let total = |nodes: &Vec<u32>| -> u64 {
            nodes.iter().flat_map(|&node| pieces[node as usize].iter().flatten()).sum()
        };
        let (most, below) =
            if piles.is_apart { (piles.counts[1].min(3), 16) } else { (1, u32::MAX) };
        let mut all = Vec::from_iter(choices(self.fresh.min(below), most));
        all.retain(|nodes| nodes.iter().all(|&node| total(&vec![node]) > 0));
        all.sort_by_key(total);
        let game = &plan.games[0];
        let mut seen = HashSet::new();
        let alike = |&node: &u32| game.components(self.nodes[node as usize].1.clone(), true);
        all.retain(|nodes| {
            seen.len() < COUNT && seen.insert(Vec::from_iter(nodes.iter().map(alike)))
        });
        all
    }
}

/// Every ascending list of 1 to `most` numbers below `end`.
fn choices(end: u32, most: usize) -> impl Iterator<Item = Vec<u32>> {
    let next = move |list: &Vec<u32>| match list.iter().rposition(|&it| it + 1 < end) {
        Some(at) => Some([&list[..at], &vec![list[at] + 1; list.len() - at]].concat()),
        None => (list.len() < most).then(|| vec![0; list.len() + 1]),
    };
    std::iter::successors((end > 0).then(|| vec![0]), next)
}
