//! Periods, of one game and of many.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::ask::{Periods, Record};
use crate::engine::ExactPeriod;
use crate::report::text::json::{Quoted, Whole};
use crate::support::Limit;
use crate::support::words::joined;

fn lines(periods: &Periods) -> impl Iterator<Item = String> {
    periods.found.iter().map(|(sequence, found)| match found {
        Ok(ExactPeriod { start, length }) => format!("{sequence}: start {start}, period {length}"),
        Err(unknown) if unknown.limit == Limit::Size && unknown.solved == 0 => {
            format!("{sequence}: unknown, as the lab has no proof for these rules")
        }
        Err(unknown) => format!("{sequence}: unknown after {} piles", unknown.solved),
    })
}

impl fmt::Display for Periods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.game.in_words, joined(lines(self), "\n"))
    }
}

impl Serialize for Periods {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Found {
            Proven { start: u64, period: Whole },
            Unknown { unknown_up_to: u64 },
        }
        serializer.collect_map(self.found.iter().map(|(sequence, found)| {
            let found = match found.clone() {
                Ok(ExactPeriod { start, length }) => Found::Proven { start, period: Whole(length) },
                Err(unknown) => Found::Unknown { unknown_up_to: unknown.solved },
            };
            (Quoted(sequence), found)
        }))
    }
}

/// The periods of a named game for one k, on one line.
#[derive(Serialize)]
pub struct PeriodsOfK {
    pub k: u64,
    #[serde(flatten)]
    pub periods: Periods,
}

impl fmt::Display for PeriodsOfK {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {}", self.periods.game.name, joined(lines(&self.periods), "; "))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((period, takes)) = self.period.zip(self.takes.as_ref()) else {
            return f.write_str("No set was solved.");
        };
        let takes = joined(takes, ",");
        let solved = self.sets - self.unknown;
        write!(f, "The longest period is {period}, for the takes {takes}. Sets solved: {solved}.")
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Record", 4)?;
        object.serialize_field("period", &self.period)?;
        object.serialize_field("takes", &self.takes)?;
        object.serialize_field("sets", &Quoted(self.sets))?;
        object.serialize_field("unknown", &Quoted(self.unknown))?;
        object.end()
    }
}
