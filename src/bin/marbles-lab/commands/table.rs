use std::io::Write;

use clap::{ArgMatches, Command};
use marbles::Rules;
use marbles::solve::{Pile, Sequence, Solver};

use super::moves;
use crate::failure::{Failure, Result};
use crate::output::{Output, say};
use crate::{args, words};

pub fn command() -> Command {
    args::command("table", "Tabulate the fresh piles from 0 to N", "marbles:4 --to 12 --format csv")
        .args([
            args::rules(),
            args::option("to", "N", "The last pile")
                .required(true)
                .value_parser(args::number(0, u64::MAX)),
            args::option(
                "format",
                "FORMAT",
                "json has one object a line; bfile is the OEIS b-file format [default: text]",
            )
            .value_parser(["text", "csv", "json", "bfile"]),
            args::sequence(
                "The b-file's sequence: outcome is 1 for a win, moves is the number of winning \
                 takes [default: grundy, or outcome under misere]",
            ),
        ])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let rules: Rules = args::get(matches, "RULES");
    let last = args::get::<u64>(matches, "to");
    let format = match (args::optional::<String>(matches, "format"), out.is_json) {
        (Some(format), true) if format != "json" => {
            return Err(Failure::Usage(format!(
                "--json conflicts with --format {format}; give one of them"
            )));
        }
        (format, is_json) => format.unwrap_or(if is_json { "json" } else { "text" }.into()),
    };
    let sequence = args::optional(matches, "of");
    if format != "bfile" || sequence == Some(Sequence::Moves) {
        moves::check_listing(&rules, last, args::budget(matches))?;
    }
    if format == "bfile" {
        let default = if rules.is_misere() { Sequence::Outcome } else { Sequence::Grundy };
        return b_file(&mut args::solver(matches), sequence.unwrap_or(default), last, out);
    }
    if sequence.is_some() {
        return Err(Failure::Usage(
            "--of goes only with --format bfile; other formats hold every sequence".into(),
        ));
    }

    // Two searches run side by side.
    let mut budget = args::budget(matches);
    budget.memory /= if rules.is_misere() { 1 } else { 2 };
    let mut solver = Solver::new(rules.clone(), budget);
    for size in hardest(last) {
        moves::solve(&mut solver, &Pile::fresh(size))?;
    }
    let has_grundy = !rules.is_misere()
        && solver
            .grundy(&Pile::fresh(last))
            .map_err(|refusal| {
                say(&format_args!("note: Grundy values are {}", Failure::of_solver(refusal)))
            })
            .is_ok();

    let width = last.to_string().len().max(4);
    let row =
        |pile: &str, outcome: &str, grundy: Option<&str>, takes: &str| match (&*format, grundy) {
            ("csv", Some(grundy)) => format!("{pile},{outcome},{takes},{grundy}"),
            ("csv", None) => format!("{pile},{outcome},{takes}"),
            (_, Some(grundy)) => format!("{pile:>width$}  {outcome:<7}  {grundy:>6}  {takes}"),
            (_, None) => format!("{pile:>width$}  {outcome:<7}  {takes}"),
        };
    if format == "text" {
        writeln!(out, "{}", rules.in_words())?;
    }
    out.is_json = format == "json";
    if !out.is_json {
        writeln!(out, "{}", row("pile", "outcome", has_grundy.then_some("grundy"), "takes"))?;
    }
    for pile in (0..=last).map(Pile::fresh) {
        let (outcome, takes) = moves::solve(&mut solver, &pile)?;
        let grundy = has_grundy.then(|| solver.grundy(&pile)).transpose()?;
        let text = || {
            let grundy = grundy.map(|value| value.to_string());
            row(
                &pile.size.to_string(),
                &outcome.to_string(),
                grundy.as_deref(),
                &words::answer_line(&takes),
            )
        };
        out.answer(text, || {
            let mut json = moves::to_json(&pile, outcome, &takes);
            grundy.inspect(|&value| json["grundy"] = value.into());
            json
        })?;
    }
    Ok(())
}

/// The piles to try first, so that no table is cut short. A theorem may settle one without a search.
fn hardest(last: u64) -> [u64; 2] {
    [last, last.saturating_sub(1)]
}

fn b_file(solver: &mut Solver, sequence: Sequence, last: u64, out: &mut Output) -> Result {
    let mut term = |size: u64| {
        let pile = Pile::fresh(size);
        match sequence {
            Sequence::Outcome => solver.outcome(&pile).map(|outcome| outcome.is_win().into()),
            Sequence::Moves => solver.winning_takes(&pile).map(|takes| takes.len() as u64),
            _ => solver.grundy(&pile),
        }
        .map_err(Failure::of_solver)
    };
    for size in hardest(last) {
        term(size)?;
    }
    (0..=last).try_for_each(|size| Ok(writeln!(out, "{size} {}", term(size)?)?))
}
