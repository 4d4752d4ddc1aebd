//! How a distance game is named, and how it looks to Left.

use super::graph::Shape;
use super::labels::written;
use super::{BoardSolver, Boards, DistanceGame, Graph, Setting, Stones};
use crate::engine::{
    AnyGame, AnyPosition, Family, Objection, PlayedOn, Player, Ruleset, Solve, Words,
    WrittenPosition,
};
use crate::families::Entry;
use crate::support::words::{joined, titled};
use crate::support::{Budget, Meter, Refusal, Set, invalid};

const NAMES: [&str; 3] = ["col", "snort", "node-kayles"];

pub(in crate::families) const ENTRY: Entry = Entry { names: "col, snort, node-kayles", read };

fn read(name: &str, is_misere: bool, budget: Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>> {
    let game: DistanceGame = name.parse().ok()?;
    let partisan = || {
        invalid!(Inapplicable, "{name} is partisan, and only an impartial game may end in /misere")
    };
    if is_misere && game.different != game.same {
        return Some(partisan());
    }
    Some(Ok(<dyn AnyGame>::new(BoardSolver::without_board(game, is_misere, budget))))
}

impl BoardSolver {
    /// The game without its type, and its start.
    pub fn into_game(self) -> (Box<dyn AnyGame>, AnyPosition) {
        let start = AnyPosition::new(self.rules().start.clone());
        (<dyn AnyGame>::new(self), start)
    }
}

/// The most vertices in one line of a drawing.
const MAX_WIDTH: usize = 25;

fn names(graph: &Graph, vertices: impl Iterator<Item = usize>) -> String {
    let names = joined(vertices.map(|vertex| written(&graph.label(vertex))), " ");
    if names.is_empty() { "none".into() } else { names }
}

/// The vertices in each line of a drawing, if the board has rows.
fn row_length(graph: &Graph) -> Option<usize> {
    let length = match graph.shape {
        Shape::Grid { columns: 1 } | Shape::Cycle => graph.vertices().min(MAX_WIDTH),
        Shape::Grid { columns } | Shape::Queens { columns } => columns,
        _ => return None,
    };
    Some(length).filter(|length| (1..=MAX_WIDTH).contains(length) && graph.vertices() > 0)
}

impl Family for Setting {
    const PLAYED_ON: PlayedOn = PlayedOn::Board;
    const WORDS: Words = Words {
        noun: "placement",
        present: "place on",
        past: "placed on",
        gerund: "Placing on",
        ..Words::PLAY
    };

    fn name(&self) -> String {
        let named = NAMES.iter().find(|name| name.parse().as_ref() == Ok(&self.game));
        named.unwrap_or(&"this distance game").to_string()
    }

    fn moves_in_words(&self) -> String {
        format!("Left places blue stones, and Right red ones. {}", self.game.bans_in_words())
    }

    fn position(&mut self, given: &WrittenPosition, meter: &mut Meter) -> Result<Stones, Refusal> {
        let name = given.to_string();
        if let Some(empty) = self.named.get(&name) {
            return Ok(empty.clone());
        }
        let empty = self.add(&Boards::single(&name)?, &Default::default(), meter)?;
        self.named.insert(name, empty.clone());
        Ok(empty)
    }

    fn for_pupils(&self) -> [String; 2] {
        let DistanceGame { different, same } = &self.game;
        let bans = match different == same {
            true => vec![(same, "another stone")],
            false => vec![(same, "one of your own"), (different, "one of your opponent's")],
        };
        let ban = |(steps, whose): (&Set, &str)| match steps.largest() {
            1 => format!("next to {whose}"),
            _ => format!("{steps:#} steps from {whose}"),
        };
        let bans =
            joined(bans.into_iter().filter(|(steps, _)| !steps.is_empty()).map(ban), ", nor ");
        let link = if bans.is_empty() { "" } else { ", but never " };
        [titled(&self.name()), format!("Place a stone on an empty point{link}{bans}.")]
    }

    fn instruction(&self) -> String {
        "You are Left. In a drawing B is your stone, R is mine, and a dot is closed to you.\nType a vertex.".into()
    }

    fn drawing(&self, stones: &Stones) -> String {
        let graph = self.board(stones).graph();
        let open = Vec::from_iter(self.moves(stones, Player::Left));
        let Some(length) = row_length(graph) else {
            return format!(
                "Stones: {}\nOpen to you: {}",
                self.summary(stones),
                names(graph, open.into_iter())
            );
        };
        let width = (stones.owners.len() - 1).to_string().len() + 1;
        let cells = Vec::from_iter(stones.owners.iter().enumerate().map(|(vertex, owner)| {
            let cell = match owner {
                Some(Player::Left) => "B".into(),
                Some(Player::Right) => "R".into(),
                None if open.contains(&vertex) => vertex.to_string(),
                None => ".".into(),
            };
            format!("{cell:>width$}")
        }));
        joined(cells.chunks(length).map(<[String]>::concat), "\n")
    }

    fn summary(&self, stones: &Stones) -> String {
        let [blue, red] = [Player::Left, Player::Right].map(|player| {
            names(
                self.board(stones).graph(),
                (0..stones.owners.len()).filter(|&at| stones.owners[at] == Some(player)),
            )
        });
        format!("blue {blue}, red {red}")
    }

    fn pieces(&self, stones: &Stones) -> Option<Vec<u64>> {
        Some(stones.owners.iter().map(|owner| owner.map_or(0, |it| 1 + it as u64)).collect())
    }

    fn move_name(&self, stones: &Stones, &vertex: &usize) -> String {
        written(&self.board(stones).graph().label(vertex))
    }

    fn read_move(&self, stones: &Stones, entry: &str) -> Result<usize, Objection> {
        let graph = self.board(stones).graph();
        let vertex = graph
            .vertex(entry)
            .or(graph.vertex(entry.trim_matches('"')))
            .ok_or(Objection::NoMove)?;
        if self.is_legal(stones, Player::Left, &vertex) {
            return Ok(vertex);
        }
        let is_taken = stones.owners[vertex].is_some();
        let reason =
            if is_taken { "holds a stone" } else { "lies at a banned distance from a stone" };
        Err(Objection::Illegal(format!("{} {reason}.", self.move_name(stones, &vertex))))
    }
}
