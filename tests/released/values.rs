//! The values of partisan games.

use std::cmp::Ordering;
use std::hash::Hash;

use marbles::games::distance;
use marbles::games::values::{Class, Forms, Value};
use marbles::{Budget, Refusal};

use crate::assert_traits;

#[test]
fn traits() {
    assert_traits!(Value: Copy + Ord + Hash);
    // `Forms` is neither `Send` nor `Sync`, which the macro asks for.
    assert!(!format!("{:?}", Forms::new(Budget::default())).is_empty());
}

#[test]
fn forms() -> Result<(), Refusal> {
    const ZERO: Value = Value::ZERO;
    let mut forms: Forms = Forms::new(Budget::default());
    let one: Value = forms.form(&[ZERO], &[])?;
    let minus_one: Value = forms.negative(one)?;
    let (half, star) = (forms.form(&[ZERO], &[one])?, forms.form(&[ZERO], &[ZERO])?);
    let (switch, both) = (forms.form(&[one], &[minus_one])?, forms.sum(half, star)?);
    assert_eq!((forms.sum(half, half)?, forms.sum(star, star)?), (one, ZERO));

    let order: Option<Ordering> = forms.compare(half, one)?;
    assert_eq!((order, forms.compare(star, ZERO)?), (Some(Ordering::Less), None));

    // Both modules name the same type.
    let classes: [distance::Class; 4] = [Class::Previous, Class::Next, Class::Left, Class::Right];
    for (value, class) in [ZERO, star, half, minus_one].into_iter().zip(classes) {
        assert_eq!(forms.class(value)?, class);
    }

    let shared: &Forms = &forms;
    let texts = [ZERO, minus_one, half, star, both, switch].map(|value| shared.text(value));
    assert_eq!(texts, ["0", "-1", "1/2", "*", "1/2*", "{1|-1}"].map(|text| Ok(String::from(text))));
    Ok(())
}
