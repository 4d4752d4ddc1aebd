//! Reads graphs from files as other programs save them. Unstable: public only for the lab.
//!
//! Each format is a grammar that accounts for every line, or fails. `read` lists the readings
//! that fit, and chooses one. A [`Note`] names each other one that gives a different graph.
#![allow(missing_docs)]

mod adjacency;
mod cells;
mod declared;
mod draft;
mod edges;
mod foreign;
mod graph6;
mod heading;
mod numbered;
mod opening;
mod read;
mod reading;
mod rows;
mod text;

pub use read::{Graphs, Options, other_formats, read};
pub use reading::{Doubt, Format, Note};
