//! What the comments above an edge list say about it.

use alloc::vec::Vec;

use super::columns::usual_columns;
use super::note::{Doubt, Notes};
use super::rows::{Line, words};

/// The lines above `first`, without their comment marks.
pub(super) fn above<'a>(text: &'a str, first: Line) -> Vec<Line<'a>> {
    let bare = |line: &'a str| line.trim_start_matches(['#', '%', ' ']);
    (1..first.0).zip(text.lines().map(bare)).collect()
}

/// A heading that numpy has written as a comment, if the ends are not the first two columns.
pub(super) fn heading<'a>(comments: &[Line<'a>], first: Line) -> Option<Line<'a>> {
    comments.last().copied().filter(|(_, comment)| {
        words(comment).count() == words(first.1).count()
            && usual_columns(words(comment)).is_some_and(|[a, b]| a.max(b) > 1)
    })
}

/// SNAP and KONECT describe the graph in comments. These are often kept above a mere excerpt, so
/// they do not change the graph.
pub(super) fn compare(comments: &[Line], vertices: usize, notes: &mut Notes) {
    for &(line, comment) in comments {
        let count = match words(comment).collect::<Vec<_>>()[..] {
            ["bip", ..] => {
                let text = "the graph is called bipartite, but a label that stands in both \
                            columns was read as one vertex";
                return notes.add(line, text, Doubt::Meaning);
            }
            ["Nodes:", count, ..] => count,
            [_, count, same] if count == same => count,
            _ => continue,
        };
        if count.parse().is_ok_and(|count: usize| count > vertices) {
            let text = format!(
                "a comment counts {count} vertices, but only the {vertices} with a label were read; \
                 a loop adds a lone vertex"
            );
            notes.add(line, text, Doubt::Meaning);
        }
    }
}
