//! Finds some of a graph's symmetries. A search is right with any that are found, and faster with more.

use super::Graph;

/// The largest group that is used. Each member costs time at each position.
const MAX_GROUP: usize = 16;
/// The work after which the search for more gives up: some milliseconds.
const MAX_WORK: usize = 1 << 21;

#[derive(Clone, Debug)]
pub(super) struct Automorphisms {
    /// Classes of vertices with the same neighbours, any two of which can change places.
    pub(super) twins: Vec<Vec<usize>>,
    /// A group of other automorphisms, without the identity. Each keeps twins in their order.
    pub(super) maps: Vec<Vec<u16>>,
}

impl Automorphisms {
    pub(super) fn of(graph: &Graph) -> Self {
        let neighbours = Vec::from_iter((0..graph.vertices).map(|vertex| {
            let mut neighbours = Vec::new();
            graph.for_each_neighbour(vertex, |other| neighbours.push(other as u16));
            neighbours.sort_unstable();
            neighbours
        }));
        let twins = twins(&neighbours);
        let mut ranks = vec![0; graph.vertices];
        twins
            .iter()
            .flat_map(|class| class.iter().zip(1..))
            .for_each(|(&vertex, rank)| ranks[vertex] = rank);
        let degrees =
            |near: &Vec<u16>| near.iter().map(|&other| neighbours[usize::from(other)].len()).sum();
        let kinds =
            neighbours.iter().zip(ranks).map(|(near, rank)| [near.len(), degrees(near), rank]);
        Self { twins, maps: group(graph, &neighbours, &Vec::from_iter(kinds)) }
    }
}

fn twins(neighbours: &[Vec<u16>]) -> Vec<Vec<usize>> {
    let mut classes = Vec::new();
    // Twins are all adjacent to each other, or else none are.
    for are_adjacent in [false, true] {
        let mut keyed = Vec::from_iter(neighbours.iter().cloned().zip(0..));
        if are_adjacent {
            for (near, vertex) in &mut keyed {
                let place = near.partition_point(|&other| usize::from(other) < *vertex);
                near.insert(place, *vertex as u16);
            }
        }
        keyed.sort_unstable();
        let alike = keyed.chunk_by(|a, b| a.0 == b.0).filter(|class| class.len() > 1);
        classes.extend(alike.map(|class| class.iter().map(|&(_, vertex)| vertex).collect()));
    }
    classes
}

/// Tries images for the vertices one by one, among the vertices of the same kind.
///
/// It frees the vertices from the last one back. Before it frees the next, it has found every map
/// that fixes all the others, and those are a group.
fn group(graph: &Graph, neighbours: &[Vec<u16>], kinds: &[[usize; 3]]) -> Vec<Vec<u16>> {
    let count = neighbours.len();
    // Breadth first, so that nearly every vertex has a neighbour whose image is settled.
    let mut order = Vec::new();
    let mut depths = vec![usize::MAX; count];
    for start in 0..count {
        if depths[start] == usize::MAX {
            for (vertex, _) in graph.distances(start).0 {
                depths[vertex] = order.len();
                order.push(vertex);
            }
        }
    }

    let mut maps = Vec::new();
    let mut closed = 0;
    let mut work = 0;
    let mut map = Vec::from_iter(0..count as u16);
    let mut is_used = vec![true; count];
    // The images that each depth has yet to try. The identity has been tried already.
    let mut untried = Vec::<Vec<u16>>::new();
    let mut fixed = count;
    while maps.len() < MAX_GROUP && work < MAX_WORK {
        let is_new_start = untried.is_empty();
        let depth = match untried.last_mut().map(Vec::pop) {
            None if fixed == 0 => return maps,
            None => {
                (closed, fixed) = (maps.len(), fixed - 1);
                is_used[order[fixed]] = false;
                fixed
            }
            Some(None) => {
                untried.pop();
                if let Some(above) = untried.len().checked_sub(1) {
                    is_used[usize::from(map[order[fixed + above]])] = false;
                }
                continue;
            }
            Some(Some(image)) => {
                let next = fixed + untried.len();
                map[order[next - 1]] = image;
                if next == count {
                    maps.push(map.clone());
                    continue;
                }
                is_used[usize::from(image)] = true;
                next
            }
        };
        let vertex = order[depth];
        let earlier = neighbours[vertex].iter().map(|&other| usize::from(other));
        let settled =
            Vec::from_iter(earlier.filter(|&other| depths[other] < depth).map(|other| map[other]));
        let mut images = match settled.first() {
            Some(&anchor) => neighbours[usize::from(anchor)].clone(),
            None => (0..count as u16).collect(),
        };
        work += (images.len() + 1) * (settled.len() + 1);
        images.retain(|&image| {
            let image = usize::from(image);
            !is_used[image]
                && kinds[image] == kinds[vertex]
                && !(is_new_start && image == vertex)
                && settled.iter().all(|other| neighbours[image].binary_search(other).is_ok())
        });
        untried.push(images);
    }
    maps.truncate(closed);
    maps
}
