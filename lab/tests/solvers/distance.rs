//! Distance games, against a search over colourings and known values.

use std::collections::HashMap;

use marbles_lab::ask::{BoardSolution, BoardSolver, Extras};
use marbles_lab::games::distance::{Analysis, Board, Class, DistanceGame, Graph};
use marbles_lab::{Budget, Refusal, Set};
use proptest::bool::weighted;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::property::for_all;
use crate::trees::Trees;

fn game(different: &str, same: &str) -> DistanceGame {
    DistanceGame { different: different.parse().unwrap(), same: same.parse().unwrap() }
}

fn analyse(game: &DistanceGame, graph: &Graph) -> Analysis {
    game.analyse(graph, &[], &[], Budget::default()).unwrap()
}

/// This always adds up parts, where `analyse` first tries the board as a whole.
fn evaluate(
    game: &DistanceGame,
    graph: &Graph,
    blue: &[usize],
    red: &[usize],
) -> ([Vec<usize>; 2], String) {
    let mut solver =
        BoardSolver::new(game, graph, &[blue.into(), red.into()], Budget::default()).unwrap();
    let solution =
        BoardSolution::of(&mut solver, Extras { value: true, ..Extras::default() }).unwrap();
    (solution.sides.map(|side| side.moves), solution.value.unwrap().unwrap())
}

/// The colour on each vertex: 1 for blue, −1 for red, 0 for none.
type Colouring = Vec<i8>;

struct Plain<'a> {
    game: &'a DistanceGame,
    distance: Vec<Vec<u64>>,
    wins: HashMap<(Colouring, i8), bool>,
}

impl<'a> Plain<'a> {
    fn new(game: &'a DistanceGame, n: usize, edges: &[(usize, usize)]) -> Self {
        let mut distance = vec![vec![999; n]; n];
        for &(a, b) in edges {
            (distance[a][b], distance[b][a]) = (1, 1);
        }
        for (via, a, b) in (0..n * n * n).map(|i| (i / n / n, i / n % n, i % n)) {
            distance[a][b] = distance[a][b].min(distance[a][via] + distance[via][b]);
        }
        Self { game, distance, wins: HashMap::new() }
    }

    fn options(&self, board: &Colouring, colour: i8) -> Vec<(usize, Colouring)> {
        let clashes = |a: usize, b: usize| {
            let banned = if board[b] == colour { &self.game.same } else { &self.game.different };
            board[b] != 0 && banned.contains(self.distance[a][b])
        };
        let legal =
            (0..board.len()).filter(|&a| board[a] == 0 && !(0..board.len()).any(|b| clashes(a, b)));
        legal.map(|a| (a, [&board[..a], &[colour], &board[a + 1..]].concat())).collect()
    }

    fn winning(&mut self, board: &Colouring, colour: i8) -> Vec<usize> {
        let mut winning = Vec::new();
        for (vertex, next) in self.options(board, colour) {
            let key = (next, -colour);
            let loses = self
                .wins
                .get(&key)
                .copied()
                .unwrap_or_else(|| !self.winning(&key.0, -colour).is_empty());
            self.wins.insert(key, loses);
            winning.extend((!loses).then_some(vertex));
        }
        winning
    }

    fn tree(
        &self,
        board: &Colouring,
        trees: &mut Trees,
        known: &mut HashMap<Colouring, usize>,
    ) -> usize {
        if !known.contains_key(board) {
            let options = [1, -1].map(|colour| {
                self.options(board, colour)
                    .iter()
                    .map(|(_, next)| self.tree(next, trees, known))
                    .collect()
            });
            known.insert(board.clone(), trees.game(options));
        }
        known[board]
    }

    fn grundy(&self, board: &Colouring) -> u32 {
        let values: Vec<_> =
            self.options(board, 1).iter().map(|(_, next)| self.grundy(next)).collect();
        (0..).find(|value| !values.contains(value)).unwrap()
    }
}

#[test]
fn random_boards_equal_a_search_over_colourings() {
    let distances = || btree_set(1..=3_u64, 0..=3).prop_map(Set::from_iter);
    let games =
        (distances(), distances(), weighted(0.3)).prop_map(|(different, same, is_impartial)| {
            DistanceGame { same: if is_impartial { different.clone() } else { same }, different }
        });
    let stones = vec((any::<bool>(), any::<Index>()), ..3);
    for_all(
        400,
        (games, 0..=7_usize, vec(weighted(0.33), 21), stones),
        |(game, n, is_edge, stones)| {
            let pairs = (0..n).flat_map(|b| (0..b).map(move |a| (a, b)));
            let edges: Vec<_> =
                pairs.zip(is_edge).filter_map(|(pair, is_edge)| is_edge.then_some(pair)).collect();
            let mut plain = Plain::new(&game, n, &edges);
            let mut board = vec![0; n];
            for (is_blue, index) in stones {
                let options = plain.options(&board, if is_blue { 1 } else { -1 });
                if !options.is_empty() {
                    board = index.get(&options).1.clone();
                }
            }
            let [blue, red] = [1, -1]
                .map(|colour| Vec::from_iter((0..n).filter(|&vertex| board[vertex] == colour)));
            let graph = Graph::from_edges(n, edges).unwrap();
            let analysis = game.analyse(&graph, &blue, &red, Budget::default()).unwrap();
            assert_eq!(
                [analysis.left, analysis.right],
                [1, -1].map(|colour| plain.winning(&board, colour)),
                "{game:?} {graph:?}"
            );
            assert_eq!(
                analysis.grundy,
                (game.different == game.same).then(|| plain.grundy(&board))
            );
            let (by_parts, text) = evaluate(&game, &graph, &blue, &red);
            assert_eq!(by_parts, [1, -1].map(|colour| plain.winning(&board, colour)));
            let mut trees = Trees::default();
            let (written, tree) =
                (trees.parse(&text), plain.tree(&board, &mut trees, &mut HashMap::new()));
            assert!(trees.are_equal(written, tree) && trees.is_canonical(written), "{text}");
        },
    );
}

#[test]
fn a_grid_has_the_edges_of_a_grid() {
    let edges = (0..12)
        .flat_map(|v| [(v, v + 1), (v, v + 4)])
        .filter(|&(a, b)| b < 12 && (b - a == 4 || b % 4 > 0));
    let listed = Graph::from_edges(12, edges).unwrap();
    for game in [DistanceGame::snort(), game("2", "2"), game("1,3", "2")] {
        assert_eq!(analyse(&game, &Graph::grid(3, 4)), analyse(&game, &listed));
    }
}

#[test]
fn node_kayles_on_paths_and_cycles() {
    let grundy = |game: &DistanceGame, graph| analyse(game, &graph).grundy.unwrap();
    let path = |n| grundy(&DistanceGame::node_kayles(), Graph::path(n));
    let a002187 = [
        0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1, 0, 4,
        5, 2, 7, 4, 0, 1,
    ];
    assert!((0..36).map(path).eq(a002187));
    // These cross each width of the vertex sets.
    assert!([52, 64, 65, 94, 95, 150].iter().all(|&n| path(n + 34) == path(n)));
    for n in 3..=14 {
        assert_eq!(
            grundy(&DistanceGame::node_kayles(), Graph::cycle(n).unwrap()),
            u32::from(path(n - 3) == 0)
        );
    }
    assert!(
        (0..15)
            .map(|n| grundy(&game("1,2", "1,2"), Graph::path(n)))
            .eq([0, 1, 1, 1, 2, 2, 0, 3, 3, 1, 1, 1, 0, 4, 3])
    );
}

#[test]
fn classes_of_empty_paths_and_cycles() {
    for (game, paths, cycles, colourings) in [
        (DistanceGame::col(), "NPPPPPPPPPPPPP", "PPPPPPPPPP", 1393),
        (DistanceGame::snort(), "NNNNNNNNNNNNNN", "NPNPNPNPNP", 1393),
        (game("1", "1"), "NNNPNNNPNNNNNP", "NPPPNPPPNP", 341),
        (game("1,2", ""), "NNNNNNNNNNNNNN", "NNNPNPNPNP", 783),
        (game("1", "1,2"), "NNNPPPNNNPPPNN", "NPPPPPNPPP", 193),
        (game("1,2", "1"), "NNNNNNNNNNNNNN", "NNNPPPNPPP", 193),
        (game("2", ""), "NPNPNPNPNPNPNP", "NPNPNPNPNP", 1681),
        (game("1", "2"), "NNNNNPPNNNNNPN", "NPNPPPNPNP", 499),
    ] {
        let class = |graph| analyse(&game, &graph).class.to_string();
        assert_eq!(String::from_iter((1..=14).map(|n| class(Graph::path(n)))), paths);
        assert_eq!(String::from_iter((3..=12).map(|n| class(Graph::cycle(n).unwrap()))), cycles);
        let is_legal = |&code: &usize| {
            let [blue, red] = [1, 2].map(|colour| {
                Vec::from_iter((0..8).filter(|&v| code / 3_usize.pow(v as u32) % 3 == colour))
            });
            game.analyse(&Graph::path(8), &blue, &red, Budget::default()).is_ok()
        };
        assert_eq!((0..6561).filter(is_legal).count(), colourings);
    }
}

#[test]
fn classes_agree_with_the_values_of_col_and_snort() {
    let col = |n, blue: &[usize], red: &[usize]| {
        DistanceGame::col().analyse(&Graph::path(n), blue, red, Budget::default()).unwrap().class
    };
    for empty in 1..=7 {
        assert_eq!(
            [col(empty + 1, &[0], &[]), col(empty + 1, &[], &[0])],
            [Class::Right, Class::Left]
        );
        assert_eq!(
            [col(empty + 2, &[0, empty + 1], &[]), col(empty + 2, &[0], &[empty + 1])],
            [Class::Right, Class::Previous]
        );
    }
    let star = Graph::from_edges(7, (1..7).map(|leaf| (0, leaf))).unwrap();
    assert_eq!(analyse(&DistanceGame::snort(), &star).left, [0]);
    assert_eq!(analyse(&DistanceGame::snort(), &Graph::grid(3, 3)).class, Class::Next);
}

#[test]
fn graphs_parse_as_people_save_them() {
    let kayles = |graph: &Graph| analyse(&DistanceGame::node_kayles(), graph);
    for text in [
        "0 1\n1 2\n2 3\n3 4",
        "\u{FEFF}# a path\r\n10,20\r\n\r\n30;20 # middle\r\n30\t40.0 {}\r\n40 50\r\n20 10\r\n",
        "Source,Target\ra b\rb c\rc d\rd e",
        "DhC\n",
        ">>graph6<<DhC",
    ] {
        assert_eq!(kayles(&text.parse().unwrap()), kayles(&Graph::path(5)), "{text:?}");
    }
    let empty_63: Graph = format!("~??~{}", "?".repeat(326)).parse().unwrap();
    assert_eq!((empty_63.vertices(), kayles(&empty_63).grundy), (63, Some(1)));
    for (text, place) in [
        ("", "line 1"),
        ("0 1\n2\n", "line 2"),
        ("0 1\n\n1 2 5\n", "adjacency"),
        ("0 1\n1 x\n", "line 2"),
        ("a b\nb \u{FFFD}\n", "line 2"),
        ("a b\nb c\u{FFFD}\n", "line 2"),
        ("Dh", "line 1"),
        ("Dh!", "column 3"),
        ("DhC\nDhC", "line 2"),
        ("~~~~~~~~", "line 1"),
    ] {
        assert!(
            matches!(text.parse::<Graph>(), Err(Refusal::Invalid(reason)) if reason.reason.contains(place)),
            "{text:?}"
        );
    }
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn a_long_path_needs_no_deep_stack() {
    let grundy = |vertices| analyse(&DistanceGame::node_kayles(), &Graph::path(vertices)).grundy;
    let search = std::thread::Builder::new().stack_size(256 << 10).spawn(move || grundy(1500));
    // Dawson's chess has the period 34 from 52 on.
    assert_eq!(search.unwrap().join().unwrap(), grundy(1500 - 42 * 34));
}

type Adjacent = fn(usize, usize) -> bool;

fn is_queens_move(side: usize, a: usize, b: usize) -> bool {
    let (down, across) = ((a / side).abs_diff(b / side), (a % side).abs_diff(b % side));
    down == 0 || across == 0 || down == across
}

#[test]
fn symmetric_boards_equal_the_generic_search() {
    use marbles_lab::games::{Player, Search};

    let cube = (0..8).flat_map(|a| [1, 2, 4].map(|bit| (a, a ^ bit)));
    let halves = (0..10).flat_map(|a| [(a, (a + 1) % 5 + a / 5 * 5)]);
    let graphs = [
        Graph::path(11),
        Graph::cycle(4).unwrap(),
        Graph::cycle(11).unwrap(),
        Graph::grid(2, 2),
        Graph::grid(3, 3),
        Graph::grid(3, 4),
        Graph::grid(6, 2),
        Graph::complete(6),
        Graph::star(7),
        Graph::queens(3),
        Graph::from_edges(8, cube).unwrap(),
        Graph::from_edges(12, halves).unwrap(),
    ];
    let distances = || btree_set(1..=3_u64, 0..=2).prop_map(Set::from_iter);
    for_all(
        400,
        (0..graphs.len(), distances(), distances(), any::<Option<Index>>()),
        |(which, different, same, stone)| {
            let graph = &graphs[which];
            let blue = Vec::from_iter(stone.map(|stone| stone.index(graph.vertices())));
            for same in [same.clone(), different.clone()] {
                let game = DistanceGame { different: different.clone(), same };
                let board = Board::new(&game, graph, Budget::default()).unwrap();
                let position = board.position(&blue, &[]).unwrap();
                let analysis = game.analyse(graph, &blue, &[], Budget::default()).unwrap();
                let mut search = Search::new(board, Budget::default());
                let winning = [Player::Left, Player::Right]
                    .map(|player| search.winning_moves(&position, player).unwrap());
                assert_eq!([analysis.left, analysis.right], winning);
                assert_eq!(evaluate(&game, graph, &blue, &[]).0, winning);
            }
        },
    );
}

#[test]
fn the_families_have_their_edges() {
    let families: [(Graph, Adjacent); 4] = [
        (Graph::complete(5), |_, _| true),
        (Graph::star(5), |a, _| a == 0),
        (Graph::queens(3), |a, b| is_queens_move(3, a, b)),
        (Graph::queens(5), |a, b| is_queens_move(5, a, b)),
    ];
    for (graph, is_edge) in families {
        let pairs = (0..graph.vertices()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let listed =
            Graph::from_edges(graph.vertices(), pairs.filter(|&(a, b)| is_edge(a, b))).unwrap();
        for game in [DistanceGame::node_kayles(), game("1", "1,2"), game("1,2", "1")] {
            assert_eq!(evaluate(&game, &graph, &[1], &[]), evaluate(&game, &listed, &[1], &[]));
        }
    }
}

#[test]
fn values_of_col_and_snort() {
    let col = |n, blue: &[usize], red: &[usize]| {
        evaluate(&DistanceGame::col(), &Graph::path(n), blue, red).1
    };
    assert_eq!(
        [1, 2, 7, 64, 65, 200, 300].map(|n| col(n, &[], &[])),
        ["*", "0", "0", "0", "0", "0", "0"]
    );
    for empty in 1..=7 {
        assert_eq!(col(empty + 1, &[0], &[]), if empty == 1 { "-1" } else { "-1/2" });
        assert_eq!(
            [col(empty + 2, &[0, empty + 1], &[]), col(empty + 2, &[0], &[empty + 1])],
            ["-1", "0"]
        );
    }
    // Conway: every value of Col is a number, or a number plus *.
    for vertex in 0..12 {
        let text = evaluate(&DistanceGame::col(), &Graph::grid(3, 4), &[vertex], &[]).1;
        assert!(!text.contains('{') && !text.trim_end_matches('*').contains('*'), "{text}");
    }

    let snort = |graph| evaluate(&DistanceGame::snort(), &graph, &[], &[]).1;
    let paths = ["*", "{1|-1}", "{2|-2}", "{{2|1}|{-1|-2}}", "{1,{3|0}|-1,{0|-3}}", "*"];
    assert!((1..=6).map(Graph::path).map(snort).eq(paths));
    for leaves in [1, 2, 3, 4, 5, 6, 70] {
        assert_eq!(snort(Graph::star(leaves)), format!("{{{leaves}|-{leaves}}}"));
    }
    assert_eq!(snort(Graph::grid(3, 3)), "{{3|2}|{-2|-3}}");
}

#[test]
#[ignore = "slow: `.ci/run --all` runs it"]
fn boards_that_fall_apart_are_in_reach() {
    assert_eq!(analyse(&DistanceGame::col(), &Graph::path(31)).class, Class::Previous);
    assert_eq!(analyse(&DistanceGame::col(), &Graph::path(1501)).class, Class::Previous);
    assert_eq!(analyse(&DistanceGame::col(), &Graph::cycle(101).unwrap()).class, Class::Previous);
    assert_eq!(analyse(&game("", "100"), &Graph::path(41)).left.len(), 41);
}

#[test]
fn node_kayles_on_chessboards() {
    let a344227 = [1, 1, 2, 1, 3, 1, 2, 3, 1];
    assert!(
        (1..=9)
            .map(|side| analyse(&DistanceGame::node_kayles(), &Graph::queens(side)).grundy.unwrap())
            .eq(a344227)
    );
}
