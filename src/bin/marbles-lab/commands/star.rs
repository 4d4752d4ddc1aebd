use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Command};
use marbles::games::star::{Convention, Iterate, Orbit, Stable, Vectors};

use crate::failure::{Failure, Result};
use crate::svg::{Axis, Chart, Mark};
use crate::{args, output::Output, words};

/// The largest box that is drawn: about one position for each pixel.
const MAX_DRAWN: u64 = 700;

pub fn command() -> Command {
    args::command(
        "star",
        "Apply the star operator: a game's lost positions become the next game's moves",
        "4,9 --below 64",
    )
    .args([
        args::required(
            "MOVES",
            "Vectors of one to three coordinates, such as 4,9 or 4x0,0x3; a coordinate may be a \
             range",
        )
        .value_parser(str::parse::<Vectors>),
        args::option("below", "B", "Work in the box of coordinates below B")
            .required(true)
            .value_parser(args::number(1, u64::MAX)),
        args::option("steps", "I", "Give the I-th iterate [default: the first that comes back]")
            .value_parser(args::number(0, u64::MAX)),
        args::flag("normal", "Normal play, not misere"),
        args::output_file("Also draw a two-dimensional result as SVG; - prints only that"),
    ])
}

pub fn run(matches: &ArgMatches, out: &mut Output) -> Result {
    let (moves, below) =
        (args::get::<Vectors>(matches, "MOVES"), args::get::<u64>(matches, "below"));
    let picture = args::optional::<PathBuf>(matches, "output");
    if picture.is_some() && (moves.dimensions() != 2 || below > MAX_DRAWN) {
        return Err(Failure::Usage(format!(
            "--output needs moves of two coordinates, and --below at most {MAX_DRAWN}"
        )));
    }
    let (convention, play) = if matches.get_flag("normal") {
        (Convention::Normal, "Normal")
    } else {
        (Convention::Misere, "Misere")
    };
    let orbit = Orbit::new(&moves, below, convention, args::budget(matches))?;
    let (iterate, steps, partner, state) = match args::optional(matches, "steps") {
        Some(steps) => {
            (orbit.iterate(steps)?, steps, None, format!("iterate {steps} below {below}"))
        }
        None => {
            let Stable { iterate, steps, partner, .. } = orbit.stabilize()?;
            let end = if partner.is_some() { "a 2-cycle" } else { "stable" };
            (
                iterate,
                steps,
                partner,
                format!(
                    "{end} below {below} after {steps} step{}",
                    if steps == 1 { "" } else { "s" }
                ),
            )
        }
    };
    let heading = format!("{play} play: {state}.");

    if let Some(path) = picture {
        out.save(&path, &draw(&iterate, below, &heading))?;
        if path.as_os_str() == "-" {
            return Ok(());
        }
    }
    // The members are streamed, since as one value they would take far more memory than the search.
    if out.is_json {
        write!(out, "{{\"below\":\"{below}\",\"steps\":{steps},\"members\":")?;
        write_json(&iterate, out)?;
        if let Some(partner) = &partner {
            write!(out, ",\"partner\":")?;
            write_json(partner, out)?;
        }
        return Ok(writeln!(out, "}}")?);
    }
    writeln!(out, "{heading}")?;
    [iterate].iter().chain(&partner).try_for_each(|iterate| Ok(write_text(iterate, out)?))
}

fn write_json(iterate: &Iterate, out: &mut Output) -> io::Result<()> {
    write!(out, "[")?;
    for (index, member) in iterate.members().enumerate() {
        out.write_all(if index > 0 { b"," } else { b"" })?;
        serde_json::to_writer(&mut *out, &member)?;
    }
    write!(out, "]")
}

/// Writes one line in the notation of MOVES, with ranges in the last coordinate.
fn write_text(iterate: &Iterate, out: &mut Output) -> io::Result<()> {
    let mut members = iterate.members().peekable();
    let mut separator = "";
    while let Some(first) = members.next() {
        write!(out, "{separator}{}", words::joined(&first, "x"))?;
        let (axis, mut after) = (first.len() - 1, first.clone());
        after[axis] += 1;
        while members.next_if_eq(&after).is_some() {
            after[axis] += 1;
        }
        if after[axis] > first[axis] + 1 {
            write!(out, "-{}", after[axis] - 1)?;
        }
        separator = ",";
    }
    writeln!(out, "{}", if separator.is_empty() { "(no moves)" } else { "" })
}

fn draw(iterate: &Iterate, below: u64, heading: &str) -> String {
    let axis = |label| Axis { label, first: 0, last: below - 1, pixels: 560.0 };
    let mut chart = Chart::new(axis("first coordinate"), axis("second coordinate"));
    iterate.members().for_each(|member| chart.dot(member[0], member[1]));
    chart.finish("The star operator", heading, &[(Mark::Dot, "move")])
}
