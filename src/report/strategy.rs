//! The strategy of a one-pile game in words, and advice for one pile.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::ops::Range;

use serde::Serialize;

use super::piles::WinningTakes;
use super::words::{MAX_LISTED, list};
use crate::lookup::{Game, Outcome, Period};
use crate::pile::{ExactPeriod, Pile, Sequence, Solver};
use crate::search::{Natural, Refusal};

const LONGEST_CLASS: u64 = 1_000_000_000;

type Text = Result<String, Refusal>;

#[derive(Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    answer: Option<WinningTakes>,
    /// The paragraphs.
    explanation: Vec<String>,
    /// Why the strategy is not known in full, if it is not.
    #[serde(skip)]
    pub strategy: Result<(), Refusal>,
    /// Why the pile is not solved, if one was given and it is not.
    #[serde(skip)]
    pub pile: Result<(), Refusal>,
}

impl Explanation {
    pub fn of(solver: &mut Solver, pile: Option<&Pile>) -> Self {
        let explanation = vec![solver.rules().in_words().to_string()];
        let mut this = Self { answer: None, explanation, strategy: Ok(()), pile: Ok(()) };
        let mut advised = None;
        if let Some(pile) = pile {
            this.pile = WinningTakes::of(solver, pile).and_then(|answer| {
                advised = Some(advice(solver, pile, answer.outcome.0, &answer.takes)?);
                this.answer = Some(answer);
                Ok(())
            });
            // The pile is the question, and the strategy should not cost far more.
            solver.spend_little();
        }
        this.add("The pattern of lost piles", strategy(solver));
        if solver.rules().is_no_repeat() {
            this.add("The pattern of the ban", bans(solver));
        }
        this.explanation.extend(advised);
        this
    }

    fn add(&mut self, subject: &str, paragraph: Text) {
        self.explanation.push(paragraph.unwrap_or_else(|refusal| {
            let text = format!("{subject} is {refusal}.");
            self.strategy = Err(refusal);
            text
        }));
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation.join("\n\n"))
    }
}

fn strategy(solver: &mut Solver) -> Text {
    let k = solver.rules().takes().largest();
    let (round, pairs) = (k + 1, format!("Then make each pair of takes add up to {}", k + 1));
    match solver.rules().game() {
        Some(Game::Bachet) => Ok(format!(
            "Strategy: leave a multiple of {round}, a pile that is 0 mod {round}.\n{pairs}: \
             answer t with {round} - t. You take the last one."
        )),
        Some(Game::MatchPicking) => Ok(format!(
            "Strategy: leave one more than a multiple of {round}, a pile that is 1 mod \
             {round}.\n{pairs}: answer t with {round} - t. The last match falls to your opponent."
        )),
        _ => lost_piles(solver),
    }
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

fn lost_piles(solver: &mut Solver) -> Text {
    let period = solver.period(Sequence::Outcome)?;
    // From this pile on, the pattern holds and has the same remainders as from 0.
    let later = period.start.next_multiple_of(period.length);
    let is_won = |solver: &mut Solver, pile: u64| Ok(solver.outcome(&Pile::fresh(pile))?.is_win());
    let residues = lost_among(solver, later..later + period.length, |_, _| Ok(true))?;
    let also_lost =
        lost_among(solver, 0..period.start, |solver, pile| is_won(solver, later + pile))?;
    let not_lost = lost_among(solver, later..later + period.start, is_won)?;

    let mut text = match (residues.len(), period.length) {
        (0, _) => {
            format!("Strategy: go first. Every fresh pile of {} or more is won.", period.start)
        }
        (_, 1) => {
            format!("Strategy: go second. Every fresh pile of {} or more is lost.", period.start)
        }
        (_, length) => format!(
            "Strategy: leave a pile that is {} mod {length}. The player who faces such a pile \
             loses.",
            list(&residues, "or")
        ),
    };
    if residues.len() > MAX_LISTED {
        text += "\nA table of the piles shows them all.";
    }
    for (piles, verdict) in [(also_lost, "lost"), (not_lost, "won")] {
        if !piles.is_empty() {
            let piles = list(&piles, "and");
            let (noun, verb) = if piles.contains(' ') { ("piles", "are") } else { ("pile", "is") };
            text += &format!(
                "\nException below {}: the {noun} {piles} {verb} {verdict}.",
                period.start
            );
        }
    }
    Ok(text)
}

/// The piles whose outcome the ban reverses.
fn bans(solver: &mut Solver) -> Text {
    let ExactPeriod { start, length } = solver.exact_period(Sequence::Moves)?;
    // Nobody can use classes that are this far apart, so then only the first piles are given.
    let length = length.to_u64().filter(|&length| length <= LONGEST_CLASS);
    let lost = reversed_to(Outcome::Loss, start, length, solver)?;
    let won = reversed_to(Outcome::Win, start, length, solver)?;
    let mut text = match &*lost {
        "" => "No pile is lost only because of the ban.".into(),
        _ => format!(
            "These piles are lost only because of the ban, so you may also leave one by that \
             take:{lost}"
        ),
    };
    if !won.is_empty() {
        text += &format!("\nBut avoid these, where the ban leaves no legal take and so wins:{won}");
    }
    Ok(text)
}

/// A line for each pile, or class of piles, that has `outcome` only under one ban.
fn reversed_to(outcome: Outcome, start: u64, length: Option<u64>, solver: &mut Solver) -> Text {
    let (has_classes, length) = (length.is_some(), length.unwrap_or(LONGEST_CLASS));
    // Once every take fits, the winning takes alone decide which ban matters.
    let period = Period { start: start.max(solver.rules().takes().largest()), length };
    // A ban can win only a pile on which no other take fits.
    let second = solver.rules().takes().iter().nth(1).filter(|_| outcome.is_win());
    let end = second.unwrap_or(period.end());
    let mut ban_of = |size: u64| {
        let last = solver.decisive_ban(&size.into())?;
        let is_wanted =
            last.is_some() && solver.outcome(&Pile { size: size.into(), last })? == outcome;
        Ok::<_, Refusal>(last.filter(|_| is_wanted))
    };
    // The classes that have a line already, by residue.
    let mut classes = Vec::new();
    let mut line = |pile: u64| {
        let residue = pile % length;
        let Some(ban) = ban_of(pile)?.filter(|_| !classes.contains(&residue)) else {
            return Ok(None);
        };
        for later in (pile..=Natural::from(pile).in_first_round(period)).step_by(length as usize) {
            if !has_classes || ban_of(later)? != Some(ban) {
                return Ok(Some(format!("\n  {pile} after a take of {ban}")));
            }
        }
        classes.push(residue);
        let class = if length == 1 { "any pile".into() } else { format!("{residue} mod {length}") };
        let from = if pile > residue { format!(" from {pile} on,") } else { String::new() };
        Ok(Some(format!("\n  {class}{from} after a take of {ban}")))
    };
    let lines = (0..end).filter_map(|pile| line(pile).transpose());
    let mut lines = lines.take(MAX_LISTED + 1).collect::<Result<Vec<_>, Refusal>>()?;
    if let Some(more) = lines.get_mut(MAX_LISTED) {
        *more = "\n  ...".into();
    }
    Ok(lines.concat())
}

fn advice(solver: &mut Solver, pile: &Pile, outcome: Outcome, takes: &[u64]) -> Text {
    let (size, rules) = (&pile.size, solver.rules().clone());
    let is_stuck = pile.legal_takes(&rules).next().is_none();
    let mut text = match (outcome, is_stuck) {
        (Outcome::Win, true) => {
            format!("With {size}, go first: you have no legal take, and so you win.")
        }
        (Outcome::Loss, true) => {
            format!("With {size}, go second: the first player has no legal take.")
        }
        (Outcome::Loss, false) => {
            format!("With {size}, go second: every take leaves a pile that you can win.")
        }
        (Outcome::Win, false) => format!("With {size}, go first and take {}.", list(takes, "or")),
    };
    for (take, left) in
        takes.iter().take(MAX_LISTED).filter_map(|&take| Some((take, pile.play(take, &rules)?)))
    {
        let why = if solver.outcome(&Pile::fresh(left.size.clone()))?.is_win() {
            format!("where the only winning take, {take}, is then banned")
        } else {
            "a lost pile".into()
        };
        text += &format!("\nTaking {take} leaves {}, {why}.", left.size);
    }
    Ok(text)
}
