//! The lines above the positions: titles, and the heading that names the columns.

use std::borrow::Cow;

use marbles::query::Escaped;

use super::Cells;
use super::cells::{delimiter, full_width};
use crate::support::words::joined;
use crate::support::{Refusal, invalid};

/// The heading of the CSV column for a stack, before its number.
pub const STACK_COLUMN: &str = "stack";

/// Columns that number the rows or sum them up.
const BOOKKEEPING: &str = "# id index no no. nr row case game position name round turn step test trial \
                           date time count total sum outcome grundy";
const MISSING: [&str; 5] = ["na", "n/a", "nan", "null", "none"];

/// Whether a row is words, and not a position with a slip or a label, such as `n=5` or `O,5,4`.
pub(super) fn is_title(row: &str, cells: &[Cow<str>]) -> bool {
    let pieces = || row.split(|it: char| it.is_whitespace() || ",;\"=".contains(it));
    let numbers = pieces().filter(|it| is_number(it)).count();
    let words = pieces().filter(|it| it.matches(char::is_alphabetic).count() > 1).count();
    let is_board = |piece: &str| {
        piece.split_once(':').is_some_and(|(name, size)| {
            name.ends_with(char::is_alphabetic) && size.starts_with(char::is_numeric)
        })
    };
    let first = cells.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell);
    let is_slip = cells.len() == 1 && first.contains(char::is_numeric) && !first.contains(' ');
    let is_data = delimiter(row).is_some() && cells.iter().any(|cell| is_number(cell))
        || MISSING.iter().any(|word| first.eq_ignore_ascii_case(word));
    // pandas numbers the columns that have no names, and leaves a corner above its index.
    let is_from_pandas = cells[0].is_empty() && counts_up(&cells[1..]);
    is_from_pandas
        || (first.starts_with(char::is_alphabetic) || first == "#" || first.starts_with("# "))
            && numbers <= if row.contains('=') { 0 } else { words }
            && !pieces().any(is_board)
            && !is_slip
            && !is_data
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether the cells are 0, 1 and so on.
pub(super) fn counts_up(cells: &[Cow<str>]) -> bool {
    cells.len() > 1 && cells.iter().zip(0..).all(|(cell, place)| cell.parse() == Ok(place))
}

/// A line of words above the positions.
pub(super) struct Title {
    pub(super) cells: Vec<String>,
    /// Whether it reads like `Week 1` or `Test piles`, and so names no columns.
    is_phrase: bool,
}

impl Title {
    pub(super) fn new(row: &str, cells: &[Cow<str>]) -> Self {
        let is_capital = |word: &Cow<str>| word.starts_with(char::is_uppercase);
        let is_sentence = is_capital(&cells[0]) && !cells[1..].iter().any(is_capital);
        let is_phrase = delimiter(row).is_none()
            && !row.contains('"')
            && (is_sentence || cells.iter().any(|word| is_number(word)));
        Self { cells: cells.iter().map(|cell| cell.to_string()).collect(), is_phrase }
    }
}

/// The columns that hold positions.
pub(super) struct Columns {
    pub(super) wanted: Vec<usize>,
    /// The number of all columns.
    pub(super) width: usize,
}

impl Columns {
    /// Those that the lab itself would write: `stack1`, `stack2` and so on, `pile` or `board`.
    pub(super) fn of_own(names: &[Cow<str>], cells: Cells) -> Option<Self> {
        if !names.iter().any(|name| name.starts_with(char::is_alphabetic)) {
            return None;
        }
        let find = |wanted: &str| {
            let mut places = (0..names.len()).filter(|&at| names[at].eq_ignore_ascii_case(wanted));
            places.next().filter(|_| places.next().is_none())
        };
        let single = match cells {
            Cells::Piles => find("pile"),
            Cells::Boards => find("board"),
            Cells::Stacks => None,
        };
        let number = |name: &str| name.to_lowercase().strip_prefix(STACK_COLUMN)?.parse().ok();
        let mut stacks: Vec<(usize, usize)> =
            names.iter().zip(0..).filter_map(|(name, at)| Some((number(name)?, at))).collect();
        stacks.sort_unstable();
        let wanted = match single {
            Some(column) => vec![column],
            None if stacks.iter().map(|it| it.0).eq(1..=stacks.len().max(1)) => {
                stacks.iter().map(|it| it.1).collect()
            }
            None => return None,
        };
        Some(Self { wanted, width: names.len() })
    }

    /// The columns that a line of words names, if it is the heading of a row of `width` cells.
    pub(super) fn under(
        Title { cells: names, is_phrase }: &Title,
        row: &str,
        width: usize,
        cells: Cells,
    ) -> Result<Option<Self>, Refusal> {
        // pandas and R have a column of row numbers, whose name is empty or, in quoted rows, left out.
        let first = usize::from(["", "Unnamed: 0"].contains(&&*names[0]));
        let shift =
            usize::from(width == names.len() + 1 && row.starts_with('"') && !row.ends_with('"'));
        let named = Vec::from_iter(names[first..].iter().map(|name| name.to_lowercase()));
        let follows = Vec::from_iter(named.windows(2).map(|pair| is_next(&pair[0], &pair[1])));
        let is_series = !follows.is_empty() && !follows.contains(&false);
        let fits = (width..=width.max(full_width(row))).contains(&(names.len() + shift));
        if *is_phrase || !is_series && !fits {
            return Ok(None);
        }
        let is_alike = cells == Cells::Stacks
            && !follows.contains(&true)
            && !named.iter().any(|name| BOOKKEEPING.split(' ').any(|word| word == name));
        if named.len() > 1 && !is_series && !is_alike {
            let remedy = match cells {
                Cells::Piles => "name the column of piles 'pile'",
                Cells::Stacks => "name the columns of stacks 'stack1', 'stack2' and so on",
                Cells::Boards => "name the column of boards 'board'",
            };
            invalid!(
                Malformed,
                "the heading '{}' leaves in doubt which columns to read; {remedy}, or put # before a title",
                Escaped(joined(names, ", ").as_bytes())
            );
        }
        let width = names.len() + shift;
        Ok(Some(Self { wanted: (first + shift..width).collect(), width }))
    }
}

/// Whether two names count up, as `a` and `b` do, or `heap 1` and `heap 2`.
fn is_next(name: &str, next: &str) -> bool {
    fn counted(name: &str) -> Option<(&str, u32)> {
        let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
        let letter = || name.char_indices().last().map(|(at, it)| (&name[..at], it.into()));
        name[stem.len()..].parse().ok().map(|number| (stem, number)).or_else(letter)
    }
    counted(name)
        .zip(counted(next))
        .is_some_and(|(name, next)| name.0 == next.0 && name.1.checked_add(1) == Some(next.1))
}
