//! How the page draws one part of a game.

use serde::Serialize;

use super::wording::GameWords;
use crate::engine::{AnyGame, PlayedOn};
use crate::families::distance::Graph;
use crate::report::distance::layout::layout;

/// Larger positions are given in words.
const MAX_ROWS: usize = 30;
const MAX_PIECES: u64 = 100_000;

#[derive(Serialize)]
#[serde(tag = "drawing", rename_all = "lowercase")]
pub(super) enum Drawing {
    Rows,
    Circle,
    /// The points are in hundredths of the distance between neighbours.
    Board {
        points: Vec<[i32; 2]>,
        edges: Vec<(usize, usize)>,
        labels: Vec<String>,
    },
    Words,
}

#[derive(Serialize)]
pub(super) struct Look {
    /// The title of the part's game, and its moves.
    name: String,
    pub(super) rule: String,
    /// What its rows are made of.
    piece: &'static str,
    /// The start and the length of a proven period of the values, or else of the outcomes.
    pub(super) period: Option<[u64; 2]>,
    #[serde(flatten)]
    pub(super) drawing: Drawing,
    /// How many rows or vertices each position has.
    pub(super) cells: usize,
    /// One more than the most that any of them holds.
    pub(super) radix: u64,
    /// Whether a move may leave several parts, or none.
    pub(super) splits: bool,
}

fn board(graph: &Graph) -> Drawing {
    let points = layout(graph).into_iter().map(|(x, y)| [x, y].map(|it| (100.0 * it) as i32));
    let labels = (0..graph.vertices()).map(|vertex| graph.label(vertex)).collect();
    Drawing::Board { points: points.collect(), edges: graph.edges().collect(), labels }
}

impl Look {
    /// `pieces` are those of each position that play can reach.
    pub(super) fn new(
        game: &dyn AnyGame,
        graph: Option<&Graph>,
        pieces: &[Option<&Vec<u64>>],
        splits: bool,
    ) -> Self {
        let about = game.about();
        let GameWords { title: name, moves: rule, piece: [piece, _] } = GameWords::of(game);
        let all = pieces.iter().copied().collect::<Option<Vec<_>>>().unwrap_or_default();
        let cells = all.first().map_or(0, |first| first.len());
        let most = all.iter().copied().flatten().copied().max().unwrap_or(0);
        let drawing = match about.played_on {
            _ if cells == 0 || most > MAX_PIECES || all.iter().any(|it| it.len() != cells) => {
                Drawing::Words
            }
            PlayedOn::Board => graph.map_or(Drawing::Words, board),
            _ if cells > MAX_ROWS || splits && cells > 1 => Drawing::Words,
            _ if about.is_on_circle && cells > 2 => Drawing::Circle,
            _ => Drawing::Rows,
        };
        let (cells, most) = if matches!(drawing, Drawing::Words) { (0, 0) } else { (cells, most) };
        Self { name, rule, piece, period: None, drawing, cells, radix: most.max(1) + 1, splits }
    }
}
