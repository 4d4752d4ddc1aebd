//! Who wins each pile under each ban.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt, iter};

use serde::{Serialize, Serializer};

use super::json::Quoted;
use super::table::{Layout, hardest};
use super::words::joined;
use crate::lookup::Outcome;
use crate::pile::{Pile, Rules, Solver};
use crate::search::{Budget, Needs, Refusal};

/// One row for each pile, and one column for no ban and for each take that can be banned.
pub struct Grid {
    solver: Solver,
    bans: Vec<u64>,
    last: u64,
    layout: Layout,
}

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(skip)]
    grid: &'a Grid,
    pile: Quoted<u64>,
    outcome: Quoted<Outcome>,
    #[serde(serialize_with = "as_object")]
    by_ban: Vec<(u64, Quoted<Outcome>)>,
}

fn as_object<S: Serializer>(cells: &[(u64, Quoted<Outcome>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(cells.iter().copied())
}

impl Grid {
    pub fn new(rules: &Rules, last: u64, layout: Layout, budget: Budget) -> Result<Self, Refusal> {
        let bans = Vec::from_iter(rules.takes().iter().take_while(|_| rules.is_no_repeat()));
        budget.admit(Needs::at_least(last.saturating_mul(bans.len() as u64), 0))?;
        let mut grid = Self { solver: Solver::new(rules.clone(), budget), bans, last, layout };
        for pile in hardest(last) {
            grid.solver.decisive_ban(&pile.size)?;
            grid.solver.outcome(&pile)?;
        }
        Ok(grid)
    }

    pub fn heading(&self) -> String {
        let bans = self.bans.iter().map(u64::to_string);
        let names = self.line("pile", iter::once("none".into()).chain(bans));
        match self.layout {
            Layout::Csv => names,
            Layout::Text => format!(
                "{}\nThe result for the player to move, by the take that is banned:\n{names}",
                self.solver.rules().in_words()
            ),
        }
    }

    pub fn row(&mut self, pile: u64) -> Result<Row<'_>, Refusal> {
        let is_win = self.solver.outcome(&Pile::fresh(pile))?.is_win();
        let decisive = self.solver.decisive_ban(&pile.into())?;
        let cell = |ban| Quoted(Outcome::win_if(is_win != (decisive == Some(ban))));
        let by_ban = self.bans.iter().map(|&ban| (ban, cell(ban))).collect();
        Ok(Row { grid: self, pile: Quoted(pile), outcome: Quoted(Outcome::win_if(is_win)), by_ban })
    }

    fn line(
        &self,
        pile: impl fmt::Display,
        cells: impl Iterator<Item = impl fmt::Display>,
    ) -> String {
        if self.layout == Layout::Csv {
            return format!("{pile},{}", joined(cells, ","));
        }
        let width = |largest: u64| largest.to_string().len().max(4);
        let (first, rest) = (width(self.last), width(self.bans.last().copied().unwrap_or(0)));
        format!("{pile:>first$}  {}", joined(cells.map(|cell| format!("{cell:>rest$}")), " "))
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = iter::once(self.outcome).chain(self.by_ban.iter().map(|&(_, cell)| cell));
        f.write_str(&self.grid.line(self.pile, cells))
    }
}
