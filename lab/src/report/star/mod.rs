//! Iterates of the star operator, as text and as pictures.

mod members;
mod picture;

use std::fmt;

pub use members::Members;
use serde::Serialize;

use crate::families::star::{Convention, Orbit, Stable, Vectors};
use crate::report::text::json::{Quoted, Whole};
use crate::support::{Budget, Refusal};

pub struct Request {
    pub moves: Vectors,
    pub below: u64,
    pub convention: Convention,
    /// Without this, the stars go on until a game comes back.
    pub steps: Option<u64>,
}

/// One iterate, or every one.
pub struct Star {
    pub heading: String,
    start: String,
    dimensions: usize,
    below: u64,
    /// The steps to the result, its place in the list, and that of a partner with a step of its own.
    result: (u64, usize, Option<usize>),
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Step {
    /// Whether the text begins with the number of the step.
    #[serde(skip)]
    is_numbered: bool,
    #[serde(skip)]
    number: u64,
    below: Quoted<u64>,
    steps: Whole,
    pub members: Members,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<Members>,
}

impl Request {
    /// The iterate after `steps` steps, or else the first that comes back.
    pub fn last(&self, budget: Budget) -> Result<Star, Refusal> {
        let orbit = Orbit::new(&self.moves, self.below, self.convention, budget)?;
        let (iterate, steps, partner, cycle) = match self.steps {
            Some(steps) => (orbit.iterate(steps)?, steps, None, None),
            None => {
                let Stable { iterate, steps, partner } = orbit.stabilize()?;
                let cycle = 1 + u64::from(partner.is_some());
                (iterate, steps, partner, Some(cycle))
            }
        };
        let step =
            Step { partner: partner.map(Members), ..self.step(steps, Members(iterate), false) };
        Ok(self.star(vec![step], steps, cycle))
    }

    /// Every iterate up to that one, each once.
    pub fn all(&self, budget: Budget) -> Result<Star, Refusal> {
        let orbit = Orbit::new(&self.moves, self.below, self.convention, budget)?;
        let (iterates, cycle) = orbit.all(self.steps.unwrap_or(u64::MAX))?;
        let end = iterates.len() as u64 - cycle.unwrap_or(1);
        let numbered = |(number, iterate)| self.step(number, Members(iterate), true);
        let mut star = self.star((0..).zip(iterates).map(numbered).collect(), end, cycle);
        match self.steps.zip(cycle) {
            Some((wanted, cycle)) => {
                let same = end + (wanted - end) % cycle;
                star.heading += &format!(" Iterate {wanted} is that of step {same}.");
                star.result = (wanted, same as usize, None);
            }
            None => {
                star.result = (end, end as usize, (cycle == Some(2)).then_some(end as usize + 1))
            }
        }
        Ok(star)
    }

    fn step(&self, number: u64, members: Members, is_numbered: bool) -> Step {
        Step {
            is_numbered,
            number,
            below: Quoted(self.below),
            steps: Whole(number.into()),
            members,
            partner: None,
        }
    }

    fn star(&self, steps: Vec<Step>, end: u64, cycle: Option<u64>) -> Star {
        let below = self.below;
        let plural = if end == 1 { "" } else { "s" };
        let state = match cycle {
            None => format!("iterate {end} below {below}"),
            Some(1) => format!("stable below {below} after {end} step{plural}"),
            Some(_) => format!("a 2-cycle below {below} after {end} step{plural}"),
        };
        let play = if self.convention == Convention::Normal { "Normal" } else { "Misere" };
        let start = self.moves.to_string();
        let dimensions = self.moves.dimensions();
        Star {
            heading: format!("{play} play: {state}."),
            start,
            dimensions,
            below,
            result: (end, 0, None),
            steps,
        }
    }
}

impl Star {
    /// The number of steps to the result, the result, and the other game of a 2-cycle.
    pub fn result(&self) -> (u64, &Members, Option<&Members>) {
        let (steps, at, partner) = self.result;
        let Step { members, partner: own, .. } = &self.steps[at];
        (steps, members, own.as_ref().or(partner.map(|at| &self.steps[at].members)))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_numbered {
            write!(f, "{}: ", self.number)?;
        }
        write!(f, "{}", self.members)?;
        self.partner.iter().try_for_each(|partner| write!(f, "\n{partner}"))
    }
}
