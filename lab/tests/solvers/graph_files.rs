//! The readers of graph files, on files that are written here.

use std::cell::Cell;
use std::collections::BTreeSet;

use marbles_lab::ask::graph_files::{Format, Options, read, remedies};
use marbles_lab::games::distance::Graph;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::common::property::{for_all, share_of};

const WORDS: [&str; 14] = [
    "a", "from", "to", "source", "head", "tail", "NA", "c", "p", "C#", "Köln", "北京", "(0, 1)",
    "x-1",
];
const PHRASES: [&str; 7] = ["Old Town", "a,b", "say \"hi\"", "#1", "a:", "(b", "x;y"];

fn reading(text: &str, options: Options) -> Option<(Graph, Vec<String>)> {
    let mut file = read(text, options).ok()?;
    Some((file.graphs.next()?.1.ok()?, file.notes))
}

/// The vertices and edges, by their labels.
fn labelled(graph: &Graph) -> BTreeSet<String> {
    let labels = Vec::from_iter((0..graph.vertices()).map(|vertex| graph.label(vertex)));
    let csv = graph.clone().with_labels(labels.iter().map(|label| format!("<{label}>")).collect());
    let line = |line: &str| {
        Vec::from_iter(BTreeSet::from_iter(line.trim_matches('"').split("\",\""))).concat()
    };
    csv.unwrap().to_string().lines().map(line).collect()
}

fn has_heading_words(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("from to") || line.starts_with("to from"))
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

#[test]
fn every_format_gives_a_graph_back() {
    let names = |pool: Vec<&'static str>| subsequence(pool, 7).prop_shuffle();
    let graphs = (3..8_usize, btree_set((0..7_usize, 0..7_usize), 0..12));
    let cases = (graphs, names(WORDS.to_vec()), names([&WORDS[..], &PHRASES].concat()));
    for_all(300, cases, |((n, pairs), words, phrases)| {
        let edges =
            BTreeSet::from_iter(pairs.into_iter().filter(|&(a, b)| a < b && b < n).chain([(0, 1)]));
        let is_edge = |a: usize, b: usize| edges.contains(&(a.min(b), a.max(b)));
        let around = |a: usize, name: &dyn Fn(usize) -> String| {
            Vec::from_iter((0..n).filter(|&b| is_edge(a, b)).map(name)).join(" ")
        };
        let with_loops = || edges.iter().copied().chain((0..n).map(|a| (a, a)));
        let (word, number) = (|a: usize| words[a].to_owned(), |a: usize| (a + 1).to_string());
        let quoted = |a: usize| format!("\"{}\"", phrases[a].replace('"', "\"\""));
        let row =
            |a| Vec::from_iter((0..n).map(|b| ["0", "1"][usize::from(is_edge(a, b))])).join(",");
        let pairs = |start: &str| lines(&edges, |&(a, b)| format!("{start}{} {}", a + 1, b + 1));
        let (m, bare) = (edges.len(), Graph::from_edges(n, edges.iter().copied()).unwrap());
        let numbers = Vec::from_iter((0..n).map(number));
        let [words, phrases] =
            [&words, &phrases].map(|all| Vec::from_iter(all[..n].iter().map(|it| it.to_string())));
        let from_zero = Vec::from_iter((0..n).map(|a| a.to_string()));

        let mut files = vec![
            (
                Format::Edges,
                &words,
                lines(with_loops(), |(a, b)| format!("{} {} {{}}", word(a), word(b))),
            ),
            (
                Format::Adjacency,
                &words,
                lines(0..n, |a| format!("{} {}", word(a), around(a, &word))),
            ),
            (
                Format::Adjacency,
                &numbers,
                lines(0..n, |a| format!("{}: {}", a + 1, around(a, &number))),
            ),
            (Format::Matrix, &from_zero, lines(0..n, row)),
            (Format::Metis, &numbers, format!("{n} {m}\n") + &lines(0..n, |a| around(a, &number))),
            (
                Format::Metis,
                &numbers,
                format!("{n} {m} 11\n")
                    + &lines(0..n, |a| format!("9 {}", around(a, &|b| format!("{} 5", b + 1)))),
            ),
            (Format::Dimacs, &numbers, format!("p edge {n} {m}\n") + &pairs("e ")),
            (Format::MatrixMarket, &numbers, format!("%%MatrixMarket\n{n} {n} {m}\n") + &pairs("")),
            (Format::Graph6, &from_zero, bare.to_string()),
            (
                Format::Edges,
                &phrases,
                bare.clone().with_labels(phrases.clone()).unwrap().to_string(),
            ),
        ];
        let heading = String::from_iter((0..n).map(|a| format!(",{}", quoted(a))));
        files.push((
            Format::Matrix,
            &phrases,
            heading + "\n" + &lines(0..n, |a| format!("{},{}", quoted(a), row(a))),
        ));
        for mark in [',', ';', '\t'] {
            let body =
                lines(with_loops(), |(a, b)| format!("{}{mark}{}{mark}7", quoted(a), quoted(b)));
            files.push((
                Format::Edges,
                &phrases,
                format!("source{mark}target{mark}weight\n{body}"),
            ));
        }
        for (index, (format, labels, text)) in files.into_iter().enumerate() {
            let wanted = labelled(&bare.clone().with_labels(labels.clone()).unwrap());
            // Some of the words make a heading.
            let header = (index < 2).then_some(false);
            let named = reading(&text, Options { format: Some(format), header, lines_before: 0 });
            assert_eq!(named.map(|(graph, _)| labelled(&graph)).as_ref(), Some(&wanted), "{text}");
            match reading(&text, Options::default()) {
                Some((graph, _)) => {
                    assert!(labelled(&graph) == wanted || has_heading_words(&text), "{text}")
                }
                None => assert!(!remedies(&text, Options::default()).is_empty(), "{text}"),
            }
        }
    });
}

#[test]
fn every_row_is_kept_or_the_file_is_refused() {
    let cell = select(
        &["x", "y", "p", "u", "v", "start", "end", "head", "tail", "w1", "1", "2", "30"][..],
    );
    let cases = Cell::new(0);
    for_all(3000, (vec(vec(cell, 1..4), 2..6), select(&[" ", ",", "\t"][..])), |(rows, mark)| {
        let text = lines(&rows, |row| row.join(mark));
        let Some((graph, notes)) = reading(&text, Options::default()) else { return };
        cases.set(cases.get() + 1);
        for (line, row) in (1..).zip(&rows) {
            let is_kept =
                row.iter().filter(|cell| graph.vertex(cell).is_some()).count() >= row.len().min(2);
            let is_number = |cell: &&str| cell.parse::<u32>().is_ok();
            // Counts, and words above numbers, are a part of the grammar.
            let tops_numbers = rows[line..].iter().flatten().any(is_number);
            let is_header = tops_numbers || row.iter().all(is_number);
            let is_title = notes.iter().any(|note| note.starts_with(&format!("line {line}:")));
            assert!(is_kept || is_header || is_title, "{text}");
        }
    });
    assert!(cases.get() > share_of(150), "only {} files were read", cases.get());
}

#[test]
fn parsing_refuses_a_text_in_doubt() {
    let rows = "x,y,1\np,q,1\nhead,tail,2\nu,v,3\nv,w,3";
    assert_eq!(rows.parse::<Graph>().map(|graph| graph.vertices()), Ok(9));
    for text in
        ["start end\nx y\ny z", "home,away\nAyr,Rye", "0 00\n0 01", "x,start,end\n30,30,v\nu,30"]
    {
        assert!(text.parse::<Graph>().is_err(), "{text}");
    }
}
