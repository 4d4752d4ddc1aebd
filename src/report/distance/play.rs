//! A distance game against the program. The person is Left.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::placements::Label;
use crate::engine::{Player, Ruleset, Solve};
use crate::families::distance::graph::Shape;
use crate::families::distance::{BoardSolver, Stones};
use crate::report::play::{Narrator, Objection, Verb};
use crate::support::words::joined;

/// The most vertices in one line of a drawing.
const MAX_WIDTH: usize = 25;

impl BoardSolver {
    fn names(&self, vertices: impl Iterator<Item = usize>) -> String {
        let names = joined(vertices.map(|vertex| self.name(&vertex)), " ");
        if names.is_empty() { "none".into() } else { names }
    }

    /// The vertices in each line of a drawing, if the board has rows.
    fn row_length(&self) -> Option<usize> {
        let graph = self.rules().board.graph();
        let length = match graph.shape {
            Shape::Grid { columns: 1 } | Shape::Cycle => graph.vertices().min(MAX_WIDTH),
            Shape::Grid { columns } | Shape::Queens { columns } => columns,
            _ => return None,
        };
        Some(length).filter(|length| (1..=MAX_WIDTH).contains(length))
    }
}

impl Narrator for BoardSolver {
    const MOVE: &str = "placement";
    const VERB: Verb = Verb { present: "place on", past: "placed on", gerund: "Placing on" };

    fn introduction(&self) -> String {
        let key =
            self.row_length().map(|_| "\nB is your stone, R is mine, and a dot is closed to you.");
        format!(
            "You place blue stones and I place red ones. A player who cannot place loses.\n{}{}",
            super::bans_in_words(&self.rules().game),
            key.unwrap_or("")
        )
    }

    fn instruction(&self) -> String {
        "Type a vertex.".into()
    }

    fn drawing(&self, stones: &Stones) -> String {
        let open = Vec::from_iter(self.rules().moves(stones, Player::Left));
        let Some(length) = self.row_length() else {
            return format!(
                "Stones: {}\nOpen to you: {}",
                self.summary(stones),
                self.names(open.into_iter())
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
            self.names((0..stones.owners.len()).filter(|&at| stones.owners[at] == Some(player)))
        });
        format!("blue {blue}, red {red}")
    }

    fn name(&self, &vertex: &usize) -> String {
        Label(self.rules().board.graph().label(vertex)).to_string()
    }

    fn read_move(&self, stones: &Stones, entry: &str) -> Result<usize, Objection> {
        let graph = self.rules().board.graph();
        let vertex = graph
            .vertex(entry)
            .or(graph.vertex(entry.trim_matches('"')))
            .ok_or(Objection::NoMove)?;
        if self.rules().is_legal(stones, Player::Left, &vertex) {
            return Ok(vertex);
        }
        let is_taken = stones.owners[vertex].is_some();
        let reason =
            if is_taken { "holds a stone" } else { "lies at a banned distance from a stone" };
        Err(Objection::Illegal(format!("{} {reason}.", self.name(&vertex))))
    }
}
