//! How numbers go into JSON.

use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use crate::support::Natural;

/// A value that is a string in JSON. Piles and counts are, since they may pass 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quoted<T>(pub T);

impl<T: fmt::Display> Serialize for Quoted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<T: fmt::Display> fmt::Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Stacks: a list of strings in JSON, and with spaces between in text.
#[derive(Clone, Copy)]
pub struct Stacks<T>(pub T);

impl<T: Deref<Target = [H]>, H: fmt::Display> Serialize for Stacks<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Quoted))
    }
}

impl<T: Deref<Target = [H]>, H: fmt::Display> fmt::Display for Stacks<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::support::words::joined(&*self.0, " "))
    }
}

/// A whole number of any size. The writer of JSON makes a string of each number above 2^53.
pub struct Whole(pub Natural);

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64() {
            Some(number) => serializer.serialize_u64(number),
            None => serializer.collect_str(&self.0),
        }
    }
}
