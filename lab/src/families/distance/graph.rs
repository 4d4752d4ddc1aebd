//! Boards: simple undirected graphs.

use bitvec::vec::BitVec;

use crate::support::{Refusal, invalid};

/// The most vertices under any budget.
pub(super) const MAX_VERTICES: usize = 2048;

/// A simple undirected graph whose vertices are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub(super) vertices: usize,
    pub(crate) shape: Shape,
    /// The vertices' names in an edge list. Elsewhere a vertex is named by its number.
    pub(super) labels: Vec<String>,
}

/// The regular shapes store no edges, so that a huge one can be refused before it takes memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Grid {
        columns: usize,
    },
    Cycle,
    Complete,
    /// Vertex 0 is the centre.
    Star,
    Queens {
        columns: usize,
    },
    /// The adjacency matrix, row by row.
    Listed(BitVec<u8>),
}

impl Graph {
    /// Vertices in a line.
    pub fn path(vertices: usize) -> Self {
        Self::grid(1, vertices)
    }

    /// Vertices in a ring.
    ///
    /// # Errors
    /// If there are fewer than three.
    pub fn cycle(vertices: usize) -> Result<Self, Refusal> {
        if vertices < 3 {
            invalid!(
                OutOfRange,
                "a cycle of {vertices} is no simple graph; it needs at least 3 vertices"
            );
        }
        Ok(Self { vertices, shape: Shape::Cycle, labels: Vec::new() })
    }

    /// A grid, numbered row by row.
    pub fn grid(rows: usize, columns: usize) -> Self {
        // A single row is stored as a single column. The numbering is the same, and the search
        // can then recognise a part of the board that has been moved by any number of places.
        let (rows, columns) = if rows == 1 { (columns, 1) } else { (rows, columns) };
        Self {
            vertices: rows.saturating_mul(columns),
            shape: Shape::Grid { columns },
            labels: Vec::new(),
        }
    }

    /// Vertices that are all adjacent.
    pub fn complete(vertices: usize) -> Self {
        Self { vertices, shape: Shape::Complete, labels: Vec::new() }
    }

    /// Vertex 0, and leaves that are adjacent only to it.
    pub fn star(leaves: usize) -> Self {
        Self { vertices: leaves.saturating_add(1), shape: Shape::Star, labels: Vec::new() }
    }

    /// A chessboard, numbered row by row. Squares are adjacent if a queen can move between them.
    pub fn queens(side: usize) -> Self {
        Self {
            vertices: side.saturating_mul(side),
            shape: Shape::Queens { columns: side },
            labels: Vec::new(),
        }
    }

    /// Any graph.
    ///
    /// # Errors
    /// If an edge is a loop, or names a vertex that is not there, or if there are over 2048.
    pub fn from_edges(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Refusal> {
        if vertices > MAX_VERTICES {
            invalid!(OutOfRange, "the graph has {vertices} vertices; the limit is {MAX_VERTICES}");
        }
        let mut matrix = BitVec::repeat(false, vertices * vertices);
        for (a, b) in edges {
            if a == b || a.max(b) >= vertices {
                invalid!(
                    Illegal,
                    "the edge {a} {b} must join two different vertices below {vertices}"
                );
            }
            matrix.set(a * vertices + b, true);
            matrix.set(b * vertices + a, true);
        }
        Ok(Self { vertices, shape: Shape::Listed(matrix), labels: Vec::new() })
    }

    /// This graph with names for its vertices.
    ///
    /// # Errors
    /// If there is not one name for each vertex.
    pub fn with_labels(self, labels: Vec<String>) -> Result<Self, Refusal> {
        if labels.len() != self.vertices {
            invalid!(
                OutOfRange,
                "there are {} labels for {} vertices",
                labels.len(),
                self.vertices
            );
        }
        Ok(Self { labels, ..self })
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// A vertex's name: its label in an edge list, and otherwise its number.
    pub fn label(&self, vertex: usize) -> String {
        self.labels.get(vertex).cloned().unwrap_or_else(|| vertex.to_string())
    }

    /// The vertex that has this name.
    pub fn vertex(&self, label: &str) -> Option<usize> {
        if self.labels.is_empty() {
            return label.parse().ok().filter(|&vertex| vertex < self.vertices);
        }
        let label = label.parse::<u64>().map_or(label.into(), |number| number.to_string());
        self.labels.iter().position(|known| *known == label)
    }

    /// Each edge once, with its smaller end first.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.vertices).flat_map(|vertex| {
            let mut edges = Vec::new();
            self.for_each_neighbour(vertex, |other| edges.push((vertex, other)));
            edges.into_iter().filter(|(vertex, other)| vertex < other)
        })
    }

    pub(super) fn for_each_neighbour(&self, vertex: usize, visit: impl FnMut(usize)) {
        let count = self.vertices;
        match &self.shape {
            &Shape::Grid { columns } => {
                let up = vertex.checked_sub(columns);
                let down = Some(vertex + columns).filter(|&down| down < count);
                let left = (!vertex.is_multiple_of(columns)).then(|| vertex - 1);
                let right = Some(vertex + 1).filter(|right| !right.is_multiple_of(columns));
                [up, down, left, right].into_iter().flatten().for_each(visit);
            }
            Shape::Cycle => {
                [(vertex + 1) % count, (vertex + count - 1) % count].into_iter().for_each(visit)
            }
            Shape::Star if vertex > 0 => [0].into_iter().for_each(visit),
            Shape::Star | Shape::Complete => {
                (0..count).filter(|&other| other != vertex).for_each(visit)
            }
            &Shape::Queens { columns } => {
                let attacks = |&other: &usize| {
                    let down = (other / columns).abs_diff(vertex / columns);
                    let across = (other % columns).abs_diff(vertex % columns);
                    other != vertex && (down == 0 || across == 0 || down == across)
                };
                (0..count).filter(attacks).for_each(visit);
            }
            Shape::Listed(matrix) => matrix[vertex * count..][..count].iter_ones().for_each(visit),
        }
    }

    /// Each vertex that can be reached from `start`, with its distance. Also the edges followed.
    pub(crate) fn distances(&self, start: usize) -> (Vec<(usize, u64)>, u64) {
        let mut is_reached = vec![false; self.vertices];
        is_reached[start] = true;
        let mut reached = vec![(start, 0)];
        let mut next = 0;
        let mut edges = 0;
        while reached.len() < self.vertices
            && let Some(&(vertex, distance)) = reached.get(next)
        {
            self.for_each_neighbour(vertex, |neighbour| {
                edges += 1;
                if !std::mem::replace(&mut is_reached[neighbour], true) {
                    reached.push((neighbour, distance + 1));
                }
            });
            next += 1;
        }
        (reached, edges)
    }
}
