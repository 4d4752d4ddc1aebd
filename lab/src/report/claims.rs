//! What has become of a claim.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::text::json::{Quoted, Whole};
use crate::claims::{LostPiles, Proof, Verdict};
use crate::engine::ExactPeriod;
use crate::support::words::joined;

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { checked, height, .. } = self;
        let Some(claim) = &self.claim else {
            return write!(f, "No short rule was found. The stacks were searched up to {height}.");
        };
        writeln!(f, "Claim: {claim}")?;
        let stacks = joined(self.counterexample.iter().flatten(), " ");
        if let Some(outcome) = self.outcome {
            let [is, claimed] = if outcome.is_win() { ["won", "lost"] } else { ["lost", "won"] };
            return write!(f, "Refuted: {stacks} is {is}, but the claim makes it {claimed}.");
        }
        let plural = if *checked == 1 { "" } else { "s" };
        writeln!(
            f,
            "It agrees with search on the {checked} position{plural} with stacks up to {height}."
        )?;
        match self.verdict {
            Verdict::Proven => f.write_str("Proven for all heights."),
            Verdict::Refuted => write!(f, "Refuted: it misjudges {stacks}, or an option of that."),
            Verdict::Unproven => f.write_str("Unproven."),
        }
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stacks = self.counterexample.as_ref().map(|it| Vec::from_iter(it.iter().map(Quoted)));
        let mut object = serializer.serialize_struct("Proof", 7)?;
        object.serialize_field("verdict", &Quoted(self.verdict))?;
        object.serialize_field("claim", &self.claim.as_ref().map(Quoted))?;
        object.serialize_field("box", &self.height)?;
        object.serialize_field("checked", &self.checked)?;
        object.serialize_field("counterexample", &stacks)?;
        object.serialize_field("outcome", &self.outcome.map(Quoted))?;
        object.serialize_field("reason", &self.reason)?;
        object.end()
    }
}

/// Like `x(i) = 2 x(i-1) - x(i-3)`.
fn equation(recurrence: &[i64]) -> String {
    let mut text = String::from("x(i) =");
    let terms = (1..).zip(recurrence).filter(|term| *term.1 != 0);
    for (index, (back, &factor)) in terms.enumerate() {
        let sign = if factor < 0 {
            " -"
        } else if index > 0 {
            " +"
        } else {
            ""
        };
        let times = if factor.abs() > 1 { format!(" {}", factor.abs()) } else { String::new() };
        text += &format!("{sign}{times} x(i-{back})");
    }
    text
}

impl fmt::Display for LostPiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piles = if self.lost.is_empty() { "none".into() } else { joined(&self.lost, " ") };
        writeln!(f, "Lost piles up to {}: {piles}", self.last)?;
        let equation = self.recurrence.as_deref().map(equation);
        match (&self.period, equation) {
            (Ok(ExactPeriod { start, length }), equation) => {
                write!(f, "Proven: from pile {start} on, the outcomes have period {length}.")?;
                equation.map_or(Ok(()), |it| write!(f, " The later lost piles meet {it}."))
            }
            (Err(_), Some(it)) => write!(f, "Unproven: the later ones meet {it}."),
            (Err(_), None) => f.write_str("No linear recurrence was found."),
        }
    }
}

impl Serialize for LostPiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("LostPiles", 7)?;
        let period = self.period.as_ref().ok();
        object.serialize_field("verdict", &Quoted(self.verdict()))?;
        object.serialize_field("checked", &self.last.saturating_add(1))?;
        object.serialize_field("lost", &Vec::from_iter(self.lost.iter().map(Quoted)))?;
        object.serialize_field("recurrence", &self.recurrence)?;
        object.serialize_field("start", &period.map(|it| it.start))?;
        object.serialize_field("period", &period.map(|it| Whole(it.length.clone())))?;
        object.serialize_field("reason", &self.period.as_ref().err().map(|it| &it.reason))?;
        object.end()
    }
}
