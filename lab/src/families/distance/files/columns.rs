//! Which two columns of an edge list hold the ends.

use hashbrown::HashSet;

use super::cells::is_missing;
use super::draft::Draft;
use super::rows::Row;
use crate::families::distance::labels::{Label, is_numeric};

/// Words that are hardly ever vertices.
const USUAL: &str = "source/target from/to src/dst src/dest src/tgt src/trg source/destination \
                     source/dest origin/dest 1/2 a/b v1/v2 origin/destination \
                     parent/child sender/receiver";
/// These tell the columns, but not that a row is a heading.
const OTHERS: &str = "u/v i/j a/b von/nach tail/head start/end";
const DATA: &str = "weight w value cost length distance km miles capacity count score type label \
                    time timestamp date year";
/// pandas and R give their index no name at all.
const INDEX: [&str; 7] = ["", "unnamed: 0", "index", "row", "edge", "edge_id", "#"];
/// The columns that are compared with each other.
const MAX_COMPARED: usize = 16;

pub(super) fn ends(heading: Option<&Row>, body: &[Row], draft: &mut Draft) -> [usize; 2] {
    let Some(first) = body.first() else { return [0, 1] };
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let columns = Vec::from_iter((0..width.clamp(3, MAX_COMPARED)).map(|at| Column::new(body, at)));
    let counts_from = |from: u64| (from..).zip(body).all(|(at, row)| row.cell(0).parse() == Ok(at));
    let is_counted = counts_from(0) || counts_from(1);
    let has_index = is_counted && columns[1].has_names && columns[2].has_names;
    let mut candidates = Vec::from_iter(usize::from(has_index)..width.min(MAX_COMPARED));
    if let Some(top) = heading {
        // R gives its row names no heading.
        let has_row_names = has_index
            || first.has_quotes()
                && columns[0].cells.len() == body.len()
                && columns[0].has_integers;
        let shift = usize::from(width == top.cells.len() + 1 && has_row_names);
        let has_more = |row: &&Row| {
            let is_like_an_end = |cell: &String| kind(cell) == kind(row.cell(1));
            row.cells.iter().skip(top.cells.len() + shift).any(is_like_an_end)
        };
        if let Some(row) = body.iter().find(has_more) {
            draft.doubt(row, "has more cells than the heading");
        }
        let names = Vec::from_iter(top.cells.iter().map(|cell| cell.to_lowercase()));
        if let Some(pair) =
            usual_columns(top.cells.iter().map(|cell| &**cell)).or_else(|| other_columns(&names))
        {
            return pair.map(|column| column + shift);
        }
        candidates
            .retain(|&at| at >= shift && !names.get(at - shift).is_some_and(|name| is_data(name)));
    }
    let [a, b, ..] = candidates[..] else { return [0, 1] };
    // With no heading, further numbers are weights, unless pandas has put its index before them.
    let may_be_index =
        is_counted && first.text.contains(',') && body.len() > 1 && columns[1].meets(&columns[2]);
    let may_be_numbers = !columns[a].has_names && (heading.is_some() || may_be_index);
    let is_rival = |(one, other): (&Column, &Column)| {
        let are_numbers = may_be_numbers && one.has_integers && other.has_integers;
        let are_alike = one.has_names && other.has_names || are_numbers;
        are_alike && (one.meets(other) || !columns[a].meets(&columns[b]))
    };
    let pairs = (2..candidates.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    let mut pairs = pairs.map(|(i, j)| (&columns[candidates[i]], &columns[candidates[j]]));
    if pairs.any(is_rival) || heading.is_none() && width > 4 && !columns[a].has_names {
        let why = format!("may not have its ends in columns {} and {}", a + 1, b + 1);
        draft.doubt(first, &format!("{why}; head them 'source' and 'target'"));
    }
    [a, b]
}

struct Column<'a> {
    cells: HashSet<Label<'a>>,
    has_names: bool,
    /// Whether it has those and nothing else.
    has_integers: bool,
}

impl<'a> Column<'a> {
    fn new(body: &'a [Row], at: usize) -> Self {
        // A row with a gap in its first cells may be one of totals.
        let whole = body.iter().filter(|row| !row.cell(1).is_empty());
        let cells = || whole.clone().map(|row| row.cell(at)).filter(|cell| !is_missing(cell));
        Self {
            cells: cells().map(Label::new).collect(),
            has_names: cells().any(|cell| !is_numeric(cell)),
            has_integers: cells().next().is_some()
                && cells().all(|cell| cell.parse::<u64>().is_ok()),
        }
    }

    fn meets(&self, other: &Self) -> bool {
        !self.cells.is_disjoint(&other.cells)
    }
}

/// Tells a name, a whole number and a fraction apart.
fn kind(cell: &str) -> [bool; 2] {
    [is_numeric(cell), cell.parse::<u64>().is_ok()]
}

fn find_pair(words: &[String], pairs: &str) -> Option<[usize; 2]> {
    let column = |wanted: &str| words.iter().position(|word| word == wanted);
    let mut pairs = pairs.split_whitespace().filter_map(|pair| pair.split_once('/'));
    pairs.find_map(|(a, b)| Some([column(a)?, column(b)?]))
}

/// The columns of the two ends, if the cells have the usual words.
pub(super) fn usual_columns<'a>(cells: impl Iterator<Item = &'a str>) -> Option<[usize; 2]> {
    // So `FromNodeId` is `from`, and `node_1` is `1`.
    let core = |cell: &str| {
        let word = cell.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let nouns = ["node", "vertex", "name", "id"];
        let core = nouns.iter().fold(word.clone(), |word, noun| word.replace(noun, ""));
        if core.len() == 1 && core == word { String::new() } else { core }
    };
    find_pair(&Vec::from_iter(cells.map(core)), USUAL)
}

/// Whether a row could be a heading even if its words are vertices too.
pub(super) fn is_common_heading(row: &Row) -> bool {
    let ends = Vec::from_iter(row.ends()).join(" ").to_lowercase();
    ["source target", "from to", "src dst"].contains(&&*ends)
}

/// The columns of the two ends under other pairs of words, such as `city1` and `city2`.
fn other_columns(names: &[String]) -> Option<[usize; 2]> {
    let mut stems = names.iter().filter_map(|name| name.strip_suffix('1'));
    let numbered = stems.next().and_then(|stem| find_pair(names, &format!("{stem}1/{stem}2")));
    // After two other columns, such a pair may well be two times or two scores.
    let is_early =
        |&[a, b]: &[usize; 2]| names[..a.min(b)].iter().filter(|it| !is_data(it)).count() < 2;
    [find_pair(names, OTHERS), numbered].into_iter().flatten().find(is_early)
}

fn is_data(name: &str) -> bool {
    INDEX.contains(&name) || DATA.split(' ').any(|word| word == name)
}
