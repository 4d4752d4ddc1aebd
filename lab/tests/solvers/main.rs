//! The lab's solvers, against slow ones and known values.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/forms.rs"]
mod trees;

mod claims;
mod conditions;
mod conformance;
mod count;
mod distance;
mod faces;
mod genus;
mod graph_files;
mod heaps;
mod library;
mod loopy;
mod many_takes;
mod partisan_toy;
mod pile;
mod remoteness;
mod ruleset;
mod stack_games;
mod star;
mod strategy;
mod temperature;
mod toy;
mod values;
