//! The solution of a distance game, with the vertices under their own labels.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Serialize, Serializer};

use super::Setting;
use crate::games::distance::{Analysis, Class};
use crate::report::json::Quoted;
use crate::report::words::joined;
use crate::search::{Budget, Refusal};

/// Which of several boards an answer is about.
#[derive(Clone, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The graph's line in a file.
    Line(usize),
    /// Its name in a range. Each answer then takes one line.
    Board(String),
}

#[derive(Serialize)]
pub struct Placements<'a> {
    #[serde(skip)]
    pub(super) setting: &'a Setting,
    #[serde(skip)]
    pub analysis: Analysis,
    #[serde(flatten)]
    origin: Option<Origin>,
    class: Quoted<Class>,
    grundy: Option<u32>,
    left: Vec<Label>,
    right: Vec<Label>,
    /// The canonical form, if it was asked for. It may be unknown.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "or_null")]
    pub value: Option<Result<String, Refusal>>,
}

fn or_null<S: Serializer>(
    value: &Option<Result<String, Refusal>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().and_then(|value| value.as_ref().ok()).serialize(to)
}

pub(super) struct Label(pub(super) String);

impl<'a> Placements<'a> {
    pub fn of(
        setting: &'a Setting,
        origin: Option<Origin>,
        wants_value: bool,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let (board, open) = (&setting.board, &setting.start.open);
        let is_partisan = setting.game.different != setting.game.same;
        let (analysis, value) = match wants_value.then(|| board.evaluate(open, budget)) {
            None => (board.analyse(open, budget)?, None),
            Some(Ok((analysis, value))) => (analysis, Some(Ok(value))),
            // The class may be in reach where the form is not.
            Some(Err(refusal)) if is_partisan && refusal.is_spent() => {
                (board.analyse(open, budget)?, Some(Err(refusal)))
            }
            Some(Err(refusal)) => return Err(refusal),
        };
        let [left, right] = [&analysis.left, &analysis.right].map(|vertices| {
            vertices.iter().map(|&vertex| Label(board.graph().label(vertex))).collect()
        });
        let (class, grundy) = (Quoted(analysis.class), analysis.grundy);
        Ok(Self { setting, analysis, origin, class, grundy, left, right, value })
    }

    pub(super) fn verdict(&self) -> String {
        let winner = match self.class.0 {
            Class::Next => "whoever starts wins",
            Class::Previous => "whoever starts loses",
            Class::Left => "Left wins, whoever starts",
            Class::Right => "Right wins, whoever starts",
        };
        format!("Class {}: {winner}.", self.class)
    }

    pub(super) fn shown_value(&self) -> Option<&str> {
        self.value.as_ref().map(|value| value.as_deref().unwrap_or("unknown"))
    }
}

impl fmt::Display for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Some(Origin::Board(name)) => {
                write!(f, "{name}  class {}", self.class)?;
                self.grundy.iter().try_for_each(|value| write!(f, "  grundy {value}"))?;
                return self
                    .shown_value()
                    .iter()
                    .try_for_each(|value| write!(f, "  value {value}"));
            }
            Some(Origin::Line(line)) => write!(f, "Line {line}. ")?,
            None => {}
        }
        let vertices = self.setting.board.graph().vertices();
        write!(f, "Vertices: {vertices}. {}\n{}", self.setting.bans_in_words(), self.verdict())?;
        self.shown_value().iter().try_for_each(|value| write!(f, "\nValue: {value}"))?;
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
