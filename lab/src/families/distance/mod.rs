//! Distance games on graphs, such as Col, Snort and Node-Kayles.
//!
//! Left places blue stones and Right red ones, on empty vertices. A stone may not lie at a distance
//! in D from one of the different colour, nor at a distance in S from one of the same colour. A
//! player who cannot place loses.
//!
//! ```
//! use marbles_lab::Budget;
//! use marbles_lab::games::distance::{Class, DistanceGame, Graph};
//!
//! let analysis = DistanceGame::node_kayles().analyse(&Graph::path(5), &[], &[], Budget::default())?;
//! assert_eq!((analysis.class, analysis.grundy), (Class::Next, Some(3)));
//! assert_eq!(analysis.left, [2]);
//! # Ok::<(), marbles_lab::Refusal>(())
//! ```

mod analysis;
mod automorphisms;
mod board;
pub(crate) mod boards;
mod family;
pub(crate) mod files;
mod game;
pub(crate) mod graph;
mod labels;
mod masks;
mod parts;
pub(crate) mod setting;
pub(crate) mod solution;
mod symmetry;
mod vertices;
mod whole;

pub use analysis::Analysis;
pub use board::{Board, Openings};
pub(crate) use boards::Boards;
pub(super) use family::ENTRY;
pub use game::DistanceGame;
pub use graph::Graph;
pub(crate) use labels::written;
pub(crate) use setting::{BoardSolver, Setting, Stones};

pub use crate::engine::values::Class;
