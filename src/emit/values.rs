//! The Grundy values of a take-and-break game, as a packed table.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use bitvec::field::BitField;
use bitvec::order::Lsb0;
use bitvec::vec::BitVec;

use super::{Language, array, check_name, filled};
use crate::engine::Solve;
use crate::families::heaps::{HeapRules, HeapSolver};
use crate::families::pile::Sequence;
use crate::support::{Budget, Needs, Refusal, invalid};

/// At 16 bits each, their places still fit 32 bits.
const MAX_HEAPS: u64 = 1 << 27;

/// A table of one proven period, or else of the heaps up to `last`. `origin` says how to make it again.
pub fn values_made_by(
    origin: &str,
    rules: &HeapRules,
    last: Option<u64>,
    language: Language,
    name: &str,
    budget: Budget,
) -> Result<String, Refusal> {
    check_name(name)?;
    let mut solver = HeapSolver::new(rules.clone(), budget);
    solver.meter().open();
    let (start, period) = match last {
        Some(last) => (last.saturating_add(1), 0),
        None => solver.period(Sequence::Grundy).map(|period| (period.start, period.length))?,
    };
    let stored = start + period;
    if stored > MAX_HEAPS {
        invalid!(OutOfRange, "a source file holds the values of at most {MAX_HEAPS} heaps");
    }
    solver.meter().admit(Needs::at_least(20 * stored, 32 * stored))?;
    let values = (0..stored).map(|heap| Ok(solver.grundy(&vec![heap.into()])?.0));
    let values = values.collect::<Result<Vec<_>, Refusal>>()?;
    let width = values.iter().fold(1, |all, value| all | value).ilog2() as usize + 1;
    // Two more bytes let every value be read from three.
    let mut bits =
        BitVec::<u8, Lsb0>::repeat(false, (values.len() * width).next_multiple_of(8) + 16);
    bits.chunks_mut(width).zip(values).for_each(|(field, value)| field.store_le(value));

    let template = match language {
        Language::C => include_str!("values.h.in"),
        _ => include_str!("values.rs.in"),
    };
    let reach = match last {
        Some(last) => format!("The table ends at the heap {last}."),
        None => format!("The values have the proven period {period} from the heap {start} on."),
    };
    let fields: [(&str, &dyn Display); 10] = [
        ("reach", &reach),
        ("start", &start),
        ("period", &period),
        ("width", &width),
        ("size", &bits.as_raw_slice().len()),
        ("rules", rules),
        ("words", &rules.in_words()),
        ("command", &origin),
        ("name", &name),
        ("values", &array(bits.as_raw_slice().iter())),
    ];
    Ok(filled(template, &fields))
}
