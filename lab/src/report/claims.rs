//! What has become of a claim.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::text::json::{Quoted, Whole};
use crate::claims::{Automaton, LostPiles, Numeration, Proof, Verdict};
use crate::engine::ExactPeriod;
use crate::support::words::joined;

fn in_words(automaton: &Automaton) -> String {
    let system =
        if automaton.numeration() == Numeration::Binary { "binary" } else { "Zeckendorf's system" };
    let plural = if automaton.states() == 1 { "" } else { "s" };
    format!("{} state{plural}, in {system}", automaton.states())
}

impl Serialize for Automaton {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Automaton", 2)?;
        object.serialize_field("numeration", &Quoted(self.numeration()))?;
        object.serialize_field("states", &self.states())?;
        object.end()
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { checked, height, .. } = self;
        let automaton = String::from_iter(
            self.automaton.iter().map(|it| format!("Automaton: {}.\n", in_words(it))),
        );
        let aside =
            self.reason.iter().map(|why| format!("Automata have decided it, since {why}.\n"));
        let proven = automaton + &String::from_iter(aside) + "Proven for all heights.";
        let Some(claim) = &self.claim else {
            if self.verdict == Verdict::Proven {
                return f.write_str(&proven);
            }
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
            Verdict::Proven => f.write_str(&proven),
            Verdict::Refuted => write!(f, "Refuted: it misjudges {stacks}, or an option of that."),
            Verdict::Unproven => f.write_str("Unproven."),
        }
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stacks = self.counterexample.as_ref().map(|it| Vec::from_iter(it.iter().map(Quoted)));
        let mut object = serializer.serialize_struct("Proof", 8)?;
        object.serialize_field("verdict", &Quoted(self.verdict))?;
        object.serialize_field("claim", &self.claim.as_ref().map(Quoted))?;
        object.serialize_field("box", &self.height)?;
        object.serialize_field("checked", &self.checked)?;
        object.serialize_field("counterexample", &stacks)?;
        object.serialize_field("outcome", &self.outcome.map(Quoted))?;
        object.serialize_field("reason", &self.reason)?;
        object.serialize_field("automaton", &self.automaton)?;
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
        let period = self.period.iter().map(|ExactPeriod { start, length }| {
            format!("from pile {start} on, the outcomes have period {length}")
        });
        let automaton = self
            .automaton
            .iter()
            .map(|it| format!("an automaton of {}, gives every outcome", in_words(it)));
        match (joined(period.chain(automaton), ", and "), equation) {
            (proven, Some(it)) if proven.is_empty() => {
                write!(f, "Unproven: the later ones meet {it}.")
            }
            (proven, None) if proven.is_empty() => f.write_str("No linear recurrence was found."),
            (proven, Some(it)) => write!(f, "Proven: {proven}. The later lost piles meet {it}."),
            (proven, None) => write!(f, "Proven: {proven}."),
        }
    }
}

impl Serialize for LostPiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("LostPiles", 8)?;
        let period = self.period.as_ref().ok();
        object.serialize_field("verdict", &Quoted(self.verdict()))?;
        object.serialize_field("checked", &self.last.saturating_add(1))?;
        object.serialize_field("lost", &Vec::from_iter(self.lost.iter().map(Quoted)))?;
        object.serialize_field("recurrence", &self.recurrence)?;
        object.serialize_field("start", &period.map(|it| it.start))?;
        object.serialize_field("period", &period.map(|it| Whole(it.length.clone())))?;
        let unproven = self.period.as_ref().err().filter(|_| self.automaton.is_none());
        object.serialize_field("reason", &unproven.map(|it| &it.reason))?;
        object.serialize_field("automaton", &self.automaton)?;
        object.end()
    }
}
