//! The one reader of positions: finds their cells in text as people type and save it.

use std::borrow::Cow;

use marbles::query::{Escaped, Numeral};

use super::Digits;
use super::cells::{cells, delimiter, plain, without_brackets, without_comment};
use super::count::CountAbove;
use super::heading::{Columns, Title, is_title};
use super::numbers::{refuse_thousands, whole_part};
use crate::support::{Natural, Refusal, invalid};

/// It stops an endless input of words.
const MAX_TITLES: usize = 10;

const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "sum", "summe"];

/// What the cells of a row hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cells {
    /// Each is a position.
    Piles,
    /// Each is a position.
    Boards,
    /// Together they are one position.
    Stacks,
}

/// Reads a line at a time, so that each position can be answered before the next is typed.
pub struct Rows {
    holding: Cells,
    titles: Vec<Title>,
    columns: Option<Columns>,
    has_begun: bool,
    count: CountAbove,
}

impl Rows {
    pub fn new(holding: Cells) -> Self {
        let count = CountAbove::default();
        Self { holding, titles: Vec::new(), columns: None, has_begun: false, count }
    }

    /// Gives `take` the cells of each position in a line. A title, a heading or a comment has none.
    pub fn read(
        &mut self,
        line: &str,
        mut take: impl FnMut(&[&str]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        // Most lines of a large input are one plain pile, and none of the doubts below can arise there.
        let is_plain = (1..=Digits::MAX_DIGITS).contains(&line.len())
            && line.bytes().all(|it| it.is_ascii_digit());
        let is_untitled = self.columns.is_none() && (self.has_begun || self.titles.is_empty());
        if is_plain && is_untitled && self.holding == Cells::Piles {
            self.has_begun = true;
            self.count.see(&[line.into()], false)?;
            return take(&[line]);
        }
        let per_position = if self.holding == Cells::Stacks { usize::MAX } else { 1 };
        for row in plain(line).lines().map(without_comment) {
            for row in self.side_by_side(row)? {
                let cells = self.cells_of(without_brackets(row))?;
                numbers(&cells)?.chunks(per_position).try_for_each(&mut take)?;
            }
        }
        Ok(())
    }

    /// Refuses an input that has proved to be something else than positions.
    pub fn finish(&self) -> Result<(), Refusal> {
        if !self.has_begun {
            let skipped = self.titles.first().map(|title| {
                format!(
                    ", and '{}' was taken for a title",
                    Escaped(title.cells.join(" ").as_bytes())
                )
            });
            invalid!(Malformed, "the input holds no position{}", skipped.unwrap_or_default());
        }
        self.count.finish(self.holding == Cells::Stacks)
    }

    /// The lines of words that were skipped, other than the heading.
    pub fn titles(&self) -> impl Iterator<Item = String> {
        let count = self.titles.len().saturating_sub(self.columns.is_some().into());
        self.titles[..count].iter().map(|title| title.cells.join(" "))
    }

    /// The positions of a row such as `3,5 4,7`, or else the row itself.
    fn side_by_side<'a>(&self, row: &'a str) -> Result<Vec<&'a str>, Refusal> {
        let is_position = |word: &str| {
            word.contains(',') && word.split(',').all(|it| it.starts_with(char::is_numeric))
        };
        let words = Vec::from_iter(row.split_whitespace());
        if self.holding == Cells::Stacks
            && words.len() > 1
            && words.iter().all(|it| is_position(it))
        {
            refuse_thousands(row, true)?;
            return Ok(words);
        }
        Ok(vec![row])
    }

    /// The cells of a row that belong to positions.
    fn cells_of<'a>(&mut self, row: &'a str) -> Result<Vec<Cow<'a, str>>, Refusal> {
        let all = cells(row);
        if all.is_empty() || self.skips(row, &all)? {
            return Ok(Vec::new());
        }
        if !std::mem::replace(&mut self.has_begun, true)
            && self.columns.is_none()
            && let Some(title) = self.titles.last()
        {
            self.columns = Columns::under(title, row, all.len(), self.holding)?;
            // A lone word may as well be a title, and settles nothing.
            self.columns.take_if(|columns| columns.width == 1);
        }
        let are_stacks = self.holding == Cells::Stacks;
        let Some(Columns { wanted, width }) = &self.columns else {
            refuse_thousands(row, are_stacks)?;
            let all = if are_stacks { all } else { with_words_apart(all) };
            return self.count.see(&all, delimiter(row) == Some(',')).map(|()| all);
        };
        let has_decimal_comma = all.len() == 2 && row.contains(',') && !row.trim().contains(' ');
        if *width == 1 && !are_stacks && !has_decimal_comma {
            refuse_thousands(row, false)?;
            return Ok(with_words_apart(all));
        }
        if all.len() > *width || delimiter(row).is_none() {
            refuse_thousands(row, are_stacks || all.len() == *width)?;
        }
        if all.len() > *width {
            invalid!(Malformed, "there are {} cells, but the heading has {width}", all.len());
        }
        if let Some(label) =
            all.iter().find(|it| TOTALS.iter().any(|word| it.eq_ignore_ascii_case(word)))
        {
            invalid!(Malformed, "the row '{label}' may sum up the others; delete it, or rename it");
        }
        let cell = |&at: &usize| {
            let cell = all.get(at).cloned().unwrap_or_default();
            refuse_thousands(&cell, false).map(|()| cell)
        };
        wanted.iter().map(cell).collect()
    }

    /// Whether a row is a title or a heading. Files that were joined have their heading again.
    fn skips(&mut self, row: &str, all: &[Cow<str>]) -> Result<bool, Refusal> {
        let own = Columns::of_own(all, self.holding);
        if self.has_begun && own.is_none() {
            return Ok(self.titles.last().is_some_and(|heading| heading.cells == all));
        }
        if own.is_none() && (self.columns.is_some() || !is_title(row, all)) {
            return Ok(false);
        }
        if !self.has_begun {
            if self.titles.len() == MAX_TITLES {
                let row = Escaped(row.as_bytes());
                invalid!(
                    Malformed,
                    "'{row}' is no position; at most {MAX_TITLES} titles may come first"
                );
            }
            self.titles.push(Title::new(row, all));
        }
        self.columns = own;
        Ok(true)
    }
}

/// Piles may have spaces between some, and commas between others.
fn with_words_apart(cells: Vec<Cow<str>>) -> Vec<Cow<str>> {
    if !cells.iter().any(|cell| cell.contains(' ')) {
        return cells;
    }
    let words = cells.iter().flat_map(|cell| {
        cell.split_whitespace().chain(cell.is_empty().then_some("")).map(String::from)
    });
    words.map(Cow::from).collect()
}

fn numbers<'a>(cells: &'a [Cow<str>]) -> Result<Vec<&'a str>, Refusal> {
    let number = |(cell, place): (&'a Cow<str>, usize)| match cell.len() {
        0 => invalid!(Malformed, "cell {place} is empty; write 0 for an empty stack or pile"),
        1..=Digits::MAX_DIGITS => whole_part(cell),
        _ => invalid!(OutOfRange, "a number has at most {} digits", Digits::MAX_DIGITS),
    };
    cells.iter().zip(1..).map(number).collect()
}

/// Reads one position, such as `3 5 4`, `3,5,4` or `(3, 5, 4)`, with stacks of any size.
pub fn read_any_stacks(text: &str) -> Result<Vec<Natural>, Refusal> {
    let text = plain(text);
    let row = without_brackets(&text);
    refuse_thousands(row, true)?;
    numbers(&cells(row))?.into_iter().map(str::parse).collect()
}
