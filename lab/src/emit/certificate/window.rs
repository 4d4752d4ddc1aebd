//! The proof by a repeated window, for games in which no move splits a heap.

use std::fmt::Display;

use super::rehearsal::Rehearsal;
use super::sets::Sets;
use super::{Known, MAX_TRIED, admit, condition, end};
use crate::emit::filled;
use crate::engine::{About, AnyGame, Sequence};
use crate::families::heaps::Code;
use crate::families::pile::Rules;
use crate::families::pile::condition::Name;
use crate::support::words::joined;
use crate::support::{Refusal, Set, invalid};

pub(super) fn of_code(code: &Code, about: &About, known: &[Known]) -> Result<String, Refusal> {
    let takes = Set::from_iter(code.takes(Code::NONE | Code::ONE));
    let window = Window { about, takes, reads: [false; 3] };
    window.admit(known)?;
    let fits = format!("t <= n and [{}][t] & (2 if t < n else 1)", joined(&code.digits, ", "));
    Ok(window.written(&runs(&window.takes), &fits, &[]))
}

pub(super) fn of_takes(
    game: &mut dyn AnyGame,
    about: &About,
    known: &[Known],
    sets: &mut Sets,
) -> Result<String, Refusal> {
    let rules = game.takes()?;
    let largest = rules.largest_take();
    if largest == u64::MAX || rules.reads(Name::Pile) {
        invalid!(
            Inapplicable,
            "a certificate needs finitely many takes, and a condition that does not read n"
        );
    }
    let [last, own, first] = [Name::Last, Name::Own, Name::First].map(|name| rules.reads(name));
    let takes = rules.numbers().up_to(largest, game.meter())?;
    let window = Window { about, takes, reads: [last || own, own, first] };
    window.admit(known)?;
    if window.reads.contains(&true) {
        window.rehearse(game, &rules, known).map_err(|it| it.about("the length of the proof"))?;
    }

    let mut items = runs(&rules.numbers().listed.up_to(largest));
    for &set in &rules.numbers().named {
        items.push(format!("*filter({}, range(1, {}))", sets.test(set), largest + 1));
    }
    let ban = rules.is_no_repeat().then(|| "t != last".into());
    let condition = rules.condition().map(|it| condition::python(&it.expr, sets));
    Ok(window.written(&items, "t <= n", &Vec::from_iter(ban.into_iter().chain(condition))))
}

/// The items of a Python list of these numbers.
fn runs(set: &Set) -> Vec<String> {
    let run = |&(low, high): &(u64, u64)| match high - low {
        0..3 => joined(low..=high, ", "),
        _ => format!("*range({low}, {})", high + 1),
    };
    set.runs().iter().map(run).collect()
}

struct Window<'a> {
    about: &'a About,
    takes: Set,
    /// Whether a past holds the last take, the mover's own, and who began.
    reads: [bool; 3],
}

impl Window<'_> {
    /// About how many moves Python tries on each pile.
    fn tried_on_a_pile(&self) -> f64 {
        let count = self.takes.len() as f64;
        let cases = self.reads.into_iter().zip([count + 1.0, count + 1.0, 2.0]);
        let pasts: f64 = cases.filter_map(|(is_read, cases)| is_read.then_some(cases)).product();
        self.takes.largest() as f64 / 16.0 + pasts * (count + 16.0)
    }

    /// Refuses a proof that takes too long to come round these periods.
    fn admit(&self, known: &[Known]) -> Result<(), Refusal> {
        let piles = 8.0 * (end(known) + self.takes.largest() as f64);
        admit(piles * self.tried_on_a_pile(), &self.about.name)
    }

    /// Refuses a proof that takes too long to repeat after every past.
    fn rehearse(
        &self,
        game: &mut dyn AnyGame,
        rules: &Rules,
        known: &[Known],
    ) -> Result<(), Refusal> {
        // The window repeats no sooner than the moves. That refuses most long proofs at once.
        self.admit(&[(Sequence::Moves, game.period(Sequence::Moves)?)])?;
        let meter = game.meter();
        let rehearsal = Rehearsal::new(rules, &self.takes, meter)?;
        let most = (MAX_TRIED / self.tried_on_a_pile()) as u64 + 1;
        let mut piles = 0;
        for &(sequence, _) in known {
            piles += meter.temporary(|meter| rehearsal.piles(sequence, most - piles, meter))?;
            admit(piles as f64 * self.tried_on_a_pile(), &self.about.name)?;
        }
        Ok(())
    }

    /// A take is legal if it `fits` the pile and passes the `tests`, which read only the past.
    fn written(&self, takes: &[String], fits: &str, tests: &[String]) -> String {
        let parts = [["0", "t"], ["0", "last"], ["True", "not first"]];
        let after = parts.iter().zip(self.reads).map(|(part, is_read)| part[usize::from(is_read)]);
        let allowed = tests.join(" and ");
        let fields: [(&str, &dyn Display); 5] = [
            ("takes", &takes.join(", ")),
            ("misere", &if self.about.is_misere { "True" } else { "False" }),
            ("after", &joined(after, ", ")),
            ("fits", &fits),
            ("allowed", &if tests.is_empty() { allowed } else { format!(" if {allowed}") }),
        ];
        filled(include_str!("window.py.in"), &fields)
    }
}
