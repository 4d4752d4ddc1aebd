//! Solves all that play can reach in a game, through the one interface for games.
//!
//! Each component is a **node**. Where the parts have Grundy values, that is all. A misère or partisan
//! sum also gets the list of its lost positions.

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashSet;
use serde::Serialize;

use super::look::{Drawing, Look};
use super::pack::Stream;
use super::plan::{Piles, Plan};
use crate::engine::numbered::{Numbered, Numbering};
use crate::engine::{Form, Given, Opaque, Player, Ruleset, Search, Sequence, Solve};
use crate::support::words::joined;
use crate::support::{Budget, Limit, Meter, Refusal};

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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Chart {
    /// Its name in an address.
    pub(super) game: String,
    pub(super) title: String,
    pub(super) rules: String,
    pub(super) piece: [&'static str; 2],
    /// The game's own reason, if it has a short one.
    pub(super) lesson: &'static [&'static str],
    pub(super) opponent_starts: bool,
    pub(super) misere: bool,
    pub(super) partisan: bool,
    /// Whether the nodes hold Grundy values. Otherwise they hold 1 for a win, or nothing if `lost` is given.
    pub(super) has_values: bool,
    pub(super) looks: Vec<Look>,
    pub(super) nodes: String,
    /// The words for each node, if any is drawn in words.
    pub(super) labels: Vec<String>,
    /// Each is the player to move, and the nodes that still have a move in ascending order.
    pub(super) lost: Option<Vec<String>>,
    pub(super) start: Vec<u32>,
    pub(super) piles: Option<Piles>,
    /// Small starts, of which no two are alike, where the piles can be chosen.
    pub(super) examples: Vec<Vec<u32>>,
    #[serde(skip)]
    pub(super) is_won: bool,
}

/// All that a plan can reach, before it is solved.
pub(super) struct Reach {
    /// For each look, its game and its start.
    looks: Vec<(usize, Given)>,
    nodes: Vec<(usize, Opaque)>,
    numbered: Numbered,
    /// The nodes below this are the starts that can be chosen.
    fresh: u32,
    start: Vec<u32>,
    splits: Vec<bool>,
    /// The positions of a sum that has no values.
    sums: Option<Vec<Vec<u32>>>,
}

impl Reach {
    pub(super) fn of(plan: &mut Plan, room: Room, meter: &mut Meter) -> Result<Self, Refusal> {
        let (mut looks, mut starts) = (Vec::<(usize, Given)>::new(), Vec::new());
        // A start that is no position, as in Building Nim, is left out.
        let form = plan.games[0].about().form;
        for given in plan.piles.iter().flat_map(|it| it.all(form)) {
            starts.extend(plan.games[0].position(&given).map(|at| (0, at)));
        }
        let fresh = starts.len();
        for (game, given) in &plan.start {
            let is_same =
                |it: &(usize, Given)| it.0 == *game && (it.1 == *given || given.size().is_ok());
            let look = looks.iter().position(is_same).unwrap_or(looks.len());
            looks.extend((look == looks.len()).then(|| (*game, given.clone())));
            starts.push((look, plan.games[*game].position(given)?));
        }
        let games = Vec::from_iter(looks.iter().map(|it| &*plan.games[it.0]));
        // A pile knows its own past, so its moves are the same whoever is called Left.
        let is_impartial =
            games.iter().all(|it| it.about().is_impartial || it.about().form == Form::Pile);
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
        let (game, mut seen, mut all) = (&self.numbered, HashSet::new(), Vec::new());
        let mut add = |all: &mut Vec<Vec<u32>>, sum: Vec<u32>| {
            let sum = game.canonical(sum);
            all.extend(seen.insert(sum.clone()).then_some(sum));
        };
        add(&mut all, self.start.clone());
        for sum in choices(self.fresh, most).take(room.positions as usize * 4) {
            add(&mut all, sum);
        }
        let (mut done, mut moves) = (0, 0);
        while let Some(sum) = all.get(done).cloned() {
            for &player in game.players() {
                for made in game.moves(&sum, player) {
                    add(&mut all, game.after(&sum, player, &made));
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
    fn examples(&self, plan: &Plan, pieces: &[Option<Vec<u64>>]) -> Vec<Vec<u32>> {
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
        let (game, mut seen) = (&plan.games[0], HashSet::new());
        let alike = |&node: &u32| game.components(self.nodes[node as usize].1.clone(), true);
        all.retain(|nodes| {
            seen.len() < COUNT && seen.insert(Vec::from_iter(nodes.iter().map(alike)))
        });
        all
    }

    pub(super) fn solved(self, plan: &mut Plan, budget: Budget) -> Result<Chart, Refusal> {
        let pieces = self.nodes.iter().map(|(look, at)| plan.games[self.looks[*look].0].pieces(at));
        let pieces = Vec::from_iter(pieces);
        let (looks, examples) = (self.drawn(plan, &pieces), self.examples(plan, &pieces));
        let Self { looks: sources, nodes, numbered, start, sums, .. } = self;
        let (misere, players) = (plan.games[0].about().is_misere, numbered.players());
        let is_sum = plan.piles.is_some_and(|it| it.is_apart) || start.len() > 1 || looks[0].splits;
        let has_values = is_sum && (sums.is_none() || plan.shows_values);

        let mut search = Search::reversed_if(misere && !has_values, numbered, budget);
        search.meter().open();
        if plan.games[0].about().form == Form::Unwritten && !looks[0].splits {
            // Only a program's game can have a cycle, and this meets any.
            players.iter().try_for_each(|&player| search.remoteness(&start, player).map(drop))?;
        }
        let mut stream = Stream::default();
        for (node, (look, at)) in (0..).zip(&nodes) {
            let mut value = 0;
            if has_values && looks[*look].splits {
                value = plan.games[sources[*look].0].term(at, Player::Left, Sequence::Grundy)?;
            } else if has_values {
                value = search.grundy(&vec![node])?.into();
            } else if sums.is_none() {
                for &player in players.iter().rev() {
                    value = 2 * value + u64::from(search.outcome(&vec![node], player)?.is_win());
                }
            }
            stream.number(value * looks.len() as u64 + *look as u64);
            let cells = pieces[node as usize].as_deref().unwrap_or_default();
            stream.cells(&cells[..looks[*look].cells], looks[*look].radix);
            players.iter().for_each(|&it| stream.options(node, search.rules().options(node, it)));
        }

        let mut search = Search::reversed_if(misere, search.into_rules(), budget);
        let (mut lost, mut is_won) = (Vec::new(), false);
        search.meter().open();
        for sum in sums.iter().flatten() {
            for (side, &player) in players.iter().enumerate() {
                let is_lost = !search.outcome(sum, player)?.is_win();
                lost.extend(is_lost.then(|| format!("{side} {}", joined(sum, " "))));
            }
        }
        if !is_sum {
            is_won = search.outcome(&start, Player::Left)?.is_win();
        }
        let has_words = looks.iter().any(|it| matches!(it.drawing, Drawing::Words));
        let label = |(look, at): &(usize, Opaque)| plan.games[sources[*look].0].summary(at);
        Ok(Chart {
            game: String::new(),
            title: joined(plan.games.iter().map(|it| &it.about().name), " + "),
            rules: plan.in_words(),
            piece: ["marble", "marbles"],
            lesson: &[],
            opponent_starts: false,
            misere,
            partisan: players.len() > 1,
            has_values,
            labels: nodes.iter().filter(|_| has_words).map(label).collect(),
            looks,
            nodes: stream.text(),
            lost: sums.is_some().then_some(lost),
            start,
            piles: plan.piles,
            examples,
            is_won: is_won || is_sum,
        })
    }

    fn drawn(&self, plan: &Plan, pieces: &[Option<Vec<u64>>]) -> Vec<Look> {
        let look = |(look, (game, start)): (usize, &(usize, Given))| {
            let about = plan.games[*game].about();
            let own = (0..).zip(&self.nodes).filter(|(_, node)| node.0 == look).map(|it| it.0);
            // The numbers in a program's position may be anything. They are rows if no move raises one.
            let shown = |node: u32| {
                let cells = pieces[node as usize].as_ref()?;
                let players = self.numbered.players().iter();
                let options = players.flat_map(|&it| self.numbered.options(node, it)).flatten();
                let mut after =
                    options.flat_map(|&it| pieces[it as usize].iter().flatten().zip(cells));
                (about.form != Form::Unwritten || after.all(|(new, old)| new <= old))
                    .then_some(cells)
            };
            Look::new(about, start, &Vec::from_iter(own.map(shown)), self.splits[look])
        };
        self.looks.iter().enumerate().map(look).collect()
    }
}

/// Every ascending list of 1 to `most` numbers below `end`.
fn choices(end: u32, most: usize) -> impl Iterator<Item = Vec<u32>> {
    let next = move |list: &Vec<u32>| match list.iter().rposition(|&it| it + 1 < end) {
        Some(at) => Some([&list[..at], &vec![list[at] + 1; list.len() - at]].concat()),
        None => (list.len() < most).then(|| vec![0; list.len() + 1]),
    };
    core::iter::successors((end > 0).then(|| vec![0]), next)
}
