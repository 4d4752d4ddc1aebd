//! Answers made presentable: as text for people, as JSON, as pictures and as source code.
//!
//! Everything here turns values into values, with no I/O. An answer is a type whose `Display` is
//! its text and whose `Serialize` is its JSON.
#![allow(missing_docs)]

pub mod emit;

#[cfg(feature = "report")]
pub mod by_ban;
#[cfg(feature = "report")]
pub mod contest;
#[cfg(feature = "report")]
pub mod counts;
#[cfg(feature = "report")]
pub mod digits;
#[cfg(feature = "report")]
pub mod distance;
#[cfg(feature = "report")]
pub mod doubts;
#[cfg(feature = "report")]
pub mod function;
#[cfg(feature = "report")]
mod json;
#[cfg(feature = "report")]
pub mod masks;
#[cfg(feature = "report")]
pub mod page;
#[cfg(feature = "report")]
pub mod periods;
#[cfg(feature = "report")]
pub mod piles;
#[cfg(feature = "report")]
pub mod play;
#[cfg(feature = "report")]
pub mod plot;
#[cfg(feature = "report")]
pub mod stacks;
#[cfg(feature = "report")]
pub mod star;
#[cfg(feature = "report")]
pub mod strategy;
#[cfg(feature = "report")]
mod svg;
#[cfg(feature = "report")]
pub mod sweep;
#[cfg(feature = "report")]
pub mod table;
#[cfg(feature = "report")]
pub mod words;
