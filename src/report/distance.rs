//! The solution of a distance game, with the vertices under their own labels.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Serialize, Serializer};

use super::json::Quoted;
use super::words::joined;
use crate::games::distance::{Analysis, Class, DistanceGame, Graph};

#[derive(Serialize)]
pub struct Placements<'a> {
    #[serde(skip)]
    game: &'a DistanceGame,
    #[serde(skip)]
    vertices: usize,
    /// The graph's line, in a file that holds several.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    class: Quoted<Class>,
    grundy: Option<u32>,
    left: Vec<Label>,
    right: Vec<Label>,
}

struct Label(String);

impl<'a> Placements<'a> {
    pub fn new(
        game: &'a DistanceGame,
        graph: &Graph,
        line: Option<usize>,
        analysis: &Analysis,
    ) -> Self {
        let [left, right] = [&analysis.left, &analysis.right]
            .map(|vertices| vertices.iter().map(|&vertex| Label(graph.label(vertex))).collect());
        let (class, grundy) = (Quoted(analysis.class), analysis.grundy);
        Self { game, vertices: graph.vertices(), line, class, grundy, left, right }
    }
}

impl fmt::Display for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game: DistanceGame { different, same }, vertices, class, .. } = self;
        let winner = match class.0 {
            Class::Next => "whoever starts wins",
            Class::Previous => "whoever starts loses",
            Class::Left => "Left wins, whoever starts",
            Class::Right => "Right wins, whoever starts",
        };
        self.line.iter().try_for_each(|line| write!(f, "Line {line}. "))?;
        write!(
            f,
            "Vertices: {vertices}. Banned distances: {{{different}}} between different colours, \
             {{{same}}} within a colour.\nClass {class}: {winner}."
        )?;
        self.grundy.iter().try_for_each(|value| write!(f, "\nGrundy value: {value}."))?;
        for (player, labels) in [("Left (blue)", &self.left), ("Right (red)", &self.right)] {
            let placements = joined(labels, " ");
            let placements = if labels.is_empty() { "none" } else { &placements };
            write!(f, "\nWinning placements for {player}: {placements}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Label {
    /// Quotes a label that could be taken for no placement, or for several.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain =
            |character: char| character.is_alphanumeric() || "_-.#+:/".contains(character);
        if self.0.chars().all(is_plain) && !self.0.eq_ignore_ascii_case("none") {
            f.write_str(&self.0)
        } else {
            write!(f, "{:?}", self.0)
        }
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse() {
            Ok(number) if number <= 1 << 53 => serializer.serialize_u64(number),
            _ => serializer.serialize_str(&self.0),
        }
    }
}
