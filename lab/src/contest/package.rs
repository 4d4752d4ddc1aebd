//! A whole problem, in the package format of the ICPC and Kattis.

use hashbrown::HashSet;
use marbles::Game;
use marbles::query::Limits;

use super::cases::{Case, cases};
use super::mistakes::MISTAKES;
use super::solution::{Language, MAX_ENTRIES, MAX_SOURCE};
use crate::emit::filled;
use crate::support::{Budget, Refusal, invalid};

const SAMPLES: [(u64, &[u64]); 2] = [(4, &[2, 3, 5, 6, 9]), (1, &[1, 2, 7])];
/// The format's usual limit on an output, in MiB.
const OUTPUT_LIMIT: usize = 8;
/// Two tests can be equal only if they are shorter than this, in bytes.
const SHORT: usize = 4096;

/// Hands each file's path and text to `write`. Returns a note for each part that it leaves out.
pub fn package<E: From<Refusal>>(
    game: Game,
    limits: Limits,
    seed: u64,
    budget: Budget,
    mut write: impl FnMut(&str, &str) -> Result<(), E>,
) -> Result<Vec<String>, E> {
    let mut notes = Vec::new();
    for (path, source) in accepted(game, limits, budget, &mut notes)? {
        write(&format!("submissions/accepted/{path}"), &source)?;
    }
    let mut secret = cases(game, limits, seed, budget)?;
    // A judge stops at the first failed test. A wrong program should get there before it runs out of time.
    secret.sort_by_key(Case::weight);
    let samples = SAMPLES.map(|(k, piles)| Case::sample(game, k, piles, limits));

    let mut seen = HashSet::new();
    let mut longest = 0;
    let mut is_caught = [false; MISTAKES.len()];
    for (folder, cases) in [("sample", &samples[..]), ("secret", &secret)] {
        let width = cases.len().ilog10() as usize + 1;
        let mut number = 0;
        for case in cases {
            let [input, answer] = case.files(budget)?;
            let solved = case.chosen(budget)?;
            for (mistake, is_caught) in MISTAKES.iter().zip(&mut is_caught) {
                *is_caught |= (mistake.is_caught)(game, case.k, &solved);
            }
            if input.len() >= SHORT || seen.insert(input.clone()) {
                number += 1;
                longest = longest.max(answer.len());
                write(&format!("data/{folder}/{number:0width$}.in"), &input)?;
                write(&format!("data/{folder}/{number:0width$}.ans"), &answer)?;
            }
        }
    }

    let title = match game {
        Game::MisereMarbles => "Losing Your Marbles",
        Game::Bachet => "Bachet's Game",
        Game::MatchPicking => "Match Picking",
        _ => "Marbles",
    };
    let ban = "A player may not take the amount that the opponent has just taken.\n";
    let fill = |template: &str| {
        let text = filled(
            template,
            &[
                ("title", &title),
                ("ban_sentence", &if game.is_no_repeat() { ban } else { "" }),
                ("output", &OUTPUT_LIMIT.max((3 * longest).div_ceil(1 << 20))),
            ],
        );
        Language::PYTHON.particular(&text, game, limits)
    };
    for (mistake, _) in MISTAKES.iter().zip(is_caught).filter(|(_, is_caught)| *is_caught) {
        write(&format!("submissions/{}", mistake.file), &fill(&mistake.submission())?)?;
    }
    let statement = fill(include_str!("templates/package/problem.tex.in"))?;
    write("problem_statement/problem.en.tex", &statement)?;
    write(
        "input_validators/validate.py",
        &fill(include_str!("templates/package/validate.py.in"))?,
    )?;
    write("output_validators/lines/lines.cpp", include_str!("templates/package/lines.cpp.in"))?;
    write("problem.yaml", &fill(include_str!("templates/package/problem.yaml.in"))?)?;
    // DOMjudge reads no LaTeX, and no time limit from the files above.
    write("problem.txt", &plain_text(&statement, samples[0].files(budget)?))?;
    write("domjudge-problem.ini", &format!("timelimit={}\n", seconds(limits)))?;
    Ok(notes)
}

/// The statement without its LaTeX, and with a sample.
fn plain_text(statement: &str, [input, answer]: [String; 2]) -> String {
    let marks = [r"\problemname{", r"\section*{", r"\texttt{", "}", "$"];
    let text =
        marks.iter().fold(statement.replace(r"\le", "<="), |text, mark| text.replace(mark, ""));
    format!("{text}\nSample input\n\n{input}\nSample output\n\n{answer}")
}

/// Two seconds, and more where the dynamic program has much to fill or to answer.
fn seconds(limits: Limits) -> u64 {
    let entries = limits.n.max(limits.q).saturating_mul(limits.k + 1);
    2 + limits.q / 500_000 + if entries > MAX_ENTRIES { 0 } else { entries / 50_000_000 }
}

/// The solutions that a judge would take within these limits.
fn accepted(
    game: Game,
    limits: Limits,
    budget: Budget,
    notes: &mut Vec<String>,
) -> Result<Vec<(&'static str, String)>, Refusal> {
    let table = Language::CPP.table(game, limits, budget).and_then(|source| {
        if source.len() > MAX_SOURCE {
            invalid!(OutOfRange, "the table has over {} KB", MAX_SOURCE >> 10);
        }
        Ok(source)
    });
    let mut sources = Vec::new();
    for (path, source) in [("dp.cpp", Language::CPP.dp(game, limits)), ("table.cpp", table)] {
        match source {
            Ok(source) => sources.push((path, source)),
            Err(why @ Refusal::Invalid(_)) => {
                notes.push(format!("{path} is left out, since {why}"))
            }
            Err(unknown) => return Err(unknown),
        }
    }
    if sources.is_empty() {
        invalid!(
            OutOfRange,
            "a package needs a solution, but the table is too long for this --max-k, and the dynamic program too slow for these limits; lower --max-k, or --max-n and --max-q"
        );
    }
    Ok(sources)
}
