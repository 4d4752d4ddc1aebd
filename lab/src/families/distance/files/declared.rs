//! The formats that say what they are, and the two of them that number their vertices from 1.

use super::draft::Draft;
use super::reading::Format;
use super::rows::{File, Line};
use super::{foreign, graph6};

pub(super) fn format(file: &File) -> Option<Format> {
    let has_bars = file.lines.iter().take(12).any(|(_, line)| line.contains('|'));
    if banner(file).contains("%matrixmarket") {
        Some(Format::MatrixMarket)
    } else if statements(file).next().and_then(|(_, line)| problem(line)).is_some() {
        Some(Format::Dimacs)
    } else if file.is_from_networkx() || !graph6::is_likely(&file.lines) {
        None
    } else {
        let is_other = has_bars || foreign::name(&file.lines).is_some();
        (graph6::read(file.lines[0], None).is_ok() || !is_other).then_some(Format::Graph6)
    }
}

fn banner(file: &File) -> String {
    file.comments.first().map(|(_, line)| line.to_lowercase()).unwrap_or_default()
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// The kind of problem and the numbers of vertices and edges, on a line such as `p edge 4 2`.
fn problem(line: &str) -> Option<(&str, usize, usize)> {
    let ["p", kind, n, m, ..] = words(line)[..] else { return None };
    kind.starts_with(char::is_alphabetic).then_some((kind, n.parse().ok()?, m.parse().ok()?))
}

fn statements<'a>(file: &File<'a>) -> impl Iterator<Item = Line<'a>> {
    file.lines.iter().copied().filter(|(_, line)| line.split_whitespace().next() != Some("c"))
}

/// DIMACS, and PACE, which leaves out the `e` before each edge.
pub(super) fn dimacs<'a>(file: &File) -> Draft<'a> {
    let mut draft = Draft::new(Format::Dimacs);
    let mut lines = statements(file);
    let (top, first) = lines.next().unwrap_or((1, ""));
    let (kind, n, m) = problem(first).unwrap_or_default();
    if ["", "cnf", "wcnf", "hs", "ocr"].contains(&kind) {
        draft.fail((top, first), "is not the problem line of a graph, such as 'p edge 4 2'");
    }
    let mut found = 0;
    for line in lines {
        match words(line.1)[..] {
            // Weights and other data of vertices.
            ["n" | "v" | "d" | "x", ..] => continue,
            ["e" | "a", ref ends @ ..] | ref ends => add(&mut draft, line, ends, n),
        }
        found += 1;
    }
    // Some writers count each edge in both directions, or list it so.
    if ![m, m / 2, m.saturating_mul(2)].contains(&found) {
        draft.doubt((top, first), "declares another number of edges than follow");
    }
    draft.declared = Some((top, n));
    draft
}

pub(super) fn matrix_market<'a>(file: &File) -> Draft<'a> {
    let mut draft = Draft::new(Format::MatrixMarket);
    let (top, size) = file.lines[0];
    let sizes = Vec::from_iter(words(size).iter().map(|word| word.parse().ok()));
    let n = sizes[0].unwrap_or(0);
    if banner(file).contains(" array") {
        draft.fail((1, "array"), "is not read; save the matrix in the coordinate form");
    } else if sizes != [n, n, file.lines.len() - 1].map(Some) {
        draft.fail((top, size), "is not the size of a square matrix and the number of its entries");
    }
    for &line in &file.lines[1..] {
        match words(line.1)[..] {
            [_, _, ref values @ ..]
                if !values.is_empty() && values.iter().all(|it| it.parse() == Ok(0.0)) =>
            {
                draft.doubt(
                    line,
                    "could be an edge of weight 0; give it another, unless it is no edge",
                );
            }
            ref ends => add(&mut draft, line, ends, n),
        }
    }
    draft.declared = Some((top, n));
    draft
}

fn add(draft: &mut Draft, (line, text): Line, words: &[&str], n: usize) {
    match [0, 1].map(|at| words.get(at)?.parse().ok().filter(|end| (1..=n).contains(end))) {
        [Some(a), Some(b)] => draft.add_numbers([a, b]),
        _ => draft.fail((line, text), &format!("is no edge between vertices from 1 to {n}")),
    }
}
