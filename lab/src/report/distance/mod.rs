//! Distance games as text and as pictures.

pub(super) mod layout;
mod picture;
mod placements;

pub use placements::{Origin, Placements};
