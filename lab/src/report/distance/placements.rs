//! The solution of a distance game, with the vertices under their own labels.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::ask::BoardSolution;
use crate::engine::Ruleset;
use crate::families::distance::{Class, Setting, written};
use crate::report::text::json::Quoted;
use crate::report::values::Heat;
use crate::support::words::joined;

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
    pub(super) winning: [&'a [usize]; 2],
    #[serde(flatten)]
    origin: Option<Origin>,
    class: Quoted<Class>,
    grundy: Option<u64>,
    left: Vec<Label>,
    right: Vec<Label>,
    /// The canonical form, if it was asked for. It is null if it is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Option<&'a str>>,
    #[serde(flatten)]
    heat: Option<Heat<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<Remoteness>,
}

/// In a partisan game it depends on who starts.
#[derive(Serialize)]
#[serde(untagged)]
enum Remoteness {
    Impartial(u64),
    Partisan { left: u64, right: u64 },
}

impl fmt::Display for Remoteness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impartial(moves) => moves.fmt(f),
            Self::Partisan { left, right } => {
                write!(f, "{left} if Left starts, {right} if Right does")
            }
        }
    }
}

pub(super) struct Label(pub(super) String);

impl<'a> Placements<'a> {
    pub fn new(setting: &'a Setting, origin: Option<Origin>, solution: &'a BoardSolution) -> Self {
        let BoardSolution { class, sides, value, thermograph } = solution;
        let winning = sides.each_ref().map(|side| &side.moves[..]);
        let label = |&vertex| Label(setting.graph().label(vertex));
        let [left, right] = winning.map(|vertices| vertices.iter().map(label).collect());
        let remoteness = match sides.each_ref().map(|side| side.remoteness) {
            [Some(left), Some(right)] if !setting.is_impartial() => {
                Some(Remoteness::Partisan { left, right })
            }
            [either, _] => either.map(Remoteness::Impartial),
        };
        let value = value.as_ref().map(|value| value.as_deref().ok());
        let class = Quoted(*class);
        let grundy = sides[0].grundy;
        let heat = thermograph.as_ref().map(|it| Heat(it.as_ref().ok()));
        Self { setting, winning, origin, class, grundy, left, right, value, heat, remoteness }
    }

    pub(super) fn verdict(&self) -> String {
        self.class.0.in_words()
    }

    pub(super) fn shown_value(&self) -> Option<&str> {
        self.value.map(|value| value.unwrap_or("unknown"))
    }
}

impl fmt::Display for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Some(Origin::Board(name)) => {
                write!(f, "{name}  class {}", self.class)?;
                self.grundy.iter().try_for_each(|value| write!(f, "  grundy {value}"))?;
                self.remoteness.iter().try_for_each(|moves| write!(f, "  remoteness {moves}"))?;
                self.heat.iter().try_for_each(|heat| write!(f, "  {heat:#}"))?;
                return self
                    .shown_value()
                    .iter()
                    .try_for_each(|value| write!(f, "  value {value}"));
            }
            Some(Origin::Line(line)) => write!(f, "Line {line}. ")?,
            None => {}
        }
        let vertices = self.setting.graph().vertices();
        write!(
            f,
            "Vertices: {vertices}. {}\n{}",
            self.setting.game.bans_in_words(),
            self.verdict()
        )?;
        self.shown_value().iter().try_for_each(|value| write!(f, "\nValue: {value}"))?;
        self.heat.iter().try_for_each(|heat| write!(f, "\n{heat}"))?;
        self.grundy.iter().try_for_each(|value| write!(f, "\nGrundy value: {value}."))?;
        self.remoteness.iter().try_for_each(|moves| write!(f, "\nRemoteness: {moves}."))?;
        for (player, labels) in [("Left (blue)", &self.left), ("Right (red)", &self.right)] {
            let placements = joined(labels, " ");
            let placements = if labels.is_empty() { "none" } else { &placements };
            write!(f, "\nWinning placements for {player}: {placements}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&written(&self.0))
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
