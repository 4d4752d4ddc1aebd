//! Distance games as text and as pictures.

mod layout;
mod picture;
mod placements;

pub use placements::{Origin, Placements};
