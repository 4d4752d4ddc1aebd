//! Where each vertex lies in a picture. Neighbours are about one unit apart.

use std::f64::consts::TAU;

use crate::families::distance::graph::{Graph, Shape};

pub(crate) type Point = (f64, f64);

/// A longer path winds into further rows.
const ROW: usize = 16;
/// A larger graph of no known shape stays on a circle.
const MAX_RELAXED: usize = 300;

pub(crate) fn layout(graph: &Graph) -> Vec<Point> {
    let count = graph.vertices();
    let at = |column: usize, row: usize| (column as f64, row as f64);
    let wound = |vertex: usize| {
        let row = vertex / ROW;
        let step = vertex % ROW;
        at(if row.is_multiple_of(2) { step } else { ROW - 1 - step }, row)
    };
    match graph.shape {
        Shape::Grid { columns: 1 } => (0..count).map(wound).collect(),
        Shape::Grid { columns } | Shape::Queens { columns } => {
            (0..count).map(|vertex| at(vertex % columns, vertex / columns)).collect()
        }
        Shape::Star => [(0.0, 0.0)].into_iter().chain(circle(count - 1)).collect(),
        Shape::Listed(_) if count <= MAX_RELAXED => relaxed(graph, circle(count).collect()),
        _ => circle(count).collect(),
    }
}

/// Clockwise from the top.
fn circle(count: usize) -> impl Iterator<Item = Point> {
    let radius = (count as f64 / TAU).max(1.2);
    let angles = (0..count).map(move |place| TAU * place as f64 / count as f64);
    angles.map(move |angle| (radius * f64::sin(angle), -radius * f64::cos(angle)))
}

/// Moves the points until their distances are near those in the graph, by stress majorisation.
fn relaxed(graph: &Graph, mut points: Vec<Point>) -> Vec<Point> {
    let count = points.len();
    let reached = Vec::from_iter((0..count).map(|vertex| graph.distances(vertex).0));
    let apart = 1 + reached.iter().flatten().fold(1, |most, &(_, distance)| most.max(distance));
    let mut distances = vec![vec![apart as f64; count]; count];
    for (row, reached) in distances.iter_mut().zip(reached) {
        reached.into_iter().for_each(|(other, distance)| row[other] = distance as f64);
    }
    for vertex in (0..count).cycle().take(if count > 1 { 200 * count } else { 0 }) {
        let mut sum = (0.0, 0.0);
        let mut weights = 0.0;
        let (x, y) = points[vertex];
        for (other, &(u, v)) in points.iter().enumerate().filter(|&(other, _)| other != vertex) {
            let wanted = distances[vertex][other];
            let weight = 1.0 / (wanted * wanted);
            let stretch = wanted / f64::hypot(x - u, y - v).max(1e-6);
            sum = (
                sum.0 + weight * (u + stretch * (x - u)),
                sum.1 + weight * (v + stretch * (y - v)),
            );
            weights += weight;
        }
        points[vertex] = (sum.0 / weights, sum.1 / weights);
    }
    // A dense graph comes out crowded, and is spread until its vertices stop overlapping.
    let gaps = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let gap = gaps
        .map(|(a, b)| f64::hypot(points[a].0 - points[b].0, points[a].1 - points[b].1))
        .fold(0.9, f64::min);
    let scale = 0.9 / gap.max(0.2);
    points.into_iter().map(|(x, y)| (x * scale, y * scale)).collect()
}
