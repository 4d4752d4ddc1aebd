//! Every winning move and the formulas of the stack games, boards, whole orbits and exact periods.

use std::hash::Hash;

use marbles::games::distance::{Analysis, Board, Class, DistanceGame, Graph, Openings};
use marbles::games::star::{Convention, Iterate, Orbit};
use marbles::games::{Basis, Building, Circular, Slow, StackGame, Statement};
use marbles::solve::{ExactPeriod, Sequence, Solver};
use marbles::{Budget, Natural, Refusal};

use crate::assert_traits;

type Result<T = ()> = std::result::Result<T, Refusal>;

#[test]
fn traits() {
    assert_traits!(Statement: Clone + Eq);
    assert_traits!(ExactPeriod: Clone + Eq + Hash);
}

fn winning_moves(game: impl StackGame, stacks: &[u64]) -> Result<(Vec<Vec<u64>>, Basis)> {
    game.winning_moves(stacks, Budget::default())
}

#[test]
fn every_winning_move() -> Result {
    let circular = winning_moves(Circular { window: 2 }, &[3, 5, 4, 2])?;
    assert_eq!(circular, (vec![vec![3, 2, 3, 2]], Basis::Formula));
    let slow = winning_moves(Slow { sizes: [2].into() }, &[9, 1, 2])?;
    assert_eq!(slow, (vec![vec![8, 0, 2]], Basis::Formula));
    let building = winning_moves(Building { tokens: 14 }, &[4, 2, 1])?;
    assert_eq!(building, (vec![vec![4, 2, 2], vec![4, 3, 1]], Basis::Search));
    Ok(())
}

fn basis(game: impl StackGame, count: usize) -> Result<Option<Basis>> {
    Ok(game.statement(count)?.map(|Statement { text, basis, source, .. }| {
        let (text, source): (String, &'static str) = (text, source);
        assert!(!text.is_empty() && !source.is_empty());
        basis
    }))
}

#[test]
fn statements() -> Result {
    assert_eq!(basis(Circular { window: 2 }, 4)?, Some(Basis::Formula));
    assert_eq!(basis(Circular { window: 2 }, 6)?, None);
    assert_eq!(basis(Slow { sizes: [2].into() }, 3)?, Some(Basis::Formula));
    assert_eq!(basis(Building { tokens: 14 }, 7)?, Some(Basis::Conjecture));
    Ok(())
}

#[test]
fn boards() -> Result {
    let (budget, path) = (Budget::default(), Graph::path(3));
    let board: Board = Board::new(&DistanceGame::snort(), &path, budget)?;
    let graph: &Graph = board.graph();
    assert_eq!(graph, &path);
    let position: Openings = board.position(&[0_usize], &[2_usize])?;
    assert_eq!(board.analyse(&position, budget)?.class, Class::Previous);
    let (analysis, value): (Analysis, String) =
        board.evaluate(&board.position(&[], &[])?, budget)?;
    assert_eq!((analysis.class, analysis.left, &*value), (Class::Next, vec![1], "{2|-2}"));
    Ok(())
}

#[test]
fn graphs() -> Result {
    let graphs: [Graph; 3] =
        [Graph::complete(3_usize), Graph::star(3_usize), Graph::queens(3_usize)];
    assert_eq!(graphs.each_ref().map(Graph::vertices), [3, 4, 9]);
    for (graph, winning) in graphs.iter().zip([&[0, 1, 2][..], &[0, 1, 2, 3], &[4]]) {
        let analysis = DistanceGame::node_kayles().analyse(graph, &[], &[], Budget::default())?;
        assert_eq!(analysis.left, winning);
    }
    let named: Graph = Graph::path(2).with_labels(vec![String::from("a"), String::from("b")])?;
    assert_eq!(named.vertex("b"), Some(1));
    Ok(())
}

#[test]
fn whole_orbits() -> Result {
    let orbit = || Orbit::new(&"4,9".parse()?, 20, Convention::Misere, Budget::default());
    let (iterates, cycle): (Vec<Iterate>, Option<u64>) = orbit()?.all(9_u64)?;
    assert_eq!((iterates.len(), cycle), (4, Some(1)));
    assert_eq!(orbit()?.all(1)?, (iterates[..2].to_vec(), None));
    Ok(())
}

#[test]
fn exact_periods() -> Result {
    let mut solver = Solver::new("2,4,7".parse()?, Budget::default());
    let period = ExactPeriod { start: 8_u64, length: Natural::from(3) };
    assert_eq!(solver.exact_period(Sequence::Grundy)?, period);
    Ok(())
}
