//! Finite automata that read the digits of several whole numbers side by side, the highest first.
//!
//! Each number lies on a **track**, and a **letter** holds one digit of each. Such automata hold all that
//! can be said with sums, comparisons, `and`, `not` and "there is" (the Büchi–Bruyère theorem).

mod arithmetic;
mod compile;
mod dfa;
mod numeration;
mod transducer;

pub(crate) use compile::compile;
pub(crate) use dfa::{Dfa, Letter, State};
pub use numeration::Numeration;
pub(crate) use transducer::{NEW, Transducer};
