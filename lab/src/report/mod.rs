//! Answers made presentable: as text for people, as JSON, as pictures and as a web page.
//!
//! Everything here turns values into values, with no I/O. An answer is a type whose `Display` is
//! its text and whose `Serialize` is its JSON.
#![allow(missing_docs)]

pub mod answers;
pub mod claims;
pub mod count;
pub mod distance;
pub mod page;
pub mod pile;
pub mod play;
pub mod stacks;
pub mod star;
pub mod sum;
pub mod text;
pub mod values;
