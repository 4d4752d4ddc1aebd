//! The questions about a whole box.

use std::io::{self, IsTerminal, Write};

use marbles_lab::Budget;
use marbles_lab::ask::{Finding, Slices, Starts, Survey, boxes};
use marbles_lab::games::{Measure, StackRules, StackSolver};
use marbles_lab::report::stacks::{Formula, Valued, grid, list_sheet, picture, table_sheet};
use marbles_lab::report::text::sheet::Format;

use super::Stacks;
use crate::args::count_of_stacks;
use crate::exit::{Exit, Result};
use crate::output::{Output, with_progress};
use crate::save::Destination;

impl Stacks {
    pub(super) fn run_box(
        &self,
        game: &StackRules,
        count: Option<u64>,
        budget: Budget,
        out: &mut Output,
    ) -> Result {
        let usage = |message: &str| Err(Exit::Usage(message.into()));
        let top = match (&self.height[..], count) {
            ([_], None) if game.has_symmetry() => {
                return usage(
                    "--box H needs --stacks N; or give a height for each stack, as in 3,3,5",
                );
            }
            (&[height], count) => boxes::cube(count_of_stacks(game, count)?, height)?,
            (heights, Some(count)) if count != heights.len() as u64 => {
                return usage(&format!(
                    "--box has {} heights, but there are {count} stacks",
                    heights.len()
                ));
            }
            (heights, _) => heights.into(),
        };
        if self.check && game.is_misere() {
            Formula::of(game, top.len())?;
        }
        match (&self.output, self.grundy, self.remoteness) {
            (Some(path), ..) => {
                out.refuse_json("a picture")?;
                let file = Destination::new(path.clone(), &["svg"])?;
                let chosen = Vec::from_iter(self.vary.iter().map(|&place| place as usize - 1));
                let slices =
                    with_progress(budget, |budget| Slices::of(game, &top, &chosen, budget))?;
                file.save(&picture(game, &slices), out)
            }
            (_, true, true) => {
                usage("a box has a table of --grundy or of --remoteness; give one of them")
            }
            (_, true, _) => tabulate(game, &top, Measure::Grundy, budget, out),
            (_, _, true) => tabulate(game, &top, Measure::Remoteness, budget, out),
            _ => self.survey(game, top, budget, out),
        }
    }

    fn survey(&self, game: &StackRules, top: Vec<u64>, budget: Budget, out: &mut Output) -> Result {
        let is_csv = out.format == Format::Csv;
        let survey = Survey {
            top,
            lists: self.list || is_csv,
            checks: self.check,
            up_to_symmetry: self.up_to_symmetry,
        };
        let is_seen = survey.lists && io::stdout().is_terminal();
        // Scripts read the plain list as bare numbers.
        let names_families = !out.is_json() && (is_seen || self.up_to_symmetry);
        // The heading waits until the search has been admitted.
        let mut sheet = None;
        let mut written = Ok(());
        let mut print = |finding: Finding| match &sheet {
            _ if !is_csv && names_families => Ok(writeln!(out, "{finding:#}")?),
            _ if !is_csv => out.answer(&finding),
            Some(sheet) => out.row(sheet, &finding),
            None => {
                let sheet = sheet.insert(list_sheet(&survey, game));
                out.heading(sheet).and_then(|()| out.row(sheet, &finding))
            }
        };
        let mut search = |budget| {
            survey.run(game, budget, |finding| {
                if written.is_ok() {
                    written = print(finding);
                }
            })
        };
        // A bar would be torn by a list on the same screen.
        let totals = if is_seen { search(budget) } else { with_progress(budget, search) };
        let totals = written.and(totals.map_err(Exit::from))?;
        match sheet {
            Some(_) => Ok(()),
            None if is_csv => out.heading(&list_sheet(&survey, game)),
            None => out.answer(&totals),
        }
    }
}

fn tabulate(
    game: &StackRules,
    top: &[u64],
    measure: Measure,
    budget: Budget,
    out: &mut Output,
) -> Result {
    // The heading waits until the search has been admitted.
    let sheet = table_sheet(game, top, measure);
    let mut written = None;
    StackSolver::new(game.clone(), budget).tabulate(top, measure, &mut |stacks, value| {
        let before = written.take().unwrap_or_else(|| out.heading(&sheet));
        written
            .insert(before.and_then(|()| out.row(&sheet, &Valued(stacks, measure, value))))
            .is_ok()
    })?;
    written.unwrap_or(Ok(()))
}

pub(super) fn grid(game: &StackRules, count: usize, budget: Budget, out: &mut Output) -> Result {
    let Some(most) = game.tokens().filter(|_| !game.is_misere()) else {
        return Err(Exit::Usage("--grid is for Building Nim under normal play".into()));
    };
    let mut starts = Starts::new(count, budget)?;
    let sheet = grid::sheet(most, count, out.format);
    out.heading(&sheet)?;
    for tokens in 1..=most {
        for row in grid::rows(tokens, &starts.row(tokens)?, out.format) {
            out.row(&sheet, &row)?;
        }
    }
    Ok(())
}
