//! The games that every page holds as charts, in a pupil's words.

use super::chart::Chart;
use super::plan::{Piles, Plan};
use crate::engine::{AnyGame, PlayedOn, WrittenPosition};
use crate::families::game;
use crate::support::{Budget, Meter, Refusal};

pub(super) struct Entry {
    /// The name in an address, the lab's own name, and the title.
    pub(super) names: [&'static str; 3],
    /// The largest pile, and the most piles. A board has none.
    pub(super) piles: (u64, usize),
    start: &'static str,
    pub(super) piece: [&'static str; 2],
    /// The moves, and how a game on its own ends.
    pub(super) rules: [&'static str; 2],
    pub(super) lesson: &'static str,
}

pub(super) const MARBLE: [&str; 2] = ["marble", "marbles"];
const MATCH: [&str; 2] = ["match", "matches"];
pub(super) const STONE: [&str; 2] = ["stone", "stones"];

#[rustfmt::skip]
const ENTRIES: [Entry; 9] = [
    Entry {
        names: ["nim", "nim", "Nim"], piles: (15, 5), start: "3 5 7", piece: MARBLE,
        rules: ["Take as many marbles as you like from one row.", "Whoever takes the last marble wins."],
        lesson: "Write the rows in binary, and leave an even number of 1s in every column.",
    },
    Entry {
        names: ["misere-nim", "nim/misere", "Misère Nim"], piles: (15, 5), start: "3 5 7", piece: MATCH,
        rules: ["Take as many matches as you like from one row.", "Whoever takes the last match loses."],
        lesson: "Write the rows in binary, and leave an even number of 1s in every column. \
                   But if no row would have more than one match, leave an odd number of matches.",
    },
    Entry {
        names: ["kayles", "kayles", "Kayles"], piles: (20, 5), start: "7 4", piece: ["pin", "pins"],
        rules: ["Take one pin, or two that stand side by side. That may split a row.", "Whoever takes the last pin wins."],
        lesson: "",
    },
    Entry {
        names: ["squares", "squares", "Taking Squares"], piles: (200, 1), start: "40", piece: MARBLE,
        rules: ["Take a square number of marbles: 1, 4, 9, 16 and so on.", "Whoever takes the last marble wins."],
        lesson: "",
    },
    Entry {
        names: ["fibonacci-nim", "fibonacci-nim", "Fibonacci Nim"],
        piles: (100, 1), start: "20", piece: MARBLE,
        rules: ["Take at most twice what your opponent has just taken. If nothing has been taken yet, take \
                any number of marbles, but not all.", "Whoever takes the last marble wins."],
        lesson: "Split the pile into the Fibonacci numbers 1, 2, 3, 5, 8, 13, ..., always choosing the \
                   largest that fits. Taking the smallest of them wins, if you may take so many.",
    },
    Entry {
        names: ["wythoff", "wythoff", "Wythoff's Game"], piles: (30, 2), start: "7,10", piece: MARBLE,
        rules: ["Take any number of marbles from one row, or the same number from both.", "Whoever takes the last marble wins."],
        lesson: "Leave a lost pair. Each begins with the smallest number that no earlier pair has used, \
                   and their differences are 0, 1, 2, 3 and so on.",
    },
    Entry {
        names: ["circular", "circular:2", "Circular Nim"], piles: (5, 4), start: "3,5,4,2", piece: MARBLE,
        rules: ["Take as many marbles as you like from one stack, or from two neighbours.", "Whoever takes the last marble wins."],
        lesson: "Make each stack equal to the one opposite.",
    },
    Entry {
        names: ["col", "col", "Col"], piles: (0, 0), start: "grid:3x3", piece: STONE,
        rules: ["Place a stone on an empty point, but never next to one of your own.", "Blue starts. A player who cannot place loses."],
        lesson: "",
    },
    Entry {
        names: ["snort", "snort", "Snort"], piles: (0, 0), start: "grid:3x3", piece: STONE,
        rules: ["Place a stone on an empty point, but never next to one of your opponent's.", "Blue starts. A player who cannot place loses."],
        lesson: "",
    },
];

pub(super) fn has(name: &str) -> bool {
    ENTRIES.iter().any(|entry| entry.names[0] == name)
}

/// The entry of the same game, whatever name that was given. Failing that, it is the one that differs
/// only in who wins at the end.
pub(super) fn like(other: &dyn AnyGame) -> Option<&'static Entry> {
    let own_name = |name: &str| Some(game(name, Budget::default()).ok()?.about().name.clone());
    let named = |name: &str| {
        let name = own_name(name)?;
        ENTRIES.iter().find(|entry| own_name(entry.names[1]).as_ref() == Some(&name))
    };
    let about = Some(other.about()).filter(|it| it.played_on != PlayedOn::Unwritten)?;
    named(&about.name).or_else(|| named(&about.name.replace("/misere", "")))
}

impl Entry {
    pub(super) fn is_misere(&self) -> bool {
        self.names[1].ends_with("/misere")
    }

    fn chart(&self, meter: &mut Meter) -> Result<Chart, Refusal> {
        let Self { names: [address, name, title], piles: (most, count), .. } = *self;
        let game = game(name, meter.budget)?;
        let start = self
            .start
            .split(' ')
            .map(|it| Ok((0, WrittenPosition::read(game.about().played_on, it)?)));
        let start = start.collect::<Result<Vec<_>, Refusal>>()?;
        let piles = match start[0].1 {
            WrittenPosition::Pile(..) => Some(Piles::of_pile(most, count)),
            WrittenPosition::Stacks(_) => Some(Piles::of_stacks(most, count)),
            _ => None,
        };
        let chart = Plan { games: vec![game], start, piles }.chart(meter)?;
        Ok(Chart { game: address.into(), name: title.into(), ..chart })
    }
}

pub(super) fn charts(meter: &mut Meter) -> Result<Vec<Chart>, Refusal> {
    ENTRIES.iter().map(|entry| entry.chart(meter)).collect()
}
