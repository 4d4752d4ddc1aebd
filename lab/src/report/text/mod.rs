//! What all subjects share: words, JSON, tables and SVG.

pub mod advice;
pub(crate) mod json;
pub mod sheet;
pub(super) mod svg;
pub use crate::support::words;
