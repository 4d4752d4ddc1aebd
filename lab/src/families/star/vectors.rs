//! The moves of a vector subtraction game, and how they are written.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::support::{Refusal, invalid, notation};

pub(super) const MAX_DIMENSIONS: usize = 3;

/// Move vectors in one to three dimensions, written like `4,9` or `4x0,0x3`.
///
/// A coordinate may be a range: `1-9x0,0x1-9` is two-pile Nim up to 9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vectors(pub(super) Vec<Vec<RangeInclusive<u64>>>);

impl Vectors {
    /// The number of coordinates.
    pub fn dimensions(&self) -> usize {
        self.0[0].len()
    }
}

impl FromStr for Vectors {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut vectors: Vec<Vec<_>> = Vec::new();
        for item in notation::items(text).map(str::trim) {
            let vector = item
                .split('x')
                .map(|part| notation::range(part, 0))
                .collect::<Result<Vec<_>, _>>()?;
            let size = vector.len();
            let first = vectors.first().unwrap_or(&vector).len();
            if size > MAX_DIMENSIONS {
                invalid!(
                    OutOfRange,
                    "the move '{item}' has {size} coordinates; at most {MAX_DIMENSIONS} are \
                     allowed"
                );
            }
            if size != first {
                invalid!(
                    Malformed,
                    "the move '{item}' has another number of coordinates than the first, which \
                     has {first}"
                );
            }
            if vector.iter().all(|range| range.contains(&0)) {
                invalid!(
                    Illegal,
                    "the move '{item}' may take nothing; a move needs a coordinate above 0"
                );
            }
            vectors.push(vector);
        }
        if vectors.is_empty() {
            invalid!(Malformed, "there is no move; write them like 4,9 or 4x0,0x3");
        }
        Ok(Self(vectors))
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for vector in &self.0 {
            for range in vector {
                write!(f, "{separator}{}", range.start())?;
                if range.start() < range.end() {
                    write!(f, "-{}", range.end())?;
                }
                separator = "x";
            }
            separator = ",";
        }
        Ok(())
    }
}
