//! The values of partisan games.

use std::cmp::Ordering;

use marbles_lab::Refusal;
use marbles_lab::games::Player;
use marbles_lab::games::values::{Dyadic, Forms, SharedForm, Value};
use marbles_lab::report::values::draw;
use pyo3::prelude::*;

use crate::search::{Limits, run};

/// A numerator and a denominator.
type Fraction = (i64, i64);

fn fraction(number: Dyadic) -> Fraction {
    (number.numerator(), number.denominator())
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Form(pub SharedForm);

impl Form {
    /// Does some work in a new store that holds this form.
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Forms, Value) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        run(py, Limits::default(), |budget| {
            let mut forms = Forms::new(budget);
            forms.adopt(&self.0).and_then(|game| work(&mut forms, game))
        })
    }
}

#[pymethods]
impl Form {
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Self> {
        run(py, Limits::default(), |budget| {
            let mut forms = Forms::new(budget);
            forms.parse(text).map(|game| Self(forms.share(game)))
        })
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.with(py, |forms, game| forms.text(game))
    }

    fn number(&self) -> Option<Fraction> {
        self.0.number().map(fraction)
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    /// This game, plus so many copies of another.
    fn plus(&self, py: Python, other: &Self, times: i64) -> PyResult<Self> {
        self.with(py, |forms, game| {
            let other = forms.adopt(&other.0).and_then(|it| forms.multiple(it, times))?;
            forms.sum(game, other).map(|sum| Self(forms.share(sum)))
        })
    }

    /// -1, 0 or 1, or none if the two are confused.
    fn compare(&self, py: Python, other: &Self) -> PyResult<Option<i8>> {
        let order = self.with(py, |forms, game| {
            forms.adopt(&other.0).and_then(|other| forms.compare(game, other))
        });
        Ok(order?.map(|it: Ordering| it as i8))
    }

    fn options(&self, py: Python, is_left: bool) -> PyResult<Vec<Self>> {
        self.with(py, |forms, game| {
            let options =
                forms.options_for(game, if is_left { Player::Left } else { Player::Right })?;
            Ok(options.into_iter().map(|it| Self(forms.share(it))).collect())
        })
    }

    /// The mean, the temperature, and the two stops.
    fn heat(&self, py: Python) -> PyResult<[Fraction; 4]> {
        let heat = self.with(py, Forms::thermograph)?;
        Ok([heat.mean, heat.temperature, heat.stops[0], heat.stops[1]].map(fraction))
    }

    fn draw(&self, py: Python) -> PyResult<String> {
        self.with(py, Forms::thermograph).map(|it| draw(&it))
    }
}
