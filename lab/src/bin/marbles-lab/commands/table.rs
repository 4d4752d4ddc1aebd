use clap::Args;
use marbles_lab::ask::{PileTable, Question};
use marbles_lab::report::answers::{Answer, Subject, Term};
use marbles_lab::report::pile::table::{self, ByBan};
use marbles_lab::report::text::sheet::{Format, Row, Sheet};
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Refusal};

use crate::args::{Game, RULES, example, number, one_of, refuse_stacks};
use crate::exit::{Exit, Result};
use crate::output::{Output, say};

/// Tabulate the fresh piles from 0 to N
#[derive(Args)]
#[command(after_help = example("table marbles:4 --to 12 --format csv"))]
#[command(mut_arg("game", |it| it.help(RULES)))]
pub struct Tabulate {
    #[command(flatten)]
    game: Game,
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
        let mut game = self.game.with(budget)?;
        let measure = match self.of {
            Some(Sequence::Remoteness) => "--remoteness",
            None | Some(Sequence::Grundy) if game.about().has_grundy_values() => "--grundy",
            _ => "--list",
        };
        let format = [Format::Csv, Format::Json]
            .contains(&out.format)
            .then(|| format!(" --format {}", out.format));
        refuse_stacks(&*game, self.to, &[measure, &format.unwrap_or_default()].concat())?;
        let is_b_file = out.format == Format::BFile;
        let rules = &game.about().clone();
        let usage = |message: &str| Err(Exit::Usage(message.into()));
        let mut table = PileTable::new(&mut *game, self.to)?;
        match (self.by_ban, self.of) {
            (true, _) if is_b_file => {
                usage("a b-file holds one sequence, so --by-ban needs text, csv or json")
            }
            (true, _) => {
                let (bans, rows) = table.by_ban()?;
                let row = |pile, outcomes: Vec<_>| ByBan::new(pile, &bans, &outcomes);
                print(&table::by_ban(rules, self.to, &bans), rows, row, out)
            }
            (_, sequence) if is_b_file => {
                let usual =
                    if rules.has_grundy_values() { Sequence::Grundy } else { Sequence::Outcome };
                let sequence = sequence.unwrap_or(usual);
                let row = |pile: u64, term| Term(Subject::Pile(pile.into()), sequence, term);
                print(&Sheet::default(), table.terms(sequence)?, row, out)
            }
            (_, None | Some(Sequence::Remoteness)) => {
                let grundy = rules.has_grundy_values();
                let remoteness = self.of.is_some();
                let mut question = Question { grundy, remoteness, ..Question::default() };
                // The Grundy values are left out if only they are out of reach.
                drop(table.solutions(Question { grundy: false, ..question })?);
                if grundy && let Err(refusal) = table.try_grundy() {
                    say(&format_args!("note: Grundy values are {}", Exit::from(refusal)));
                    question.grundy = false;
                }
                let row = |pile: u64, solution| Answer {
                    subject: Subject::Pile(pile.into()),
                    solution,
                    lists_takes: rules.lists_takes,
                };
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
