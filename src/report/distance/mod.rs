//! Distance games as text, as pictures and in play.

mod layout;
mod picture;
mod placements;
mod play;
mod setting;

pub use placements::{Origin, Placements};
pub use play::Referee;
pub use setting::Setting;
