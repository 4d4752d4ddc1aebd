use std::path::PathBuf;

use clap::{ArgMatches, Command};
use marbles::Period;
use marbles::solve::{Pile, Sequence};

use super::moves;
use crate::failure::{Failure, Result};
use crate::svg::{Axis, Chart, Mark};
use crate::{args, output::Output};

const MAX_PILE: u64 = 100_000;
/// The most dots. Past this a viewer cannot open the file.
const MAX_DOTS: usize = 500_000;
/// The most period lines. Past this they would hide the dots.
const MAX_RULES: usize = 40;

pub fn command() -> Command {
    args::command(
        "plot",
        "Draw winning takes against pile size, as SVG",
        "marbles:5 --to 60 -o marbles.svg",
    )
    .args([
        args::rules(),
        args::option("to", "N", "The last pile")
            .required(true)
            .value_parser(args::number(0, MAX_PILE)),
        args::output_file("The SVG file, or - for stdout").required(true),
    ])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    out.refuse_json("plot")?;
    let mut solver = args::solver(matches);
    let last = args::get::<u64>(matches, "to");
    moves::check_listing(solver.rules(), last, args::budget(matches))?;
    let top = solver.rules().takes().largest().min(last).max(1);
    let mut chart = Chart::new(
        Axis { label: "pile size", first: 0, last, pixels: 820.0 },
        Axis {
            label: "winning take",
            first: 1,
            last: top,
            pixels: (top as f64 * 26.0).clamp(104.0, 480.0),
        },
    );

    let mut dots = Vec::new();
    for size in 0..=last {
        let (outcome, takes) = moves::solve(&mut solver, &Pile::fresh(size))?;
        if !outcome.is_win() {
            chart.band(size);
        }
        dots.extend(takes.into_iter().map(|take| (size, take)));
        if dots.len() > MAX_DOTS {
            return Err(Failure::Usage(format!(
                "--to {last} needs over {MAX_DOTS} dots; the most that fits is --to {}",
                size - 1
            )));
        }
    }
    dots.into_iter().for_each(|(size, take)| chart.dot(size, take));

    let period = match solver.period(Sequence::Moves) {
        Ok(Period { start, length }) => {
            let starts = (0..MAX_RULES as u64).map(|index| start + index * length);
            let is_crowded = last / length > MAX_RULES as u64;
            starts
                .take(if is_crowded { 2 } else { MAX_RULES })
                .filter(|&size| size <= last)
                .for_each(|size| chart.rule(size));
            format!("period of the moves: {length}, from pile {start}")
        }
        Err(_) => "period unknown within the budget".into(),
    };
    let rules = solver.rules();
    let legend = [(Mark::Dot, "winning take"), (Mark::Band, "lost pile"), (Mark::Rule, &period)];
    let svg = chart.finish(&rules.to_string(), &rules.in_words().to_string(), &legend);
    out.save(&args::get::<PathBuf>(matches, "output"), &svg)
}
