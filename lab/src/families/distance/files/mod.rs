//! Reads graphs from files as other programs save them.
//!
//! Each format is a grammar that accounts for every line, or objects to one. The readings with no
//! objection are the likely ones, and a file is read only if they give the same graph.
#![allow(missing_docs)]

mod adjacency;
mod cells;
mod columns;
mod declared;
mod draft;
mod edges;
mod foreign;
mod graph6;
mod numbered;
mod opening;
mod read;
mod reading;
mod rows;
mod text;

pub use read::{Graphs, Options, read, remedies};
pub use reading::{Format, Remedy};
