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
    find_pair(&Vec::from_iter(cells.map(core)), &PAIRS)
}

fn column(words: &[String], wanted: &str) -> Option<usize> {
    words.iter().position(|word| word == wanted)
}

/// The columns of the first of `pairs` whose two words are both there.
fn find_pair(words: &[String], pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    pairs.iter().find_map(|[a, b]| Some([column(words, a)?, column(words, b)?]))
}

/// The columns of the two ends under a heading that lacks the usual words, if it still leaves no doubt.
pub(super) fn other_columns(cells: &[String]) -> Option<[usize; 2]> {
    const PAIRS: [[&str; 2]; 4] = [["u", "v"], ["i", "j"], ["a", "b"], ["von", "nach"]];
    const DATA: [&str; 14] = [
        "weight",
        "w",
        "value",
        "cost",
        "length",
        "distance",
        "count",
        "score",
        "type",
        "label",
        "time",
        "timestamp",
        "date",
        "year",
    ];
    let words = Vec::from_iter(cells.iter().map(|cell| cell.to_lowercase()));
    let is_left = |&at: &usize| !is_index(&words[at]) && !DATA.contains(&&*words[at]);
    let left = Vec::from_iter((0..words.len()).filter(is_left));
    // As in `city1` and `city2`.
    let numbered = || {
        left.iter().find_map(|&at| {
            Some([at, column(&words, &[words[at].strip_suffix('1')?, "2"].concat())?])
        })
    };
    find_pair(&words, &PAIRS).or_else(numbered).or(left.as_slice().try_into().ok())
}

/// Whether a heading calls a column an index, as pandas and R do with no word at all.
pub(super) fn is_index(cell: &str) -> bool {
    ["", "unnamed: 0", "index", "row", "edge", "edge_id", "#"].contains(&&*cell.to_lowercase())
}
