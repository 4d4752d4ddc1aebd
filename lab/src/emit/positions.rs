//! A table of any rules: one bit for each position, which says who wins.

use std::fmt::Display;

use marbles::Period;

use super::code::Code;
use super::{Language, array, filled};
use crate::emit::pack::pack_rows;
use crate::engine::{ExactPeriod, Sequence, Solve};
use crate::families::pile::condition::Name;
use crate::families::pile::{Pile, Rules, Solver};
use crate::support::{Needs, Refusal, invalid};

pub(super) fn table(
    rules: &Rules,
    last: Option<u64>,
    language: Language,
    solver: &mut Solver,
) -> Result<String, Refusal> {
    let period = match last {
        Some(last) => Period { start: last.saturating_add(1), length: 0 },
        None => {
            let ExactPeriod { start, length } = solver.period_under_any_ban(Sequence::Moves)?;
            // From here on every take fits, so equal winning takes mean equal outcomes.
            Period {
                start: start.saturating_add(rules.largest_take()),
                length: length.to_u64().unwrap_or(u64::MAX),
            }
        }
    };
    let stored = period.start.saturating_add(period.length);
    if stored > i32::MAX as u64 {
        invalid!(
            OutOfRange,
            "the table of {rules} has {stored} piles; a source file holds at most 2^31 - 1"
        );
    }
    let takes = rules.numbers().up_to(rules.largest_take().min(stored - 1), solver.meter())?;
    let choices = |is_read: bool| if is_read { takes.len() + 1 } else { 1 };
    let owns = choices(rules.reads(Name::Own));
    let players = 1 + u64::from(rules.reads(Name::First));
    let lasts = choices(rules.reads(Name::Last) || owns > 1);
    let bits = [lasts, owns, players].into_iter().fold(stored, u64::saturating_mul);
    // A byte of the table is about five of text, and the text is built thrice.
    solver.meter().admit(Needs::at_least(
        bits.saturating_mul(20),
        bits.saturating_add(16 * takes.len()).saturating_mul(3),
    ))?;
    if bits > u32::MAX.into() {
        invalid!(
            OutOfRange,
            "the table of {rules} has {bits} bits; a source file holds at most 2^32 - 1"
        );
    }

    let takes = Vec::from_iter(takes.iter());
    let take = |rank: u64| rank.checked_sub(1).map(|rank| takes[rank as usize]);
    let mut wins = vec![false; bits as usize];
    // Downwards, since a sieve is made for the first pile that it is asked.
    for bit in (0..bits).rev() {
        let pile = bit / players / owns / lasts;
        let last = bit / players / owns % lasts;
        let own = bit / players % owns;
        let at = Pile {
            size: pile.into(),
            last: take(last),
            own: take(own),
            is_first: bit % players == 0,
        };
        wins[bit as usize] = solver.term(&at, Sequence::Outcome)? == 1;
    }
    let bytes = pack_rows(wins.into_iter().map(u64::from), 1);

    let most = Name::ALL.map(|name| if name == Name::First { 1 } else { stored as i64 });
    let mut code = Code { language, most, meter: solver.meter(), sets: Vec::new() };
    let condition = match rules.condition() {
        Some(it) if it.expr.size(&most).is_none() => {
            invalid!(
                OutOfRange,
                "the condition might overflow on piles below {stored}; make the table smaller"
            )
        }
        Some(condition) => code.write(&condition.expr)?,
        None => "1".into(),
    };
    let coverage = match last {
        Some(last) => format!("The table ends at the pile {last}."),
        None => format!(
            "The answers have the proven period {} from pile {} on.",
            period.length, period.start
        ),
    };
    let template = match language {
        Language::C => include_str!("positions.h.in"),
        _ => include_str!("positions.rs.in"),
    };
    let fields: [(&str, &dyn Display); 14] = [
        ("coverage", &coverage),
        ("start", &period.start),
        ("period", &period.length),
        ("count", &takes.len()),
        // C has no empty arrays.
        ("padded", &array(takes.iter().chain(&[0]))),
        ("takes", &array(takes.iter())),
        ("lasts", &lasts),
        ("owns", &owns),
        ("players", &players),
        ("no_repeat", &rules.is_no_repeat()),
        ("sets", &code.sets.concat()),
        ("condition", &condition),
        ("size", &bytes.len()),
        ("bits", &array(bytes.iter())),
    ];
    Ok(filled(template, &fields))
}
