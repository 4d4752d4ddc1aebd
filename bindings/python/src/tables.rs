//! The built-in tables.

use marbles::{Game, MAX_K, Table};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::masks;
use crate::numbers::Whole;
use crate::search::bad;

/// The built-in answer, if the tables hold it.
#[pyfunction]
pub fn winning_moves(game: &str, k: u64, n: Whole) -> PyResult<Option<Vec<u32>>> {
    let game: Game = game.parse().map_err(bad)?;
    let table = k.try_into().ok().and_then(|k| Table::new(game, k).ok());
    Ok(table.zip(n.0.to_u64()).map(|(table, n)| table.winning_moves(n).iter().collect()))
}

/// Returns the union of the piles' bits, from which the caller can tell if one was negative.
#[pyfunction]
pub fn fill_masks(
    py: Python,
    game: &str,
    k: u64,
    piles: PyReadonlyArray1<u64>,
    mut masks: PyReadwriteArray1<u32>,
) -> PyResult<u64> {
    let k = k.try_into().map_err(|_| bad(format!("k is {k}, but must be from 1 to {MAX_K}")))?;
    let table = Table::new(game.parse().map_err(bad)?, k).map_err(bad)?;
    let (piles, masks) = (piles.as_slice()?, masks.as_slice_mut()?);
    Ok(py.detach(|| {
        // A piece is still in the cache when its bits are gathered.
        piles.chunks(1 << 16).zip(masks.chunks_mut(1 << 16)).fold(0, |union, (piles, masks)| {
            masks::fill(&table, piles, masks);
            piles.iter().fold(union, |union, pile| union | pile)
        })
    }))
}
