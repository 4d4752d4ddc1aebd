//! The browser game as one HTML file.
//!
//! The library solves the games, packs their tables and words their strategies. The script looks
//! the answers up, and words its hints from them.

mod tables;

use alloc::string::String;
use alloc::vec::Vec;

pub use tables::Library;

use crate::emit::filled;
use crate::families::pile::Rules;
use crate::support::{Budget, Refusal, invalid};

/// Small enough to send by mail, and to load at once on a phone.
const MAX_BYTES: usize = 270_000;

/// Each module comes after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("script/tables.js"),
    include_str!("script/game.js"),
    include_str!("script/words.js"),
    include_str!("script/dom.js"),
    include_str!("script/setup.js"),
    include_str!("script/state.js"),
    include_str!("script/pieces.js"),
    include_str!("script/play.js"),
    include_str!("script/think.js"),
    include_str!("script/strategy.js"),
    include_str!("script/main.js"),
];

/// The page for the four named games and any further rules. It opens on the first of those.
///
/// The caller brings the JSON writer: linked here, `serde_json` would break type inference in
/// programs that use this crate.
pub fn page(
    further: &[Rules],
    budget: Budget,
    to_json: impl FnOnce(&Library) -> String,
) -> Result<String, Refusal> {
    let tables = to_json(&Library::of(further, budget)?);
    // No text may end the element that holds it, and a line for each table keeps diffs small.
    let tables = tables.replace('<', "\\u003c").replace("{\"game\"", "\n{\"game\"");
    let page = filled(
        include_str!("page.html"),
        &[("style", &include_str!("page.css")), ("script", &script()), ("tables", &tables)],
    );
    if page.len() > MAX_BYTES {
        invalid!(
            OutOfRange,
            "the page would have {} bytes, and the limit is {MAX_BYTES}; give fewer rules",
            page.len()
        );
    }
    Ok(page)
}

/// The modules as one. A page that loads nothing cannot import, so they share a scope instead.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let lines =
        lines.filter(|line| !line.starts_with("import ") && !line.starts_with("/** @import "));
    Vec::from_iter(lines.map(|line| line.strip_prefix("export ").unwrap_or(line))).join("\n")
}
