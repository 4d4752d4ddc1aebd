//! Games with cycles, against iteration to a fixed point.

use marbles_lab::games::{Loopy, LoopyOutcome, Player, Ruleset};
use marbles_lab::{Budget, Outcome, RefusalKind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::property::for_all;

const COUNT: usize = 12;

/// For each position, Left's options and Right's, and whether a player with no move wins there.
#[derive(Clone, Debug)]
struct Graph(Vec<([Vec<usize>; 2], bool)>);

impl Ruleset for Graph {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &at: &usize, player: Player) -> impl Iterator<Item = usize> {
        self.0[at].0[player as usize].iter().copied()
    }

    fn after(&self, _: &usize, _: Player, &next: &usize) -> usize {
        next
    }

    fn ending(&self, &at: &usize, _: Player) -> Outcome {
        if self.0[at].1 { Outcome::Win } else { Outcome::Loss }
    }

    fn is_impartial(&self) -> bool {
        self.0.iter().all(|([left, right], _)| left == right)
    }
}

/// Round r decides the turns whose remoteness is r.
fn fixed_point(Graph(graph): &Graph) -> Vec<[LoopyOutcome; 2]> {
    let mut standings = vec![[LoopyOutcome::Draw; 2]; COUNT];
    for round in 0..2 * COUNT as u64 + 1 {
        let before = standings.clone();
        for (at, side) in (0..COUNT).flat_map(|at| [(at, 0), (at, 1)]) {
            let options =
                Vec::from_iter(graph[at].0[side].iter().map(|&next| before[next][1 - side]));
            let has_lost = options.iter().any(|it| matches!(it, LoopyOutcome::Loss(_)));
            standings[at][side] = match before[at][side] {
                LoopyOutcome::Draw if has_lost || options.is_empty() && graph[at].1 => {
                    LoopyOutcome::Win(round)
                }
                LoopyOutcome::Draw if !options.contains(&LoopyOutcome::Draw) => {
                    LoopyOutcome::Loss(round)
                }
                same => same,
            };
        }
    }
    standings
}

#[test]
fn a_standing_is_the_fixed_point_in_any_order() {
    let options = || vec(0..COUNT, 0..4);
    let graphs = vec(([options(), options()], proptest::bool::weighted(0.2)), COUNT);
    let (draws, order) = (std::cell::Cell::new(0), Just(Vec::from_iter(0..COUNT)).prop_shuffle());
    for_all(1500, (graphs, any::<bool>(), order), |(mut graph, is_impartial, order)| {
        graph.iter_mut().filter(|_| is_impartial).for_each(|it| it.0[1] = it.0[0].clone());
        let truth = fixed_point(&Graph(graph.clone()));
        graph
            .iter_mut()
            .flat_map(|it| &mut it.0)
            .for_each(|side| side.sort_by_key(|&it| order[it]));
        let mut solver = Loopy::new(Graph(graph.clone()), Budget::default());
        for (at, player) in order.iter().flat_map(|&at| [(at, Player::Left), (at, Player::Right)]) {
            let (side, standing) = (player as usize, solver.outcome(&at, player).unwrap());
            assert_eq!(standing, truth[at][side]);
            let is_progress = |next: &usize| matches!((standing, truth[*next][1 - side]), (LoopyOutcome::Win(own), LoopyOutcome::Loss(its)) if its < own);
            let progress = Vec::from_iter(graph[at].0[side].iter().copied().filter(is_progress));
            assert_eq!(solver.winning_moves(&at, player).unwrap(), progress);
            draws.set(draws.get() + u32::from(standing == LoopyOutcome::Draw));
        }
    });
    assert!(draws.get() > 100);
}

#[test]
fn a_game_without_end_keeps_to_the_budget() {
    struct Upwards;
    impl Ruleset for Upwards {
        type Position = u64;
        type Move = u64;

        fn moves(&self, &at: &u64, _: Player) -> impl Iterator<Item = u64> {
            (at > 0).then_some(at + 1).into_iter()
        }

        fn after(&self, _: &u64, _: Player, &next: &u64) -> u64 {
            next
        }
    }
    for budget in [Budget::default().with_steps(100_000), Budget::default().with_memory(1 << 20)] {
        let mut solver = Loopy::new(Upwards, budget);
        assert_eq!(solver.outcome(&1, Player::Left).unwrap_err().kind(), RefusalKind::Unknown);
        assert_eq!(solver.outcome(&0, Player::Left), Ok(LoopyOutcome::Loss(0)));
    }
}
