//! Distance games as text, as pictures and in play.

mod layout;
mod picture;
mod placements;
mod play;

use alloc::string::String;

pub use placements::{Origin, Placements};

use crate::families::distance::DistanceGame;

fn bans_in_words(DistanceGame { different, same }: &DistanceGame) -> String {
    format!(
        "Banned distances: {{{different}}} between different colours, {{{same}}} within a colour."
    )
}
