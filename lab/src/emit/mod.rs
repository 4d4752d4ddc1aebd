//! Writes the table of any rule set as one source file that depends on nothing.
//!
//! A build script can call this and `include!` the result, as `lab/examples/own-rules` does.
//!
//! ```
//! use marbles_lab::Budget;
//! use marbles_lab::emit::{Language, source};
//!
//! let header = source(&"1,3,4".parse()?, Language::C, "tiny", Budget::default())?;
//! assert!(header.contains("uint64_t tiny_winning_moves(uint64_t n)"));
//! # Ok::<(), marbles_lab::Refusal>(())
//! ```

mod automaton;
mod certificate;
mod code;
mod extent;
pub(crate) mod pack;
mod positions;
mod python;
mod values;

use std::fmt::{Display, Write};

pub use automaton::automaton_source;
pub use certificate::{automaton_certificate, certificate, certificate_of};
use marbles::internals::proof::recurrence::row;

use crate::ask::PileTable;
use crate::engine::{AnyGame, Solve};
use crate::families::pile::{Rules, Solver, states};
use crate::families::stacks::{Automaton, StackRules};
use crate::support::{Budget, Meter, Needs, Refusal, invalid};

/// The most takes for which a row of winning takes fits a `u64`.
const MAX_TAKES: u64 = 64;

/// The language of a generated file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// A C99 header that is also valid C++.
    C,
    /// A `no_std` Rust module, for `mod` or `include!`.
    Rust,
    /// A Python module, with the winning takes of fresh piles.
    Python,
}

/// The source of a packed table and its O(1) look-up. In C, every name starts with `name`.
///
/// A list of up to 64 takes gets functions on masks of takes. Other rules get a `Position`.
///
/// # Errors
/// If `name` is no identifier, or if the period is not proven within the budget.
pub fn source(
    rules: &Rules,
    language: Language,
    name: &str,
    budget: Budget,
) -> Result<String, Refusal> {
    Request { origin: "marbles_lab::emit::source", last: None, language, name, has_grundy: false }
        .of_rules(rules, budget)
}

/// The source of a table that ends at the pile `last`. It needs no period, and has a `Position`.
///
/// # Errors
/// If `name` is no identifier, or if the table would pass the budget.
pub fn source_up_to(
    rules: &Rules,
    last: u64,
    language: Language,
    name: &str,
    budget: Budget,
) -> Result<String, Refusal> {
    Request {
        origin: "marbles_lab::emit::source_up_to",
        last: Some(last),
        language,
        name,
        has_grundy: false,
    }
    .of_rules(rules, budget)
}

/// A file to write for a game.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The way to make the file again, for its opening comment.
    pub origin: &'a str,
    /// The last pile, if no period is to be sought.
    pub last: Option<u64>,
    pub language: Language,
    pub name: &'a str,
    pub has_grundy: bool,
}

impl Request<'_> {
    fn of_rules(self, rules: &Rules, budget: Budget) -> Result<String, Refusal> {
        self.of(&mut *<dyn AnyGame>::new(Solver::new(rules.clone(), budget)))
    }

    /// For a game on so many stacks, whose automaton it finds.
    pub fn of_stacks(
        self,
        rules: &StackRules,
        count: usize,
        budget: Budget,
    ) -> Result<String, Refusal> {
        check_name(self.name)?;
        rules.check_count(count)?;
        let automaton =
            Automaton::find(rules, count, u64::MAX, &mut Meter::new(budget), &mut |_| {})?;
        automaton::source_from(self.origin, &automaton, self.language, self.name)
    }

    /// A set of takes gets its winning takes, and any other game only its Grundy values.
    pub fn of(self, game: &mut dyn AnyGame) -> Result<String, Refusal> {
        check_name(self.name)?;
        let about = game.about().clone();
        let rules = game.takes().ok().filter(|_| about.lists_takes);
        let has_grundy = self.has_grundy || rules.is_none();
        let mut table = PileTable::new(game, self.last.unwrap_or(0))?;
        if has_grundy {
            about.require_grundy_values()?;
        }
        let mut parts = Vec::from_iter((self.language == Language::Python).then(python::header));
        parts.extend(rules.map(|rules| self.moves(&rules, &mut table)).transpose()?);
        parts.extend(has_grundy.then(|| values::table(&mut table, self)).transpose()?);
        let fields: [(&str, &dyn Display); 4] = [
            ("rules", &about.name),
            ("words", &about.in_words),
            ("command", &self.origin),
            ("name", &self.name),
        ];
        Ok(filled(&parts.join("\n"), &fields))
    }

    fn moves(self, rules: &Rules, table: &mut PileTable) -> Result<String, Refusal> {
        if self.language == Language::Python {
            return python::winning_takes(table, self.last);
        }
        let is_narrow =
            |it: &Rules| it.takes().len() <= MAX_TAKES && it.largest_take() <= Rules::MAX_TAKE;
        let meter = table.game.meter();
        let mut solver = Solver::new(rules.clone(), meter.budget);
        meter.temporary(|meter| {
            solver.borrowing(meter, |solver| match solver.simple_rules().ok().filter(is_narrow) {
                Some(listed) if self.last.is_none() => {
                    masks(&listed, self.language, solver.meter())
                }
                _ => positions::table(rules, self.last, self.language, solver),
            })
        })
    }
}

fn check_name(name: &str) -> Result<(), Refusal> {
    let is_word =
        name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if !is_word || !name.starts_with(|first: char| !first.is_ascii_digit()) {
        invalid!(
            Malformed,
            "the name '{}' is no identifier; use ASCII letters, digits and _, and no digit first",
            name.escape_debug()
        );
    }
    Ok(())
}

/// The winning takes of each pile, as a mask.
fn masks(rules: &Rules, language: Language, meter: &mut Meter) -> Result<String, Refusal> {
    let takes = rules.takes();
    let width = rules.takes().len();
    let mut tape = states::tape(rules, meter)?;
    let period = states::period_of_moves(&mut tape, meter)?;
    let bits = period.end() * width;
    if bits > u32::MAX.into() {
        invalid!(
            OutOfRange,
            "the table of {rules} has {bits} bits; a source file holds at most 2^32 - 1"
        );
    }
    // A byte of the table is about five of text, and the text is built twice.
    meter.admit(Needs::at_least(0, 12 * bits.div_ceil(8)))?;
    let listed = Vec::from_iter(takes.iter());
    let rows = (0..period.end() as usize).map(|pile| row(tape.cells(), &listed, pile));
    let bytes = pack::pack_rows(rows, width as u32);

    let template = match language {
        Language::C => include_str!("table.h.in"),
        _ => include_str!("table.rs.in"),
    };
    let fields: [(&str, &dyn Display); 10] = [
        ("start", &period.start),
        ("period", &period.length),
        ("stored", &period.end()),
        ("width", &width),
        ("mask", &format!("{:#x}", u64::MAX >> (MAX_TAKES - width))),
        ("no_repeat", &rules.is_no_repeat()),
        ("misere", &rules.is_misere()),
        ("takes", &array(takes.iter())),
        ("size", &bytes.len()),
        ("rows", &array(bytes.iter())),
    ];
    Ok(filled(template, &fields))
}

/// The template with each `@key@` replaced. A value may hold the keys that come after it.
pub(crate) fn filled(template: &str, fields: &[(&str, &dyn Display)]) -> String {
    let fill = |text: String, (key, value): &(&str, &dyn Display)| {
        text.replace(&format!("@{key}@"), &value.to_string())
    };
    fields.iter().fold(template.into(), fill)
}

/// The inside of an array literal, in indented lines.
fn array(items: impl Iterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (index, item) in items.enumerate() {
        write!(text, "{}{item},", if index % 16 == 0 { "\n    " } else { " " }).ok();
    }
    text + "\n"
}
