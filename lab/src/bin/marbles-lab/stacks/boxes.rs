//! The questions about a whole box.

use std::io::{self, IsTerminal, Write};

use marbles_lab::Budget;
use marbles_lab::ask::boxes::Measure;
use marbles_lab::ask::{AnyStacks, Finding, Survey};
use marbles_lab::report::stacks::{Valued, list_sheet, picture, table_sheet};
use marbles_lab::report::text::sheet::Format;

use super::Stacks;
use crate::exit::{Exit, Result};
use crate::output::{Output, with_progress};
use crate::save::Destination;

impl Stacks {
    pub(super) fn run_box(&self, game: &dyn AnyStacks, budget: Budget, out: &mut Output) -> Result {
        self.choose_format(out)?;
        let usage = |message: &str| Err(Exit::Usage(message.into()));
        let top = match (&self.height[..], self.count()) {
            ([_], 0) => {
                return usage(
                    "--box H needs --stacks N; or give a height for each stack, as in 3,3,5",
                );
            }
            (&[height], count) => marbles_lab::ask::boxes::cube(count, height)?,
            (heights, count) if count == 0 || count == heights.len() => heights.into(),
            (heights, count) => {
                return usage(&format!(
                    "--box has {} heights, but there are {count} stacks",
                    heights.len()
                ));
            }
        };
        if self.heights.iter().any(|height| height.0 != Some(0)) {
            return usage(
                "--box does not go with a position; write --box 3,3,5 for a height each, or --box H --stacks N",
            );
        }
        match (&self.output, self.grundy, self.remoteness) {
            (Some(path), ..) => {
                out.refuse_json("a picture")?;
                let file = Destination::new(path.clone(), &["svg"])?;
                let chosen = Vec::from_iter(self.vary.iter().map(|&place| place as usize - 1));
                let slices = with_progress(budget, |budget| game.slices(&top, &chosen, budget))?;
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

    fn survey(
        &self,
        game: &dyn AnyStacks,
        top: Vec<u64>,
        budget: Budget,
        out: &mut Output,
    ) -> Result {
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
            game.survey(&survey, budget, &mut |finding| {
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
    game: &dyn AnyStacks,
    top: &[u64],
    measure: Measure,
    budget: Budget,
    out: &mut Output,
) -> Result {
    // The heading waits until the search has been admitted.
    let sheet = table_sheet(game, top, measure);
    let mut written = None;
    game.tabulate(top, measure, budget, &mut |stacks, value| {
        let before = written.take().unwrap_or_else(|| out.heading(&sheet));
        written
            .insert(before.and_then(|()| out.row(&sheet, &Valued(stacks, measure, value))))
            .is_ok()
    })?;
    written.unwrap_or(Ok(()))
}
