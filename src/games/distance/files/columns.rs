//! The words by which a heading names the two ends of an edge.

use alloc::string::String;
use alloc::vec::Vec;

/// The likeliest pairs come first, since a file may also have the times `start` and `end`.
const PAIRS: [[&str; 2]; 17] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["src", "trg"],
    ["source", "destination"],
    ["source", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["1", "2"],
    ["a", "b"],
    ["v1", "v2"],
    ["parent", "child"],
    ["sender", "receiver"],
    ["tail", "head"],
    ["start", "end"],
];

/// The columns of the two ends, if the cells have the usual words for them.
pub(super) fn usual_columns<'a>(cells: impl Iterator<Item = &'a str>) -> Option<[usize; 2]> {
    // So `FromNodeId` is `from`, and `node_1` is `1`.
    let core = |cell: &str| {
        let word = String::from_iter(
            cell.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()),
        );
        let core = ["node", "vertex", "name", "id"]
            .iter()
            .fold(word.clone(), |word, noun| word.replace(noun, ""));
        if core.len() == 1 && core == word { String::new() } else { core }
    };
    let words = Vec::from_iter(cells.map(core));
    let column = |wanted: &str| words.iter().position(|word| word == wanted);
    PAIRS.iter().find_map(|[a, b]| Some([column(a)?, column(b)?]))
}

/// Whether a heading calls a column an index, as pandas and R do with no word at all.
pub(super) fn is_index(cell: &str) -> bool {
    ["", "unnamed: 0", "index", "row", "edge", "edge_id", "#"].contains(&&*cell.to_lowercase())
}
