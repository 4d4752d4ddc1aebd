//! The grammars of adjacency lists, which give each vertex and then its neighbours.

use hashbrown::HashSet;

use super::cells::{DELIMITERS, is_separator, words};
use super::draft::Draft;
use super::opening::Opening;
use super::reading::Format;
use super::rows::{File, Row};
use crate::families::distance::labels::{Label, is_numeric};

const STRAY: &str = "does not belong to the adjacency list";

fn arcs(rows: &[Row]) -> impl Iterator<Item = (&str, &str)> {
    rows.iter().flat_map(|row| row.filled().skip(1).map(|to| (row.cell(0), to)))
}

fn is_symmetric(rows: &[Row]) -> bool {
    let all = HashSet::<_>::from_iter(arcs(rows));
    !all.is_empty() && all.iter().all(|&(from, to)| all.contains(&(to, from)))
}

/// A vertex has only one row, unless it `may_repeat`.
fn draft(rows: &[Row], may_repeat: bool) -> Draft<'_> {
    let mut draft = Draft::new(Format::Adjacency);
    let mut heads = HashSet::new();
    for row in rows {
        let head = row.filled().next().unwrap_or_default();
        if row.has_data || !heads.insert(Label::new(head)) && !may_repeat {
            draft.object(row, STRAY);
        }
        row.filled().for_each(|neighbour| draft.add(row, [head, neighbour]));
    }
    draft
}

/// Rows like `a b c`, if they are likely to be a list or the format `is_named`.
pub(super) fn read<'a>(opening: &Opening<'a>, file: &File, is_named: bool) -> Option<Draft<'a>> {
    let Opening { heading, body, .. } = *opening;
    let last = body.last()?;
    let heads = HashSet::<_>::from_iter(body.iter().map(|row| row.cell(0)));
    let is_closed = arcs(body).all(|(_, to)| heads.contains(to));
    let cells = || body.iter().flat_map(Row::filled);
    let are_names = !cells().any(is_numeric);
    let are_alike = are_names || cells().all(|cell| cell.parse::<u64>().is_ok());
    let widest = body.iter().map(|row| row.cells.len()).max()?;
    let is_ragged = body.iter().any(|row| row.cells.len() < widest);
    let mut draft = draft(body, false);
    let is_likely = if file.is_from_networkx() {
        // Its multi-line list of a graph with no edge gives each vertex and the count 0.
        let is_count = |row: &Row| row.cells.len() == 2 && row.cell(1) == "0";
        is_closed && (body.len() == 1 || !body.iter().all(is_count))
    } else {
        if !is_closed && (widest < 4 || !is_ragged) {
            draft.doubt(&body[0], "could begin an adjacency list");
        } else if are_names
            && last.cells.len() == 1
            && !cells().rev().skip(1).any(|it| it == last.cell(0))
        {
            draft.doubt(last, "could be a footer; delete it, unless it is a lone vertex");
        }
        // Three numbers in each row are an edge and its weight, unless they are symmetric.
        let is_wide = widest > 3 || widest > 2 && (is_ragged || are_names || is_symmetric(body));
        heading.is_none() && are_alike && !heads.contains("") && (is_wide || is_closed && is_ragged)
    };
    draft.is_evident = file.is_from_networkx() || widest > 2 && is_symmetric(body);
    (is_named || is_likely && draft.objection.is_none()).then_some(draft)
}

/// The rows of the lines that are like `a: b c` or `0: [1, 2],`.
pub(super) fn with_colons(file: &File) -> Vec<Row> {
    let halves = file.lines.iter().filter_map(|&(line, text)| {
        let (head, rest) = text.split(" #").next()?.trim_start().split_once(':')?;
        // Without a gap after it, a colon may be part of a name or a time.
        let is_list = !rest.starts_with(|next: char| !next.is_whitespace())
            || is_numeric(head.trim()) && !rest.contains(':');
        (is_list && !head.contains(DELIMITERS) && !head.contains('{')).then_some((
            line,
            head.trim(),
            rest,
        ))
    });
    let has_long_names = halves.clone().any(|(_, head, _)| head.contains(' '));
    let is_gap = |c: char| if has_long_names { DELIMITERS.contains(&c) } else { is_separator(c) };
    let row = |(line, head, rest): (usize, &str, &str)| {
        let rest = rest.trim().trim_end_matches([',', ';']);
        let bare =
            rest.strip_prefix(['[', '{', '(']).and_then(|it| it.strip_suffix([']', '}', ')']));
        let cells = [head].into_iter().chain(bare.unwrap_or(rest).split(is_gap));
        let cells = cells.map(|cell| cell.trim().trim_matches(['"', '\'']).into());
        Row { line, text: format!("{head}: {rest}"), cells: cells.collect(), ..Row::default() }
    };
    halves.map(row).collect()
}

/// Only the first line may lack a colon. It is then the number of vertices, or a title.
pub(super) fn read_colons<'a>(file: &File, rows: &'a [Row]) -> Option<Draft<'a>> {
    let (line, top) = file.lines[0];
    let has_top = rows.first()?.line != line;
    (rows.len() + usize::from(has_top) == file.lines.len()).then_some(())?;
    // After an empty line there may be another graph, or the properties of this one.
    let gap = rows.windows(2).rposition(|pair| pair[1].line > pair[0].line + 1).map(|at| at + 1);
    let is_edges = gap.is_none() && rows.iter().all(|row| row.filled().count() == 2);
    let mut draft = draft(rows, is_edges);
    draft.is_evident = true;
    let appendix = gap.filter(|&gap| is_symmetric(&rows[..gap]) && !is_symmetric(rows));
    let other = rows.iter().position(|row| is_numeric(row.cell(0)) != is_numeric(rows[0].cell(0)));
    if let Some(at) = other.or(appendix) {
        draft.object(&rows[at], STRAY);
    }
    match top.split_whitespace().next()?.parse() {
        Ok(count) if has_top => draft.declared = Some((line, count)),
        Err(_)
            if has_top && words(top).any(|word| draft.labels.contains_key(&Label::new(word))) =>
        {
            draft.fail(
                (line, top),
                "has no colon after its vertex; put a # before it, if it is a title",
            );
        }
        Err(_) if has_top => draft.skip((line, top), "a title"),
        _ => {}
    }
    Some(draft)
}
