//! Picks one position to stand for all that the board's symmetries make alike.

use super::Board;
use super::graph::Shape;
use super::vertices::{Position, Vertices, each, live};

pub(super) struct Symmetry<const N: usize> {
    /// The image of each vertex, under each automorphism but the identity.
    maps: Vec<Vec<u16>>,
    twins: Vec<Vertices<N>>,
    sliding: Sliding,
}

/// How a part may be moved without changing the distances inside it.
enum Sliding {
    None,
    Line,
    Ring {
        length: usize,
    },
    /// The column of each vertex.
    Plane(Vec<u16>),
}

impl<const N: usize> Symmetry<N> {
    pub(super) fn new(board: &Board, is_line: bool) -> Self {
        let count = board.graph().vertices;
        let sliding = match board.graph().shape {
            _ if is_line => Sliding::Line,
            Shape::Grid { columns: 1 } => Sliding::Line,
            Shape::Grid { columns } | Shape::Queens { columns } => {
                Sliding::Plane((0..count).map(|vertex| (vertex % columns) as u16).collect())
            }
            Shape::Cycle => Sliding::Ring { length: count },
            _ => Sliding::None,
        };
        let twins = board.automorphisms.twins.iter().map(|class| class.iter().copied().collect());
        let mut maps = board.automorphisms.maps.clone();
        // A small chessboard has automorphisms that do not take rectangles to rectangles.
        if let Shape::Queens { columns } = board.graph().shape {
            maps.retain(|map| is_rigid(map, columns));
        }
        Self { maps, twins: twins.collect(), sliding }
    }

    /// The automorphisms that are their own inverse.
    pub(super) fn reflections(&self) -> impl Iterator<Item = &[u16]> {
        let maps = self.maps.iter().map(Vec::as_slice);
        maps.filter(|map| (0..).zip(*map).all(|(vertex, &image)| map[usize::from(image)] == vertex))
    }

    /// The least image of a position, and the steps that it took.
    pub(super) fn least(&self, position: Position<N, 2>) -> (Position<N, 2>, u64) {
        let images = self.maps.iter().map(|map| image(&position, map, 0));
        let least =
            images.fold(self.packed(position), |least, image| least.min(self.packed(image)));
        (least, self.steps(&position))
    }

    /// The same for a part, which may also slide and change colours. It says whether it changed them.
    pub(super) fn least_part<const K: usize>(
        &self,
        part: Position<N, K>,
    ) -> (Position<N, K>, bool, u64) {
        let all = live(&part);
        let first = all.first().unwrap_or(0);
        let ((least, is_negated), steps) = match &self.sliding {
            // A reflection would halve the few parts of a line, but cost more than it saved.
            Sliding::Line => (by_colour(each(part, |open| open.lowered(first))), 0),
            &Sliding::Ring { length } => {
                // The part is turned until its widest gap comes last.
                let nexts = all.members().skip(1).chain([first + length]);
                let gaps = all.members().zip(nexts).map(|(vertex, next)| (next - vertex, next));
                let start = gaps.max().map_or(0, |(_, next)| next);
                let turned = |vertex| (vertex + 2 * length - start) % length;
                (
                    by_colour(each(part, |open| open.members().map(turned).collect())),
                    2 * (K * all.len()) as u64,
                )
            }
            Sliding::None => {
                let images = self.maps.iter().map(|map| image(&part, map, 0)).chain([part]);
                let least = images.map(|image| by_colour(self.packed(image))).min();
                (least.unwrap_or((part, false)), self.steps(&part))
            }
            Sliding::Plane(columns) => {
                let corners = corners(&all, columns);
                let slid = |map: &Vec<u16>| {
                    let corner =
                        corners.iter().fold(u16::MAX, |least, &corner| least.min(map[corner]));
                    by_colour(image(&part, map, corner))
                };
                let own = by_colour(each(part, |open| open.lowered(corners[0])));
                (self.maps.iter().map(slid).fold(own, Ord::min), self.steps(&part))
            }
        };
        (least, is_negated, steps)
    }

    /// Twins can change places, so each class gives its first places to the vertices that are most open.
    fn packed<const K: usize>(&self, mut position: Position<N, K>) -> Position<N, K> {
        for &class in &self.twins {
            let open = each(position, |open| open & class);
            let [shared, any] = [open[0] & open[K - 1], live(&open)].map(|set| set.len());
            let places = |from, to| Vertices::from_iter(class.members().take(to).skip(from));
            position[0] = (position[0] - class) | places(0, open[0].len());
            if K == 2 {
                position[K - 1] =
                    (position[K - 1] - class) | places(0, shared) | places(open[0].len(), any);
            }
        }
        position
    }

    fn steps<const K: usize>(&self, position: &Position<N, K>) -> u64 {
        let stones: usize = position.iter().map(Vertices::len).sum();
        let packing = if self.twins.is_empty() { 0 } else { stones + 4 * N * self.twins.len() };
        (self.maps.len() * (stones / 2 + N + packing) + packing) as u64
    }
}

#[inline]
fn image<const N: usize, const K: usize>(
    position: &Position<N, K>,
    map: &[u16],
    less: u16,
) -> Position<N, K> {
    each(*position, |open| open.members().map(|vertex| usize::from(map[vertex] - less)).collect())
}

/// The lesser of a position and its negative, and whether that is the negative.
#[inline]
fn by_colour<const N: usize, const K: usize>(
    mut position: Position<N, K>,
) -> (Position<N, K>, bool) {
    let is_negated = position[K - 1] < position[0];
    if is_negated {
        position.reverse();
    }
    (position, is_negated)
}

/// Whether a step across, or a step down, has the same image everywhere.
fn is_rigid(map: &[u16], columns: usize) -> bool {
    let step = |from: usize, by: usize| map[from + by].wrapping_sub(map[from]);
    let mut across = (0..map.len()).filter(|vertex| vertex % columns + 1 < columns);
    across.all(|vertex| step(vertex, 1) == step(0, 1))
        && (0..map.len() - columns).all(|vertex| step(vertex, columns) == step(0, columns))
}

/// The corners of the smallest rectangle around some vertices, the top left one first.
fn corners<const N: usize>(vertices: &Vertices<N>, columns: &[u16]) -> [usize; 4] {
    let mut left = usize::MAX;
    let mut right = 0;
    let mut top = usize::MAX;
    let mut bottom = 0;
    for vertex in vertices.members() {
        let column = usize::from(columns[vertex]);
        (left, right) = (left.min(column), right.max(column));
        (top, bottom) = (top.min(vertex - column), vertex - column);
    }
    [top + left, top + right, bottom + left, bottom + right]
}
