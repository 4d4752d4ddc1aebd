//! The lost positions of a box.

use std::fmt;

use marbles::Outcome;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::in_family;
use crate::ask::{Finding, Survey, Totals};
use crate::families::stacks::StackRules;
use crate::families::stacks::boxes::Measure;
use crate::input::STACK_COLUMN;
use crate::report::text::json::{Quoted, Stacks};
use crate::report::text::sheet::{Row, Sheet};

/// The columns of a [`Finding`].
pub fn list_sheet(survey: &Survey, game: &StackRules) -> Sheet {
    let mut sheet = Sheet::default();
    (1..=survey.top.len()).for_each(|place| sheet.column(format!("{STACK_COLUMN}{place}"), None));
    // The empty position is lost, so it has a family if any has.
    if game.family(&vec![0; survey.top.len()]).is_some() {
        sheet.column("family", None);
    }
    sheet
}

/// The columns of a [`Valued`].
pub fn table_sheet(game: &StackRules, top: &[u64], measure: Measure) -> Sheet {
    let mut sheet = Sheet::new(game.in_words());
    (1..)
        .zip(top)
        .for_each(|(place, height)| sheet.column(format!("{STACK_COLUMN}{place}"), Some(height)));
    sheet.column(measure, Some(&0));
    sheet
}

/// A position of a box, and its value.
pub struct Valued<'a>(pub &'a [u64], pub Measure, pub u64);

impl Row for Valued<'_> {
    fn cells(&self) -> Vec<String> {
        self.0.iter().chain([&self.2]).map(u64::to_string).collect()
    }
}

impl Serialize for Valued<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("stacks", &Stacks(self.0))?;
        object.serialize_entry(&Quoted(self.1), &self.2)?;
        object.end()
    }
}

impl Row for Finding<'_> {
    fn cells(&self) -> Vec<String> {
        let (stacks, family) = match *self {
            Self::Lost { stacks, family } => (stacks, family),
            Self::Counterexample { stacks, .. } => (stacks, None),
        };
        stacks.iter().map(u64::to_string).chain(family.map(|family| family.to_string())).collect()
    }
}

/// With `{:#}`, a lost position names its family. Without, it is bare, as scripts expect.
impl fmt::Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lost { stacks, family } if f.alternate() => {
                write!(f, "{}{}", Stacks(stacks), in_family(family))
            }
            Self::Lost { stacks, .. } => Stacks(stacks).fmt(f),
            Self::Counterexample { stacks, outcome } => {
                write!(f, "Counterexample, a {outcome} by search: {}", Stacks(stacks))
            }
        }
    }
}

impl Serialize for Finding<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (key, stacks, outcome, family) = match *self {
            Self::Lost { stacks, family } => ("stacks", stacks, Outcome::Loss, family),
            Self::Counterexample { stacks, outcome } => ("counterexample", stacks, outcome, None),
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry(key, &Stacks(stacks))?;
        object.serialize_entry("outcome", &Quoted(outcome))?;
        family.iter().try_for_each(|family| object.serialize_entry("family", family))?;
        object.end()
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} positions are lost", self.census.lost, self.census.positions)?;
        if self.is_sorted {
            let lost = &self.census.lost_in_any_order;
            write!(f, " with the stacks sorted, and {lost} in any order")?;
        }
        if let Some(classes) = self.classes {
            write!(f, ". Classes up to symmetry: {classes}")?;
        }
        match self.check {
            None => f.write_str("."),
            Some([0, _]) => f.write_str(".\nNo formula covers this box."),
            Some([checked, wrong]) => write!(
                f,
                ".\nThe formula covers {checked} of the positions. Counterexamples: {wrong}."
            ),
        }
    }
}

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { census, is_sorted, check, classes } = self;
        let counts = [
            ("lost", Some(census.lost.into())),
            ("positions", Some(census.positions.into())),
            ("lost_in_any_order", is_sorted.then(|| census.lost_in_any_order.clone())),
            ("checked", check.map(|[checked, _]| checked.into())),
            ("counterexamples", check.map(|[_, wrong]| wrong.into())),
            ("classes", classes.map(Into::into)),
        ];
        serializer.collect_map(
            counts.iter().filter_map(|(key, count)| Some((key, Quoted(count.as_ref()?)))),
        )
    }
}
