//! The words by which a heading names the two ends of an edge.

use alloc::string::String;
use alloc::vec::Vec;

/// Words that are hardly ever vertices.
const RESERVED: &str = "source/target from/to src/dst src/dest src/tgt src/trg source/destination \
                        source/dest origin/dest 1/2 a/b v1/v2";
/// These come second, since a file may also have the times `start` and `end`.
const EVERYDAY: &str = "origin/destination parent/child sender/receiver tail/head start/end";
/// These tell only which columns of a heading hold the ends.
const LETTERS: &str = "u/v i/j a/b von/nach";
const DATA: &str =
    "weight w value cost length distance count score type label time timestamp date year";

fn find_pair(words: &[String], pairs: &str) -> Option<[usize; 2]> {
    let column = |wanted: &str| words.iter().position(|word| word == wanted);
    let mut pairs = pairs.split_whitespace().filter_map(|pair| pair.split_once('/'));
    pairs.find_map(|(a, b)| Some([column(a)?, column(b)?]))
}

/// The columns of the two ends, if the cells have the usual words, and whether those are reserved.
pub(super) fn usual_columns<'a>(
    cells: impl Iterator<Item = &'a str>,
) -> Option<([usize; 2], bool)> {
    // So `FromNodeId` is `from`, and `node_1` is `1`.
    let core = |cell: &str| {
        let word = cell.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let nouns = ["node", "vertex", "name", "id"];
        let core = nouns.iter().fold(word.clone(), |word, noun| word.replace(noun, ""));
        if core.len() == 1 && core == word { String::new() } else { core }
    };
    let words = Vec::from_iter(cells.map(core));
    let reserved = find_pair(&words, RESERVED).map(|columns| (columns, true));
    reserved.or_else(|| Some((find_pair(&words, EVERYDAY)?, false)))
}

/// The columns of the two ends under a heading that lacks the usual words, if it still leaves no doubt.
pub(super) fn other_columns(cells: &[String]) -> Option<[usize; 2]> {
    let words = Vec::from_iter(cells.iter().map(|cell| cell.to_lowercase()));
    let is_left =
        |&at: &usize| !is_index(&words[at]) && !DATA.split(' ').any(|word| word == words[at]);
    let left = Vec::from_iter((0..words.len()).filter(is_left));
    // As in `city1` and `city2`.
    let stem = words.iter().find_map(|word| word.strip_suffix('1'));
    let numbered = stem.and_then(|stem| find_pair(&words, &format!("{stem}1/{stem}2")));
    find_pair(&words, LETTERS).or(numbered).or(left.try_into().ok())
}

/// Whether a heading calls a column an index, as pandas and R do with no word at all.
pub(super) fn is_index(cell: &str) -> bool {
    ["", "unnamed: 0", "index", "row", "edge", "edge_id", "#"].contains(&&*cell.to_lowercase())
}
