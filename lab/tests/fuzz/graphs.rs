//! Fuzzes the readers of graph files. `docs/dev/testing.md` says how to run it.
#![no_main]

use marbles_lab::ask::graph_files::{Format, Options, read};
use marbles_lab::games::distance::Graph;

const FORMATS: [Format; 7] = {
    use Format::*;
    [Edges, Adjacency, Matrix, Metis, Dimacs, MatrixMarket, Graph6]
};

/// Each label must lead back to its own vertex.
fn check(graph: &Graph) {
    for vertex in 0..graph.vertices().min(50) {
        assert_eq!(graph.vertex(&graph.label(vertex)), Some(vertex));
    }
}

fn assert_is_safe_to_print(message: &str) {
    assert!(!message.contains(char::is_control), "{message:?}");
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, bytes)) = data.split_first() else { return };
    let options = Options {
        format: FORMATS.get(usize::from(flags % 32)).copied(),
        header: [true, false].get(usize::from(flags >> 6)).copied(),
        lines_before: 0,
    };
    match read(&String::from_utf8_lossy(bytes), options) {
        Ok(reading) => {
            reading.notes.iter().for_each(|note| assert_is_safe_to_print(note));
            reading.graphs.filter_map(|(_, graph)| graph.ok()).for_each(|graph| check(&graph));
        }
        Err(refusal) => assert_is_safe_to_print(&refusal.to_string()),
    }
});
