//! Solves all that play can reach in a game, through the one interface for games.
//!
//! Each component is a **node**. Where the parts have Grundy values, that is all. A misère or partisan
//! sum also gets the list of its lost positions.

use marbles::Outcome;
use serde::Serialize;

use super::look::{Drawing, Look};
use super::pack::Stream;
use super::plan::{Piles, Plan};
use super::reach::Reach;
use super::wording::Wording;
use crate::engine::numbered::Numbered;
use crate::engine::{
    AnyGame, AnyPosition, PlayedOn, Player, Ruleset, Search, Sequence, Solve, WrittenPosition,
};
use crate::support::words::joined;
use crate::support::{Meter, Refusal};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Chart {
    /// Its name in an address.
    pub(super) game: String,
    /// That in the list of games.
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) wording: Wording,
    /// It does if the start is lost.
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
    pub(super) length: Length,
}

/// How soon play from the start can be over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Length {
    NoMove,
    WonAtOnce,
    Longer,
}

impl Length {
    fn of(game: &Numbered, start: &Vec<u32>, is_misere: bool) -> Self {
        let length = |mv| {
            let next = game.after(start, Player::Left, &mv);
            let is_won = !is_misere && game.moves(&next, Player::Right).next().is_none();
            if is_won { Self::WonAtOnce } else { Self::Longer }
        };
        game.moves(start, Player::Left).map(length).min().unwrap_or(Self::NoMove)
    }
}

/// The start and the length of a period that is soon found. A chart does without any other.
fn period(game: &mut Box<dyn AnyGame>, sequence: Sequence, meter: &mut Meter) -> Option<[u64; 2]> {
    const STEPS: u64 = 20_000_000;
    let period =
        meter.share(STEPS, |meter| game.borrowing(meter, |it| it.period(sequence))).ok()?;
    Some([period.start, period.length.to_u64()?])
}

impl Reach {
    pub(super) fn solved(self, plan: &mut Plan, meter: &mut Meter) -> Result<Chart, Refusal> {
        meter.temporary(|meter| self.solve(plan, meter))
    }

    fn solve(self, plan: &mut Plan, meter: &mut Meter) -> Result<Chart, Refusal> {
        let pieces = self.nodes.iter().map(|(look, at)| plan.games[self.looks[*look].0].pieces(at));
        let pieces = Vec::from_iter(pieces);
        let mut looks = self.drawn(plan, &pieces);
        let examples = self.examples(plan, &pieces);
        let Self { looks: sources, nodes, numbered, start, sums, .. } = self;
        let misere = plan.games[0].about().is_misere;
        let players = numbered.players();
        let is_sum = plan.piles.is_some_and(|it| it.is_apart) || start.len() > 1 || looks[0].splits;
        let has_values = is_sum && (sums.is_none() || misere && plan.is_tame(meter));
        let sequence = if has_values { Sequence::Grundy } else { Sequence::Outcome };
        for (look, (game, _)) in looks.iter_mut().zip(&sources).filter(|_| has_values || !is_sum) {
            look.period = period(&mut plan.games[*game], sequence, meter);
        }
        let length = Length::of(&numbered, &start, misere);
        let mut nim_sum = 0;

        let mut search = Search::new(numbered, meter.budget).with_misere(misere && !has_values);
        let mut stream = Stream::default();
        let held = meter.held();
        search.borrowing(meter, |search| {
            if plan.games[0].about().played_on == PlayedOn::Unwritten && !looks[0].splits {
                // Only a program's game can have a cycle, and this meets any.
                players
                    .iter()
                    .try_for_each(|&player| search.remoteness(&start, player).map(drop))?;
            }
            for (node, (look, at)) in (0..).zip(&nodes) {
                let mut value = 0;
                if has_values && looks[*look].splits {
                    value = plan.games[sources[*look].0].borrowing(search.meter(), |game| {
                        game.term(at, Player::Left, Sequence::Grundy)
                    })?;
                } else if has_values {
                    value = search.grundy(&vec![node])?.into();
                } else if sums.is_none() {
                    for &player in players.iter().rev() {
                        value =
                            2 * value + u64::from(search.outcome(&vec![node], player)?.is_win());
                    }
                }
                start.iter().filter(|&&it| it == node).for_each(|_| nim_sum ^= value);
                stream.number(value * looks.len() as u64 + *look as u64);
                let cells = pieces[node as usize].as_deref().unwrap_or_default();
                stream.cells(&cells[..looks[*look].cells], looks[*look].radix);
                players
                    .iter()
                    .for_each(|&it| stream.options(node, search.rules().options(node, it)));
            }
            Ok::<_, Refusal>(())
        })?;

        let mut search = Search::new(search.into_rules(), meter.budget).with_misere(misere);
        meter.release_to(held);
        let mut lost = Vec::new();
        let is_won = search.borrowing(meter, |search| {
            for sum in sums.iter().flatten() {
                for (side, &player) in players.iter().enumerate() {
                    let is_lost = !search.outcome(sum, player)?.is_win();
                    lost.extend(is_lost.then(|| format!("{side} {}", joined(sum, " "))));
                }
            }
            match has_values && sums.is_none() {
                true => Ok(nim_sum != 0),
                false => search.outcome(&start, Player::Left).map(Outcome::is_win),
            }
        })?;
        let has_words = looks.iter().any(|it| matches!(it.drawing, Drawing::Words));
        let label = |(look, at): &(usize, AnyPosition)| plan.games[sources[*look].0].summary(at);
        Ok(Chart {
            game: String::new(),
            name: String::new(),
            wording: Wording::of(plan),
            opponent_starts: !is_won,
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
            length,
        })
    }

    fn drawn(&self, plan: &Plan, pieces: &[Option<Vec<u64>>]) -> Vec<Look> {
        let look = |(look, (game, _)): (usize, &(usize, WrittenPosition))| {
            let first = self.nodes.iter().find(|node| node.0 == look);
            let graph = first.and_then(|(_, at)| plan.games[*game].graph(at));
            let about = plan.games[*game].about();
            let own = (0..).zip(&self.nodes).filter(|(_, node)| node.0 == look).map(|it| it.0);
            // The numbers in a program's position may be anything. They are rows if no move raises one.
            let shown = |node: u32| {
                let cells = pieces[node as usize].as_ref()?;
                let players = self.numbered.players().iter();
                let options = players.flat_map(|&it| self.numbered.options(node, it)).flatten();
                let mut after =
                    options.flat_map(|&it| pieces[it as usize].iter().flatten().zip(cells));
                (about.played_on != PlayedOn::Unwritten || after.all(|(new, old)| new <= old))
                    .then_some(cells)
            };
            Look::new(
                &*plan.games[*game],
                graph,
                &Vec::from_iter(own.map(shown)),
                self.splits[look],
            )
        };
        self.looks.iter().enumerate().map(look).collect()
    }
}
