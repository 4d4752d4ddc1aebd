use clap::Args;
use marbles::ask::{AnyRules, PileTable, Question};
use marbles::report::pile::table::{self, ByBan};
use marbles::report::pile::{PileAnswer, Term};
use marbles::report::text::sheet::{Format, Row, Sheet};
use marbles::solve::{Pile, Sequence};
use marbles::{Budget, Refusal};

use crate::args::{ANY_RULES, example, number, one_of};
use crate::exit::{Exit, Result};
use crate::output::{Output, say};

/// Tabulate the fresh piles from 0 to N
#[derive(Args)]
#[command(after_help = example("table marbles:4 --to 12 --format csv"))]
pub struct Tabulate {
    #[arg(help = ANY_RULES)]
    rules: AnyRules,
    /// The last pile
    #[arg(long, value_name = "N", value_parser = number(0, u64::MAX))]
    to: u64,
    /// json has one object a line; bfile is the OEIS b-file format [default: text]
    #[arg(long, value_parser = one_of(&[Format::Text, Format::Csv, Format::Json, Format::BFile]))]
    format: Option<Format>,
    /// The b-file's sequence: outcome is 1 for a win, moves is the number of winning takes
    /// [default: grundy, or outcome under misere]. Other formats can add remoteness
    #[arg(long, value_name = "SEQUENCE", value_parser = one_of(&Sequence::ALL))]
    of: Option<Sequence>,
    /// Print who wins under each ban: a column for none, and one for each banned take
    #[arg(long, conflicts_with = "of")]
    by_ban: bool,
}

impl Tabulate {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        out.choose(self.format)?;
        let (rules, is_b_file) = (&self.rules, out.format == Format::BFile);
        let usage = |message: &str| Err(Exit::Usage(message.into()));
        let table = || PileTable::new(rules, self.to, budget);
        match (self.by_ban, self.of) {
            (true, _) if is_b_file => {
                usage("a b-file holds one sequence, so --by-ban needs text, csv or json")
            }
            (true, _) => {
                let bans = table().bans()?;
                let row = |pile, outcomes: Vec<_>| ByBan::new(pile, &bans, &outcomes);
                print(&table::by_ban(rules, self.to, &bans), table().by_ban(&bans)?, row, out)
            }
            (_, sequence) if is_b_file => {
                let usual =
                    if rules.has_grundy_values() { Sequence::Grundy } else { Sequence::Outcome };
                let sequence = sequence.unwrap_or(usual);
                let row = |pile: u64, term| Term(pile.into(), sequence, term);
                print(&Sheet::default(), table().terms(sequence)?, row, out)
            }
            (_, None | Some(Sequence::Remoteness)) => {
                let (grundy, remoteness) = (rules.has_grundy_values(), self.of.is_some());
                let mut question = Question { grundy, remoteness, ..Question::default() };
                let mut table = table();
                // The Grundy values are left out if only they are out of reach.
                drop(table.solutions(Question { grundy: false, ..question })?);
                if grundy
                    && let Err(refusal) =
                        table.solver.term(&Pile::fresh(self.to).into(), Sequence::Grundy)
                {
                    say(&format_args!("note: Grundy values are {}", Exit::from(refusal)));
                    question.grundy = false;
                }
                let row = |pile: u64, solution| PileAnswer::new(pile.into(), solution);
                print(
                    &table::answers(rules, self.to, question),
                    table.solutions(question)?,
                    row,
                    out,
                )
            }
            _ => usage(
                "that --of goes only with --format bfile; other formats always hold the sequence",
            ),
        }
    }
}

fn print<T, R: Row>(
    sheet: &Sheet,
    answers: impl Iterator<Item = Result<T, Refusal>>,
    row: impl Fn(u64, T) -> R,
    out: &mut Output,
) -> Result {
    out.heading(sheet)?;
    (0..).zip(answers).try_for_each(|(pile, answer)| out.row(sheet, &row(pile, answer?)))
}
