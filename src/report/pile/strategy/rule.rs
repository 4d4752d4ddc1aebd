//! Which piles to leave, and why that wins.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::Text;
use crate::games::{Player, Solve};
use crate::lookup::{Game, Period};
use crate::pile::{Pile, Sequence, Solver};
use crate::report::text::words::{MAX_LISTED, joined, list};
use crate::search::Refusal;

/// The most answers in an example.
const MAX_ANSWERS: usize = 6;

pub(crate) struct Strategy {
    pub(crate) aim: String,
    pub(crate) reason: String,
    /// The number by which the aim divides the pile, if it does.
    pub(crate) modulus: Option<u64>,
    /// The small piles that break the pattern.
    pub(crate) exceptions: Option<String>,
}

impl Strategy {
    pub(crate) const SUBJECT: &str = "The pattern of lost piles";

    pub(crate) fn of(solver: &mut Solver) -> Result<Self, Refusal> {
        let round = solver.rules().takes().largest() + 1;
        let (pile, residue, end) = match solver.rules().game() {
            Some(Game::Bachet) => ("a", 0, "You take the last marble"),
            Some(Game::MatchPicking) => {
                ("one more than a", 1, "The last match falls to your opponent")
            }
            _ => return Self::of_period(solver),
        };
        Ok(Self {
            aim: format!(
                "Strategy: leave {pile} multiple of {round}, a pile that is {residue} mod {round}."
            ),
            reason: format!("{} {end}.", pairing(round)),
            modulus: Some(round),
            exceptions: None,
        })
    }

    fn of_period(solver: &mut Solver) -> Result<Self, Refusal> {
        let period @ Period { start, length } = solver.period(Sequence::Outcome)?;
        // From this pile on, the pattern holds and has the same remainders as from 0.
        let later = start.next_multiple_of(length);
        let residues = lost_among(solver, later..later + length, |_, _| Ok(true))?;
        let exceptions = exceptions(solver, start, later)?;
        let (mut aim, reason) = match (residues.len(), length) {
            (0, _) => (
                format!("Strategy: go first. Every starting pile of {start} or more is won."),
                "Why: some first take always leaves your opponent without a winning reply.".into(),
            ),
            (_, 1) => (
                format!("Strategy: go second. Every starting pile of {start} or more is lost."),
                answering(solver, period)?,
            ),
            _ => (
                format!(
                    "Strategy: leave a pile that is {} mod {length}. The player who faces such a \
                     pile loses.",
                    list(&residues, "or")
                ),
                answering(solver, period)?,
            ),
        };
        if residues.len() > MAX_LISTED {
            aim += "\nA table of the piles shows them all.";
        }
        let modulus = (!residues.is_empty() && length > 1).then_some(length);
        Ok(Self { aim, reason, modulus, exceptions })
    }
}

fn pairing(round: u64) -> String {
    format!("Why: if your opponent takes t, take {round} - t, so that the two add up to {round}.")
}

/// How the winner answers each take from a lost pile.
fn answering(solver: &mut Solver, Period { start, length }: Period) -> Text {
    let rules = solver.rules().clone();
    let round = rules.takes().largest() + 1;
    // From here on, each take and its answer fit, and stay within the pattern.
    let from = start + round;
    let Some(lost) = solver.first_lost(from..from + length)? else { return Ok(String::new()) };
    let mut answer = |take: u64| {
        let answer = solver.best_move(&Pile::fresh(lost).after(take), Player::Left)?;
        Ok::<_, Refusal>(answer.map(|answer| format!("{take} with {answer}")))
    };

    if rules.game().is_some() && length == round {
        let (pairing, half) = (pairing(round), round / 2);
        return Ok(match if round.is_multiple_of(2) { answer(half)? } else { None } {
            None => format!("{pairing} The sum is odd, so the ban never stops you."),
            Some(other) => format!(
                "{pairing}\nAfter a take of {half} that answer is banned, but another one wins. \
                 From {lost}, answer {other}."
            ),
        });
    }
    let answers =
        rules.takes().iter().take(MAX_ANSWERS).filter_map(|take| answer(take).transpose());
    let answers = answers.collect::<Result<Vec<_>, _>>()?;
    if answers.is_empty() {
        return Ok("Why: any take from such a pile leaves you with no legal take.".into());
    }
    let ban = if rules.is_no_repeat() { ", or a pile that the ban makes lost" } else { "" };
    let end = if rules.is_misere() { ", unless it ends the game" } else { "" };
    let more = if rules.takes().len() > MAX_ANSWERS as u64 { ", and so on" } else { "" };
    Ok(format!(
        "Why: each take from such a pile has an answer that leaves another{ban}{end}.\n\
         From {lost}, answer {}{more}.",
        joined(answers, ", ")
    ))
}

/// The piles below `start` that differ from those `later` above them.
fn exceptions(solver: &mut Solver, start: u64, later: u64) -> Result<Option<String>, Refusal> {
    let is_won = |solver: &mut Solver, pile: u64| Ok(solver.outcome(&Pile::fresh(pile))?.is_win());
    let also_lost = lost_among(solver, 0..start, |solver, pile| is_won(solver, later + pile))?;
    let not_lost = lost_among(solver, later..later + start, is_won)?;
    let line = |(piles, verdict): (Vec<String>, &str)| {
        let piles = list(&piles, "and");
        let (noun, verb) = if piles.contains(' ') { ("piles", "are") } else { ("pile", "is") };
        format!("Exception below {start}: the {noun} {piles} {verb} {verdict}.")
    };
    let kinds = [(also_lost, "lost"), (not_lost, "won")];
    let lines = joined(kinds.into_iter().filter(|(piles, _)| !piles.is_empty()).map(line), "\n");
    Ok(Some(lines).filter(|lines| !lines.is_empty()))
}

/// The first few lost piles in a range that pass the test, less `piles.start`. A long run of them is
/// written as "3 to 9".
fn lost_among(
    solver: &mut Solver,
    piles: Range<u64>,
    test: impl Fn(&mut Solver, u64) -> Result<bool, Refusal>,
) -> Result<Vec<String>, Refusal> {
    let (mut runs, mut from) = (Vec::<Range<u64>>::new(), piles.start);
    while runs.len() <= MAX_LISTED + 1
        && let Some(lost) = solver.first_lost(from..piles.end)?
    {
        let offset = lost - piles.start;
        match runs.last_mut() {
            _ if !test(solver, offset)? => {}
            Some(run) if run.end == offset => run.end += 1,
            _ => runs.push(offset..offset + 1),
        }
        from = lost + 1;
    }
    let words = |run: Range<u64>| match run.end - run.start {
        0..4 => run.map(|pile| pile.to_string()).collect(),
        _ => vec![format!("{} to {}", run.start, run.end - 1)],
    };
    Ok(runs.into_iter().flat_map(words).collect())
}
