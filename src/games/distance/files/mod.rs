//! Reads graphs from files as other programs save them. Unstable: public only for the lab.
//!
//! Where a file can be read in two ways, one is chosen and a [`Note`] says so.
#![allow(missing_docs)]

mod adjacency;
mod columns;
mod comments;
mod declared;
mod edge_list;
mod first_line;
mod foreign;
mod graph6;
mod labels;
mod note;
mod read;
mod rows;
mod text;

pub use note::{Doubt, Note};
pub use read::{Format, Options, Reading, read};
