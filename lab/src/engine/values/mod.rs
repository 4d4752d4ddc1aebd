//! The values of short partisan games under normal play, as canonical forms.
//!
//! A game is written `{Left's options|Right's options}`. Equal games have the same canonical form,
//! which has no dominated and no reversible option.
//!
//! ```
//! use marbles_lab::Budget;
//! use marbles_lab::games::values::{Class, Forms, Value};
//!
//! let mut forms = Forms::new(Budget::default());
//! let one = forms.form(&[Value::ZERO], &[])?;
//! let half = forms.form(&[Value::ZERO], &[one])?;
//! assert_eq!(forms.sum(half, half)?, one);
//!
//! let switch = forms.form(&[one, half], &[Value::ZERO])?;
//! assert_eq!(forms.text(switch)?, "{1|0}");
//! assert_eq!(forms.class(switch)?, Class::Next);
//! # Ok::<(), marbles_lab::Refusal>(())
//! ```

mod canonical;
mod class;
mod dyadic;
mod forms;
mod notation;
mod position;
mod reader;
mod shared;
mod thermograph;

pub use class::Class;
pub use dyadic::Dyadic;
pub use forms::{Forms, Value};
pub use shared::SharedForm;
pub use thermograph::Thermograph;
