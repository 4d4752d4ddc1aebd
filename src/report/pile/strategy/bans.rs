//! The piles whose outcome the ban reverses.

use alloc::string::String;
use alloc::vec::Vec;

use super::Text;
use crate::lookup::{Outcome, Period};
use crate::pile::{ExactPeriod, Pile, Sequence, Solver};
use crate::report::text::words::MAX_LISTED;
use crate::search::{Natural, Refusal};

const LONGEST_CLASS: u64 = 1_000_000_000;

pub(super) fn bans(solver: &mut Solver) -> Text {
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
    let end = match solver.rules().takes().iter().nth(1) {
        Some(second) if outcome.is_win() => second,
        _ => period.end(),
    };
    let mut ban_of = |size: u64| {
        let last = solver.decisive_ban(&size.into())?;
        let is_wanted =
            last.is_some() && solver.outcome(&Pile { size: size.into(), last })? == outcome;
        Ok::<_, Refusal>(if is_wanted { last } else { None })
    };
    // The classes that have a line already, by residue.
    let mut classes = Vec::new();
    let mut line = |pile: u64| {
        let residue = pile % length;
        let (Some(ban), false) = (ban_of(pile)?, classes.contains(&residue)) else {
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
