//! The built-in tables.

use marbles::{Game, MAX_K, PileSize, Table};
use numpy::{Element, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::numbers::Whole;
use crate::search::bad;

/// The built-in answer, if the tables hold it.
#[pyfunction]
pub fn winning_moves(game: &str, k: u64, n: Whole) -> PyResult<Option<Vec<u32>>> {
    let game: Game = game.parse().map_err(bad)?;
    let table = k.try_into().ok().and_then(|k| Table::new(game, k).ok());
    Ok(table.zip(n.0.to_u64()).map(|(table, n)| table.winning_moves(n).iter().collect()))
}

#[derive(FromPyObject)]
pub enum Piles<'py> {
    Wide(PyReadonlyArray1<'py, u64>),
    Middle(PyReadonlyArray1<'py, u32>),
    Narrow(PyReadonlyArray1<'py, u16>),
}

/// Returns the union of the piles' bits, from which the caller can tell if one was negative.
#[pyfunction]
pub fn fill_masks(
    game: &str,
    k: u64,
    piles: Piles,
    mut masks: PyReadwriteArray1<u32>,
) -> PyResult<u64> {
    let k = k.try_into().map_err(|_| bad(format!("k is {k}, but must be from 1 to {MAX_K}")))?;
    let table = Table::new(game.parse().map_err(bad)?, k).map_err(bad)?;
    let masks = masks.as_slice_mut()?;
    match piles {
        Piles::Wide(piles) => fill(&table, piles, masks),
        Piles::Middle(piles) => fill(&table, piles, masks),
        Piles::Narrow(piles) => fill(&table, piles, masks),
    }
}

fn fill<P: PileSize + Element>(
    table: &Table,
    piles: PyReadonlyArray1<P>,
    masks: &mut [u32],
) -> PyResult<u64> {
    let py = piles.py();
    let piles = piles.as_slice()?;
    Ok(py.detach(|| {
        // A piece is still in the cache when its bits are gathered.
        piles.chunks(1 << 14).zip(masks.chunks_mut(1 << 14)).fold(0, |union, (piles, masks)| {
            table.winning_masks(piles, masks);
            union | piles.iter().fold(P::default(), |union, &pile| union | pile).into()
        })
    }))
}
