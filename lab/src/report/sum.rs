//! The answer about a sum.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::answers::partial_in_words;
use super::text::json::Quoted;
use crate::engine::{AnyGame, AnyMove, Solution, Verdict, WrittenPosition};
use crate::support::words::joined;

pub struct SumAnswer<'a> {
    pub games: Vec<&'a dyn AnyGame>,
    pub parts: &'a [(usize, WrittenPosition)],
    pub verdict: Verdict,
}

impl SumAnswer<'_> {
    fn write_move(&self, mv: &AnyMove, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let AnyMove::InPart(index, mv) = mv else { return write!(f, "{mv}") };
        let number = index + 1;
        let (_, given) = &self.parts[*index];
        match &**mv {
            AnyMove::Take(take) => write!(f, "Take {take} from pile {number} (of size {given})."),
            AnyMove::Break(mv) => {
                let leaves =
                    if mv.leaves.is_empty() { "nothing".into() } else { joined(&mv.leaves, " + ") };
                write!(
                    f,
                    "Take {} from pile {number} (of size {given}), and leave {leaves}.",
                    mv.take
                )
            }
            AnyMove::Vertex(vertex) => write!(f, "Place on {vertex} in part {number} ({given})."),
            mv => write!(f, "Move to {mv} in part {number} (from {given})."),
        }
    }
}

impl fmt::Display for SumAnswer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for game in &self.games {
            if self.games.len() > 1 {
                write!(f, "{}: ", game.about().name)?;
            }
            let has_bans = game.takes().is_ok_and(|rules| rules.is_no_repeat());
            writeln!(
                f,
                "{}{}",
                game.about().in_words,
                if has_bans { " Each pile keeps its own ban." } else { "" }
            )?;
        }
        let Solution { outcome, grundy, moves, .. } = match &self.verdict {
            Verdict::Impartial(solution) => solution,
            Verdict::Partisan(class, value) => {
                return write!(f, "{}\nValue: {value}", class.in_words());
            }
        };
        write!(f, "The player to move {}", if outcome.is_win() { "wins" } else { "loses" })?;
        grundy.iter().try_for_each(|value| write!(f, ": the Grundy value is {value}"))?;
        f.write_str(".")?;
        moves.iter().try_for_each(|mv| writeln!(f).and_then(|()| self.write_move(mv, f)))?;
        if moves.iter().any(AnyMove::is_sample) {
            write!(f, "\nThere may be more: {}.", partial_in_words())?;
        }
        Ok(())
    }
}

impl Serialize for SumAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        match &self.verdict {
            Verdict::Partisan(class, value) => {
                object.serialize_entry("class", &Quoted(class))?;
                object.serialize_entry("value", value)?;
            }
            Verdict::Impartial(Solution { outcome, grundy, moves, .. }) => {
                object.serialize_entry("outcome", &Quoted(outcome))?;
                grundy.iter().try_for_each(|value| object.serialize_entry("grundy", value))?;
                object.serialize_entry("moves", moves)?;
                if moves.iter().any(AnyMove::is_sample) {
                    object.serialize_entry("partial", &true)?;
                }
            }
        }
        object.end()
    }
}
