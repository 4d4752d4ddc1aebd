//! The Grundy values of fresh piles, as a packed table.

use std::fmt::Display;

use super::extent::Extent;
use super::{Language, Request, array, filled};
use crate::ask::PileTable;
use crate::emit::pack::pack_rows;
use crate::engine::Sequence;
use crate::support::{Refusal, invalid};

/// A value of so many bits lies within four bytes, wherever it starts.
const MAX_WIDTH: u32 = 25;

pub(super) fn table(table: &mut PileTable, request: Request) -> Result<String, Refusal> {
    let extent = Extent::of(table, Sequence::Grundy, request.last)?;
    let values = table.terms(Sequence::Grundy)?.collect::<Result<Vec<_>, _>>()?;
    let width = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
    if width > MAX_WIDTH {
        invalid!(OutOfRange, "a source file holds Grundy values below 2^{MAX_WIDTH}");
    }
    let mut bytes = pack_rows(values.into_iter(), width);
    bytes.extend([0; 3]);
    let template = match request.language {
        Language::C => include_str!("values.h.in"),
        Language::Rust => include_str!("values.rs.in"),
        Language::Python => include_str!("values.py.in"),
    };
    let fields: [(&str, &dyn Display); 7] = [
        ("reach", &extent.in_words),
        ("start", &extent.start),
        ("period", &extent.period),
        ("width", &width),
        ("type", &if width > 16 { "u32" } else { "u16" }),
        ("size", &bytes.len()),
        ("values", &array(bytes.iter())),
    ];
    Ok(filled(template, &fields))
}
