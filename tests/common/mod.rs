//! What the test crates share. Each of them uses only a part.
#![allow(dead_code)]

pub mod oracle;
pub mod process;
pub mod property;
