//! The boards that have names, such as `path:5` or `grid:3x1-9`.

use std::ops::RangeInclusive;

use super::Graph;
use crate::support::{Refusal, invalid, notation};

/// The boards of one family, each with its name.
pub struct Boards<'a> {
    /// Whether a size was written as a range.
    pub is_range: bool,
    /// The boards, in ascending order of size.
    pub boards: Box<dyn Iterator<Item = Result<(String, Graph), Refusal>> + 'a>,
}

impl<'a> Boards<'a> {
    /// How the families are written.
    pub const NAMES: &'static str = "path:N, cycle:N, grid:RxC, complete:N, star:N or queens:N";

    /// The boards that the text names. It is none if the text does not start like a family.
    pub fn parse(text: &'a str) -> Option<Result<Self, Refusal>> {
        let (name, sizes) = text.split_once(':')?;
        let make: fn(usize) -> Result<Graph, Refusal> = match name {
            "path" => |size| Ok(Graph::path(size)),
            "cycle" => Graph::cycle,
            "complete" => |size| Ok(Graph::complete(size)),
            "star" => |size| Ok(Graph::star(size)),
            "queens" => |size| Ok(Graph::queens(size)),
            "grid" => return Some(Self::grids(text, sizes)),
            _ => return None,
        };
        Some(range(text, sizes).map(|(sizes, is_range)| {
            let boards = sizes.map(move |size| Ok((format!("{name}:{size}"), make(size)?)));
            Self { is_range, boards: Box::new(boards) }
        }))
    }

    /// The one board that the text names.
    pub fn single(text: &str) -> Result<Graph, Refusal> {
        let all = Boards::parse(text).transpose()?.filter(|all| !all.is_range);
        match all.and_then(|mut all| all.boards.next()) {
            Some(board) => Ok(board?.1),
            None => invalid!(
                Malformed,
                "'{}' is no single board; write {}. 'distance' also takes a range or a file",
                text.escape_debug(),
                Self::NAMES
            ),
        }
    }

    fn grids(text: &str, sides: &str) -> Result<Self, Refusal> {
        let (rows, columns) = sides.split_once('x').unwrap_or_default();
        let (rows, are_rows) = range(text, rows)?;
        let (columns, are_columns) = range(text, columns)?;
        let grid =
            |rows, columns| Ok((format!("grid:{rows}x{columns}"), Graph::grid(rows, columns)));
        let boards =
            rows.flat_map(move |rows| columns.clone().map(move |columns| grid(rows, columns)));
        Ok(Self { is_range: are_rows || are_columns, boards: Box::new(boards) })
    }
}

fn range(text: &str, sizes: &str) -> Result<(RangeInclusive<usize>, bool), Refusal> {
    let single = notation::number(sizes, 0).map(|size| (size..=size, false));
    let Ok((range, is_range)) =
        single.or_else(|_| notation::range(sizes, 0).map(|range| (range, true)))
    else {
        invalid!(
            Malformed,
            "the graph '{}' has a bad size; write {}, where a size may be a range such as 1-20",
            text.escape_debug(),
            Boards::NAMES
        );
    };
    let fitted = |size: &u64| usize::try_from(*size).unwrap_or(usize::MAX);
    Ok((fitted(range.start())..=fitted(range.end()), is_range))
}
