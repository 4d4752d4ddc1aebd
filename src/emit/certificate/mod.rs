//! A short Python program that proves a game's periods from its rules, for someone who does not trust us.

mod condition;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::filled;
use crate::ask::{Periods, takes};
use crate::engine::{AnyGame, ExactPeriod, Sequence};
use crate::families::heaps::Code;
use crate::families::pile::Rules;
use crate::families::pile::condition::Name;
use crate::support::words::joined;
use crate::support::{Budget, Meter, Refusal, Set, invalid};

/// The most moves that a certificate may have to try: some hours of Python.
const MAX_TRIED: f64 = 5e10;

/// A Python program of about 40 lines that checks the periods of a one-pile game from its rules alone.
///
/// It exits with 0 only if each start and period in it is right, and is the least.
///
/// ```
/// let program = marbles::emit::certificate("kayles", Default::default())?;
/// assert!(program.contains(r#""grundy": (71, 12)"#));
/// # Ok::<(), marbles::Refusal>(())
/// ```
///
/// # Errors
/// If no period is proven within the budget, or if Python would need many hours.
pub fn certificate(game: &str, budget: Budget) -> Result<String, Refusal> {
    let game = &mut *crate::families::game(game, budget)?;
    let periods = Periods::of(game, &[])?;
    certificate_of(game, &periods)
}

/// The same for those of these periods that are known. Unstable: public only for the programs.
#[doc(hidden)]
pub fn certificate_of(game: &mut dyn AnyGame, periods: &Periods) -> Result<String, Refusal> {
    let about = &periods.game;
    let known = periods.found.iter().filter_map(|(it, found)| Some((*it, found.clone().ok()?)));
    let mut known = Vec::from_iter(known);
    if known.is_empty() {
        periods.status()?;
    }
    let code = Code::read(about.name.trim_end_matches("/misere")).transpose()?;
    let splits = code.as_ref().is_some_and(|code| code.takes(Code::TWO).next().is_some());
    if splits && known.iter().all(|it| it.0 != Sequence::Grundy) {
        known.push((Sequence::Grundy, game.period(Sequence::Grundy)?));
    }
    let end = |it: &ExactPeriod| it.start as f64 + it.length.to_u64().unwrap_or(u64::MAX) as f64;
    let end = known.iter().map(|it| end(&it.1)).fold(0.0, f64::max);
    let (proof, tried) = match code {
        Some(code) if splits => {
            let proof =
                filled(include_str!("splits.py.in"), &[("digits", &joined(&code.digits, ", "))]);
            (proof, end * end * code.takes(Code::TWO).count() as f64)
        }
        Some(code) => {
            let legal = format!(" and [{}][t] & (2 if t < n else 1)", joined(&code.digits, ", "));
            let takes = Set::from_iter(code.takes(Code::NONE | Code::ONE));
            window(&takes, about.is_misere, [false; 3], &legal, end)
        }
        None => of_takes(&takes(about)?, end, game.meter())?,
    };
    if tried > MAX_TRIED {
        invalid!(
            OutOfRange,
            "a certificate for {} would try about {tried:.0e} moves, which is too many for Python",
            about.name
        );
    }
    let written =
        |(name, it): &(Sequence, ExactPeriod)| format!("\"{name}\": ({}, {})", it.start, it.length);
    let fields: [(&str, &dyn Display); 4] = [
        ("proof", &proof),
        ("periods", &joined(known.iter().map(written), ", ")),
        ("rules", &about.name),
        ("words", &about.in_words),
    ];
    Ok(filled(include_str!("frame.py.in"), &fields))
}

fn of_takes(rules: &Rules, end: f64, meter: &mut Meter) -> Result<(String, f64), Refusal> {
    let largest = rules.largest_take();
    if largest == u64::MAX || rules.reads(Name::Pile) {
        invalid!(
            Inapplicable,
            "a certificate needs finitely many takes, and a condition that does not read n"
        );
    }
    let mut legal = String::from(if rules.is_no_repeat() { " and t != last" } else { "" });
    if let Some(it) = rules.condition() {
        legal += &format!(" and {}", condition::python(&it.expr, largest, meter)?);
    }
    let takes = rules.numbers().up_to(largest, meter)?;
    // The program needs a take, though the condition may allow none.
    let takes =
        if takes.is_empty() { Set::from_iter(rules.numbers().iter().take(1)) } else { takes };
    let [last, own, first] = [Name::Last, Name::Own, Name::First].map(|name| rules.reads(name));
    Ok(window(&takes, rules.is_misere(), [last || own, own, first], &legal, end))
}

/// The proof by a repeated window, and about how many moves it tries.
fn window(
    takes: &Set,
    is_misere: bool,
    [last, own, first]: [bool; 3],
    legal: &str,
    end: f64,
) -> (String, f64) {
    let run = |&(low, high): &(u64, u64)| match high - low {
        0..3 => joined(low..=high, ", "),
        _ => format!("*range({low}, {})", high + 1),
    };
    let parts = [
        (last, ["last", "t", "0"], "[0, *TAKES]"),
        (own, ["own", "last", "0"], "[0, *TAKES]"),
        (first, ["first", "not first", "True"], "[True, False]"),
    ];
    let past =
        |which| joined(parts.map(|(is_read, it, _)| it[if is_read { which } else { 2 }]), ", ");
    let loops =
        parts.iter().filter(|it| it.0).map(|(_, [name, ..], all)| format!(" for {name} in {all}"));
    let fields: [(&str, &dyn Display); 5] = [
        ("takes", &joined(takes.runs().iter().map(run), ", ")),
        ("misere", &if is_misere { "True" } else { "False" }.to_string()),
        ("pasts", &format!("[({}){}]", past(0), String::from_iter(loops))),
        ("after", &past(1)),
        ("legal", &legal),
    ];
    let (count, largest) = (takes.len() as f64, takes.largest() as f64);
    let pasts = [last, own].map(|is_read| if is_read { count + 1.0 } else { 1.0 });
    let tried = 8.0 * (end + largest) * (largest / 16.0 + pasts[0] * pasts[1] * (count + 16.0));
    (filled(include_str!("window.py.in"), &fields), tried)
}
