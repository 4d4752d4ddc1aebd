//! Chooses the starts that a chart holds, and says what would fit if they do not.

use std::cmp::Reverse;
use std::iter::successors;

use serde::Serialize;

use super::chart::{Chart, Length};
use super::reach::{Reach, Room};
use crate::ask::Terms;
use crate::engine::{AnyGame, PlayedOn, Sum, WrittenPosition};
use crate::families::game;
use crate::support::words::joined;
use crate::support::{Limit, Meter, Natural, Refusal, invalid};

const MAX_PARTS: usize = 30;
/// For a start that nobody has asked for. It is small enough to be tried at once.
const MODEST: Room = Room { positions: 20_000, moves: 1_000_000 };

/// The starts that a pupil may choose.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Piles {
    pub(super) most: u64,
    /// The fewest piles, and the most.
    pub(super) counts: [usize; 2],
    /// Whether each pile is a part of its own.
    pub(super) is_apart: bool,
}

impl Piles {
    pub(super) fn of_pile(most: u64, count: usize) -> Self {
        Self { most, counts: [1, count], is_apart: count > 1 }
    }

    pub(super) fn of_stacks(most: u64, count: usize) -> Self {
        Self { most, counts: [count; 2], is_apart: false }
    }

    /// Each start of one part.
    pub(super) fn all(self, played_on: PlayedOn) -> impl Iterator<Item = WrittenPosition> {
        let radix = self.most + 1;
        let count = if self.is_apart { 1 } else { self.counts[0] as u32 };
        (0..radix.pow(count)).map(move |index| {
            let piles = (0..count).rev().map(|place| index / radix.pow(place) % radix);
            if played_on == PlayedOn::Pile { WrittenPosition::fresh(index) } else { stacks(piles) }
        })
    }
}

pub(super) fn stacks(heights: impl IntoIterator<Item = u64>) -> WrittenPosition {
    WrittenPosition::Stacks(heights.into_iter().map(Natural::from).collect())
}

pub(super) struct Plan {
    pub(super) games: Vec<Box<dyn AnyGame>>,
    /// Each part is the index of its game, and a position.
    pub(super) start: Vec<(usize, WrittenPosition)>,
    pub(super) piles: Option<Piles>,
}

fn is_too_large(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::Unknown(it) if it.limit == Limit::Size)
}

impl Plan {
    pub(super) fn fixed(
        games: Vec<Box<dyn AnyGame>>,
        start: Vec<(usize, WrittenPosition)>,
    ) -> Self {
        Self { games, start, piles: None }
    }

    fn reach(&mut self, room: Room, meter: &mut Meter) -> Result<Reach, Refusal> {
        meter.temporary(|meter| Reach::of(self, room, meter))
    }

    pub(super) fn chart(&mut self, meter: &mut Meter) -> Result<Chart, Refusal> {
        self.reach(Room::PAGE, meter)?.solved(self, meter)
    }

    /// Whether each part is one tame heap, so that Grundy values guide misère play too.
    pub(super) fn is_tame(&mut self, meter: &mut Meter) -> bool {
        self.start.iter().all(|(game, given)| {
            let values = self.games[*game].borrowing(meter, |game| {
                let at = game.position(given)?;
                game.tame_values(&at)
            });
            values.is_ok_and(|values| values.is_some_and(|it| it.len() == 1))
        })
    }

    /// The start as a SUM.
    fn written(&self) -> String {
        let term = |parts: &[(usize, WrittenPosition)]| {
            let positions = joined(parts.iter().map(|it| &it.1), " ");
            format!("{} {positions}", self.games[parts[0].0].about().name)
        };
        joined(self.start.chunk_by(|a, b| a.0 == b.0).map(term), " + ")
    }

    /// The largest start of this shape, among a few, that is sure to fit.
    fn smaller(mut self, meter: &mut Meter) -> Option<String> {
        let whole = self.start.clone();
        let mut fitting = None;
        for most in successors(Some(1_u64), |most| Some(most + most.div_ceil(2))).take(40) {
            let lowered = |(game, given): &(usize, WrittenPosition)| {
                let text = given.to_string();
                let runs =
                    text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
                let capped =
                    runs.map(String::from_utf8_lossy).map(|run| match run.parse::<Natural>() {
                        Ok(number) if number.is_at_least(most) => most.to_string(),
                        _ => run.into(),
                    });
                Some((
                    *game,
                    WrittenPosition::read(
                        self.games[*game].about().played_on,
                        &String::from_iter(capped),
                    )
                    .ok()?,
                ))
            };
            self.start = whole.iter().map(lowered).collect::<Option<_>>()?;
            match self.reach(Room { positions: Room::PAGE.positions, ..MODEST }, meter) {
                Ok(_) => fitting = Some(self.written()),
                Err(Refusal::Invalid(_)) => {}
                Err(_) => break,
            }
        }
        fitting
    }
}

/// The lower starts that a pupil may choose too, and the room that they may take.
fn choice_below(parts: &[(usize, WrittenPosition)]) -> Option<(Piles, Room)> {
    if let [(_, WrittenPosition::Stacks(stacks))] = parts {
        let heights = stacks.iter().map(Natural::to_u64).collect::<Option<Vec<_>>>()?;
        let most =
            heights.iter().copied().max().filter(|it| (1..Room::PAGE.positions).contains(it))?;
        let cube = (most + 1).checked_pow(heights.len() as u32)?;
        let own: u64 = heights.iter().map(|height| height + 1).product();
        let fits = cube <= own.saturating_mul(2).clamp(5000, Room::PAGE.positions);
        return fits.then(|| (Piles::of_stacks(most, heights.len()), Room::PAGE));
    }
    let sizes = parts.iter().map(|it| it.1.size().ok()?.to_u64()).collect::<Option<Vec<_>>>()?;
    let most = sizes.into_iter().max().filter(|it| (1..MODEST.positions).contains(it))?;
    Some((Piles::of_pile(most, parts.len()), MODEST))
}

pub(super) fn for_sum(
    Terms { games, parts, .. }: Terms,
    meter: &mut Meter,
) -> Result<Chart, Refusal> {
    if parts.len() > MAX_PARTS {
        invalid!(OutOfRange, "the page shows at most {MAX_PARTS} parts of a sum");
    }
    if parts.len() > 1 {
        Sum::check(&games)?;
    }
    let choice = choice_below(&parts).filter(|_| games.len() == 1);
    let mut plan = Plan { piles: choice.map(|it| it.0), ..Plan::fixed(games, parts) };
    if let Some(Ok(reach)) = choice.map(|(_, room)| plan.reach(room, meter)) {
        return reach.solved(&mut plan, meter);
    }
    plan.piles = None;
    match plan.chart(meter) {
        Err(refusal) if is_too_large(&refusal) => {
            let Refusal::Unknown(unknown) = refusal else { unreachable!() };
            let fitting = plan.smaller(meter).map(|it| format!("; '{it}' would fit"));
            invalid!(OutOfRange, "{}{}", unknown.reason, fitting.unwrap_or_default())
        }
        chart => chart,
    }
}

/// The first of some ever smaller plans that is modest, with a start that is won, and not in one move, if one is near.
pub(super) fn for_game(name: &str, meter: &mut Meter) -> Result<Chart, Refusal> {
    let mut plan = Plan::fixed(vec![game(name, meter.budget)?], Vec::new());
    plan.games[0].rename(name);
    for (piles, starts) in candidates(&mut *plan.games[0]) {
        let mut charts = Vec::new();
        let valid = |it: &WrittenPosition| plan.games[0].position(it).is_ok();
        for start in Vec::from_iter(starts.into_iter().filter(valid)) {
            (plan.piles, plan.start) = (piles, vec![(0, start)]);
            match plan.reach(MODEST, meter).and_then(|it| it.solved(&mut plan, meter)) {
                Ok(chart) if chart.length == Length::Longer && !chart.opponent_starts => {
                    return Ok(chart);
                }
                Ok(chart) => charts.push(chart),
                Err(refusal) if is_too_large(&refusal) => break,
                Err(refusal) => return Err(refusal),
            }
        }
        let best = charts.into_iter().min_by_key(|it| Reverse(it.length));
        if let Some(chart) = best.filter(|it| it.length != Length::NoMove) {
            return Ok(chart);
        }
    }
    invalid!(OutOfRange, "no start that suits the page was found; give one with --play")
}

fn candidates(game: &mut dyn AnyGame) -> Vec<(Option<Piles>, Vec<WrittenPosition>)> {
    match game.about().played_on {
        PlayedOn::Pile => {
            // Play should last some rounds, even if the takes are large.
            let takes = game.takes().ok();
            let least =
                takes.as_ref().and_then(|it| it.numbers().iter().next()).filter(|&it| it > 20);
            let most = takes.map(|it| it.largest_take()).filter(|it| (150..=1000).contains(it));
            let large =
                least.map(|it| it.saturating_mul(3)).into_iter().chain(most.map(|it| it + it / 4));
            let fixed = |size: u64| {
                (None, (size..=size.saturating_add(3)).map(WrittenPosition::fresh).collect())
            };
            let chosen = |most: u64| {
                let least = (most * 2 / 3).min(22);
                let starts = (least..least + 4).chain(most - 3..=most);
                (Some(Piles::of_pile(most, 1)), starts.map(WrittenPosition::fresh).collect())
            };
            large.map(fixed).chain([200, 100, 50, 25, 12].map(chosen)).collect()
        }
        PlayedOn::Stacks => {
            // Without a symmetry, play never touches a further stack.
            let more = if game.stacks().is_ok_and(|it| !it.has_symmetry() && it.tokens().is_none())
            {
                0
            } else {
                2
            };
            let mut counts =
                (1..=MAX_PARTS).filter(|&it| game.position(&stacks(vec![0; it])).is_ok());
            let Some(fewest) = counts.next() else { return Vec::new() };
            let count = counts.take(more).last().unwrap_or(fewest).max(fewest);
            let plan = |most: u64| {
                let start = |turn: usize| {
                    stacks(
                        (0..count)
                            .map(|at| [3, 5, 4, 2, 6][(at + turn) % 5].min(most - at as u64 % 2)),
                    )
                };
                let starts = (0..3).map(start).chain([stacks(vec![0; count])]);
                (Some(Piles::of_stacks(most, count)), starts.collect())
            };
            let fits =
                |most: &u64| (most + 1).checked_pow(count as u32).is_some_and(|it| it <= 5000);
            [30, 12, 7, 4, 3, 2, 1].into_iter().filter(fits).map(plan).collect()
        }
        _ => vec![(None, vec![WrittenPosition::Board("grid:3x3".into())])],
    }
}
