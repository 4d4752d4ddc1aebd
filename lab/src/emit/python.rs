//! The winning takes of fresh piles, as a Python module.

use std::fmt::Display;

use hashbrown::HashMap;

use super::extent::Extent;
use super::{array, filled};
use crate::ask::PileTable;
use crate::engine::{Question, Sequence};
use crate::support::words::joined;
use crate::support::{Limit, Refusal};

pub(super) fn header() -> String {
    include_str!("header.py.in").into()
}

pub(super) fn winning_takes(table: &mut PileTable, last: Option<u64>) -> Result<String, Refusal> {
    let extent = Extent::of(table, Sequence::Moves, last)?;
    // The text is held several times over.
    let mut room = table.game.meter().room_for::<u64>();
    let mut places = HashMap::new();
    let mut lists = Vec::new();
    let mut rows = Vec::new();
    for solution in table.solutions(Question::default())? {
        let list = format!("[{}]", joined(solution?.moves, ", "));
        if !places.contains_key(&list) {
            room = room.checked_sub(list.len() + 8).ok_or(Limit::Memory)?;
            places.insert(list.clone(), lists.len());
            lists.push(list.clone());
        }
        rows.push(places[&list]);
    }
    let fields: [(&str, &dyn Display); 5] = [
        ("reach", &extent.in_words),
        ("start", &extent.start),
        ("period", &extent.period),
        ("lists", &array(lists.iter())),
        ("rows", &array(rows.iter())),
    ];
    Ok(filled(include_str!("takes.py.in"), &fields))
}
