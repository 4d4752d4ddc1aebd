//! Numbers, sets and functions on their way to Python and back.

use marbles_lab::count::{GeneratingFunction, Statistic};
use marbles_lab::report::count::function::Function;
use marbles_lab::{Natural, Set};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::search::exception;

/// A whole number of any size. It crosses as bytes, since Python limits the digits of a string.
pub struct Whole(pub Natural);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = number.extract::<u64>() {
            return Ok(Self(small.into()));
        }
        let bits: usize = number.call_method0("bit_length")?.extract()?;
        let bytes = number.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
        Ok(Self(Natural::from_le_bytes(bytes.extract()?)))
    }
}

impl<'py> IntoPyObject<'py> for Whole {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

/// Each term's powers, whether it is negative, and its size.
type Terms = Vec<(Vec<u32>, bool, Whole)>;

/// The variables, the expression, the recurrence, the numerator and the denominator.
pub type Written = (Vec<String>, String, Option<String>, Terms, Terms);

pub fn written(function: GeneratingFunction, statistics: &[Statistic]) -> Written {
    let function = Function::new(function, statistics);
    let variables = Vec::from_iter(function.variables().into_iter().map(String::from));
    let [numerator, denominator] = [&function.function.numerator, &function.function.denominator]
        .map(|polynomial| {
            let terms = polynomial.terms();
            terms
                .map(|(powers, is_negative, size)| {
                    (powers[..variables.len()].to_vec(), is_negative, Whole(size))
                })
                .collect()
        });
    (variables, function.expression(), function.recurrence(), numerator, denominator)
}

/// A set as the library writes it, so that equal sets compare equal.
#[pyfunction]
pub fn written_set(text: &str) -> PyResult<String> {
    Ok(text.parse::<Set>().map_err(exception)?.to_string())
}
