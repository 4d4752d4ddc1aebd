//! An iterate of the star operator, as text and as a picture.

use alloc::format;
use alloc::string::String;
use core::fmt;

use serde::{Serialize, Serializer};

use super::json::{Quoted, Whole};
use super::svg::{Axis, Chart, Mark};
use super::words::joined;
use crate::games::star::{Convention, Iterate, Orbit, Stable, Vectors};
use crate::search::{Budget, Refusal, invalid};

/// The largest box that is drawn: about one position for each pixel.
const MAX_DRAWN: u64 = 700;

#[derive(Serialize)]
pub struct Star {
    #[serde(skip)]
    heading: String,
    below: Quoted<u64>,
    steps: Whole,
    members: Members,
    #[serde(skip_serializing_if = "Option::is_none")]
    partner: Option<Members>,
}

/// They are written as they are found. As one list they would take far more memory than the search.
struct Members(Iterate);

impl Star {
    /// The iterate after `steps` steps, or else the first that comes back.
    pub fn of(
        moves: &Vectors,
        below: u64,
        convention: Convention,
        steps: Option<u64>,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let orbit = Orbit::new(moves, below, convention, budget)?;
        let (iterate, steps, partner, state) = match steps {
            Some(steps) => {
                (orbit.iterate(steps)?, steps, None, format!("iterate {steps} below {below}"))
            }
            None => {
                let Stable { iterate, steps, partner } = orbit.stabilize()?;
                let end = if partner.is_some() { "a 2-cycle" } else { "stable" };
                let plural = if steps == 1 { "" } else { "s" };
                (iterate, steps, partner, format!("{end} below {below} after {steps} step{plural}"))
            }
        };
        let play = if convention == Convention::Normal { "Normal" } else { "Misere" };
        let (members, partner) = (Members(iterate), partner.map(Members));
        Ok(Self {
            heading: format!("{play} play: {state}."),
            below: Quoted(below),
            steps: Whole(steps.into()),
            members,
            partner,
        })
    }

    /// Call this before [`draw`](Self::draw), and best before the search.
    pub fn check_drawable(moves: &Vectors, below: u64) -> Result<(), Refusal> {
        if moves.dimensions() != 2 || below > MAX_DRAWN {
            invalid!(
                Inapplicable,
                "a picture needs moves of two coordinates, and a box of at most {MAX_DRAWN}"
            );
        }
        Ok(())
    }

    pub fn draw(&self) -> String {
        let axis = |label| Axis { label, first: 0, last: self.below.0 - 1, pixels: 560.0 };
        let mut chart = Chart::new(axis("first coordinate"), axis("second coordinate"));
        self.members.0.members().for_each(|member| chart.dot(member[0], member[1]));
        chart.finish("The star operator", &self.heading, &[(Mark::Dot, "move")])
    }
}

impl fmt::Display for Star {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.heading, self.members)?;
        self.partner.iter().try_for_each(|partner| write!(f, "\n{partner}"))
    }
}

impl Serialize for Members {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.members())
    }
}

impl fmt::Display for Members {
    /// Writes the notation of [`Vectors`], with ranges in the last coordinate.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut members = self.0.members().peekable();
        let mut separator = "";
        while let Some(first) = members.next() {
            write!(f, "{separator}{}", joined(&first, "x"))?;
            let (axis, mut after) = (first.len() - 1, first.clone());
            after[axis] += 1;
            while members.next_if_eq(&after).is_some() {
                after[axis] += 1;
            }
            if after[axis] > first[axis] + 1 {
                write!(f, "-{}", after[axis] - 1)?;
            }
            separator = ",";
        }
        f.write_str(if separator.is_empty() { "(no moves)" } else { "" })
    }
}
