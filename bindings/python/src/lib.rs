//! The native half of the module `marbles_lab`. It passes plain values to the library and back.
//!
//! The Python half checks the arguments' types, and has the names, defaults and docstrings.

mod claims;
mod count;
mod described;
mod distance;
mod game;
mod numbers;
mod search;
mod solver;
mod stacks;
mod star;
mod stream;
mod tables;
mod value;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        claims::{certificate, guess, lost_piles, prove, smt},
        count::Family,
        distance::Board,
        game::Game,
        numbers::written_set,
        search::Unknown,
        solver::{Solver, solve_sum},
        stacks::Stacks,
        star::Orbit,
        stream::Stream,
        tables::{fill_masks, winning_moves},
        value::Form,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let unknown = module.py().get_type::<Unknown>();
        unknown.setattr("predicted", module.py().None())?;
        unknown.setattr("basis", module.py().None())
    }
}
