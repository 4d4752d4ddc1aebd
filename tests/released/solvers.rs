//! Every released item of the feature `alloc`. The types are written out so that they are checked.

use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use marbles::count::{Compositions, Pattern, Plays, Statistic, plays};
use marbles::emit::{Language, source};
use marbles::games::distance::{Analysis, Class, DistanceGame, Graph};
use marbles::games::star::{Convention, Iterate, Orbit, Stable, Vectors};
use marbles::games::{Answer, Basis, Building, Census, Circular, Slow, StackGame};
use marbles::solve::{Pile, Sequence, Solver, Sum, SumMove};
use marbles::{Budget, Game, Limit, Natural, Outcome, Period, Refusal, Rules, Set, Unknown};

use crate::assert_traits;

type Result<T = ()> = std::result::Result<T, Refusal>;

#[test]
fn traits() {
    assert_traits!(Natural, Set, Rules, Pile, Pattern, Vectors, Graph: Clone + Eq + FromStr<Err = Refusal>);
    assert_traits!(Natural, Set, Rules, Class: Hash + Display);
    assert_traits!(Natural: Default + Ord + From<u64>);
    assert_traits!(Set: Default + From<RangeInclusive<u64>> + From<[u64; 3]> + FromIterator<u64>);
    assert_traits!(Set: FromIterator<RangeInclusive<u64>>);
    assert_traits!(Budget: Copy + Default);
    assert_traits!(Budget, Orbit, Refusal, Rules, Graph, Compositions: UnwindSafe + RefUnwindSafe);
    assert_traits!(Refusal: Clone + Eq + std::error::Error + From<Limit>);
    assert_traits!(Unknown: Clone + Eq + Display);
    assert_traits!(Limit, Language, Sequence, SumMove, Building, Class, Convention: Copy + Eq);
    assert_traits!(Pile, Sequence: Hash);
    assert_traits!(Sum, Slow, Answer, Census, Analysis, Iterate, Stable, Statistic, Plays: Clone + Eq);
    assert_traits!(DistanceGame, Compositions: Clone + Eq + Default);
    assert_traits!(Solver: Sized);
}

#[test]
fn sets_and_rules() -> Result {
    let set: Set = "7,1-3".parse()?;
    let members: Vec<u64> = set.iter().clone().rev().collect();
    assert_eq!((members, set.to_string()), (vec![7, 3, 2, 1], "1-3,7".into()));
    assert_eq!((set.len(), set.largest()), (4_u64, 7_u64));
    assert!(set.contains(7_u64) && !set.is_empty());

    let rules: Rules = Rules::new(1..=4)?.no_repeat()?.misere();
    assert_eq!(rules, Rules::named(Game::MisereMarbles, 4_u64)?);
    assert_eq!((rules.game(), rules.takes()), (Some(Game::MisereMarbles), &Set::from(1..=4)));
    assert!(rules.is_misere() && rules.is_no_repeat() && !rules.in_words().to_string().is_empty());
    assert_eq!(rules.to_string(), "misere-marbles:4");
    Ok(())
}

#[test]
fn budgets_and_refusals() -> Result {
    const fn small(budget: Budget) -> Budget {
        budget.with_steps(1_u64).with_memory(1 << 20)
    }
    let mut budget = small(Budget::default());
    (budget.steps, budget.memory) = (budget.steps + 9, budget.memory * 2);
    let refusal = Solver::new("1,8,22,23".parse()?, budget).period(Sequence::Grundy);
    let Err(Refusal::Unknown(Unknown { limit, solved, .. })) = refusal else { panic!() };
    assert!(limit == Limit::Steps && solved < 1000_u64);
    assert_ne!(Refusal::from(Limit::Memory), Refusal::from(Limit::Size));
    assert!(matches!("x".parse::<Natural>(), Err(Refusal::Invalid(_))));
    assert_eq!(Refusal::Invalid(String::from("mine")).to_string(), "mine");
    Ok(())
}

#[test]
fn one_pile() -> Result {
    let mut solver = Solver::new("marbles:4".parse()?, Default::default());
    let rules: Rules = solver.rules().clone();
    // The bare literal compiles only while one integer type converts to `Natural`.
    let (fresh, banned) = (Pile::fresh(6), Pile { size: 3.into(), last: Some(3_u64) });
    assert_eq!((fresh.play(3_u64, &rules), fresh.size.to_u64()), (Some("3@3".parse()?), Some(6)));
    assert_eq!(Vec::<u64>::from_iter(banned.legal_takes(&rules)), [1, 2]);
    assert_eq!(solver.outcome(&banned)?, Outcome::Loss);
    assert_eq!(solver.winning_takes(&fresh)?, vec![1_u64, 3]);
    assert_eq!(solver.decisive_ban(&banned.size)?, Some(3_u64));
    assert!(matches!(solver.best_take(&fresh)?, Some(1_u64 | 3)));
    assert_eq!(solver.grundy(&banned)?, 0_u64);
    assert_eq!(solver.period(Sequence::Outcome)?, Period { start: 0, length: 5 });
    assert_eq!(solver.period(Sequence::Moves)?.length, 10);
    let Sum { outcome, grundy, moves, .. } = solver.sum(&[Pile::fresh(1), banned])?;
    assert_eq!((outcome, grundy), (Outcome::Win, 1_u64));
    assert_eq!(moves[0], SumMove { pile: 0_usize, take: 1_u64 });
    Ok(())
}

#[test]
fn emitted_names() -> Result {
    let emitted = |language| source(&"1,3,4".parse()?, language, "tiny", Budget::default());
    let (c, rust): (String, String) = (emitted(Language::C)?, emitted(Language::Rust)?);
    for name in ["winning_moves", "legal_moves", "winning_replies", "wins_after", "wins"] {
        assert!(c.contains(&format!(" tiny_{name}(uint64_t n")), "{name}");
        assert!(rust.contains(&format!("pub const fn {name}(n: u64")), "{name}");
    }
    assert!(c.contains("tiny_first_take(uint64_t moves)") && c.contains("tiny_takes[3]"));
    assert!(rust.contains("pub fn takes(moves: u64)") && rust.contains("pub const TAKES"));
    Ok(())
}

fn stack_game<G: StackGame>(game: G, stacks: &[u64], is_symmetric: bool) -> Result {
    let budget = Budget::default();
    let Answer { outcome, winning_move, basis, .. } = game.solve(stacks, budget)?;
    assert_eq!((outcome, basis, G::IS_SYMMETRIC), (Outcome::Win, Basis::Formula, is_symmetric));
    assert_eq!(game.formula(stacks), Some((outcome, basis)));
    assert!(game.options(stacks).any(|option: Vec<u64>| Some(option) == winning_move));
    let mut visits = 0_u64;
    game.search_box(2_usize, 1_u64, budget, |_: &[u64], _: Outcome| visits += 1)?;
    let Census { positions, lost, lost_in_any_order, .. } = game.census(2, 1, budget, |_, _| {})?;
    assert!(positions == visits && Natural::from(lost) <= lost_in_any_order);
    Ok(())
}

#[test]
fn games_on_stacks() -> Result {
    stack_game(Circular { window: 2 }, &[3, 5, 4, 2], false)?;
    stack_game(Slow { sizes: Set::from([2]) }, &[9, 1, 2], true)?;
    stack_game(Building { tokens: 3_u64 }, &[1, 0], true)?;
    // As a `StackGame`, Building Nim has only its placements for options.
    assert_eq!(Building { tokens: 3 }.options(&[1, 2]).count(), 0);
    Ok(())
}

#[test]
fn distance_games() -> Result {
    let game = DistanceGame { different: Set::from([1]), same: Set::from([1]) };
    assert_eq!(game, DistanceGame::node_kayles());
    assert_ne!(DistanceGame::col(), DistanceGame::snort());
    let Analysis { class, left, right, grundy, .. } =
        game.analyse(&Graph::path(7_usize), &[0_usize], &[], Budget::default())?;
    assert_eq!((left, right, grundy), (vec![4_usize], vec![4_usize], Some(3_u32)));
    let letter = match class {
        Class::Next => "N",
        Class::Previous | Class::Left | Class::Right => "other",
    };
    assert_eq!(class.to_string(), letter);
    let graphs = [Graph::cycle(4)?, Graph::grid(2, 2), Graph::from_edges(4, [(0, 1)])?];
    assert_eq!(graphs.map(|graph| graph.vertices()), [4_usize; 3]);
    let named: Graph = "a b\nb c".parse()?;
    assert_eq!((named.label(2), named.vertex("b")), (String::from("c"), Some(1_usize)));
    Ok(())
}

#[test]
fn the_star_operator() -> Result {
    let moves: Vectors = "4,9".parse()?;
    let orbit = |is_misere| {
        let convention = if is_misere { Convention::Misere } else { Convention::Normal };
        match convention {
            Convention::Misere | Convention::Normal => {}
        }
        Orbit::new(&moves, 7_u64, convention, Budget::default())
    };
    let first: Iterate = orbit(true)?.iterate(1_u64)?;
    assert_eq!(Vec::<Vec<u64>>::from_iter(first.members()), [[4], [5], [6]]);
    let Stable { iterate, steps, partner, .. } = orbit(true)?.stabilize()?;
    assert_eq!((iterate, steps, partner, moves.dimensions()), (first, 1_u64, None, 1_usize));
    Ok(())
}

#[test]
fn counting() -> Result {
    let (budget, pattern): (_, Pattern) = (Budget::default(), "123".parse()?);
    let family = Compositions::default().parts(1..=3).carlitz().palindromic();
    let family: Compositions = family.avoiding(&[3_u64, 1]).avoiding_pattern(pattern.clone());
    assert_eq!(family.count(4_u64, budget)?, Natural::from(1));
    assert_eq!(family.counts(2, budget)?, vec![Natural::from(1); 3]);
    let counted = Statistic::Occurrences(pattern);
    let statistics =
        [Statistic::Parts, Statistic::Rises, Statistic::Levels, Statistic::Drops, counted];
    for (statistic, value) in statistics.iter().zip([3, 1, 0, 1, 0]) {
        assert_eq!(family.distribution(4, statistic, budget)?.len(), value + 1);
    }
    let Plays { total, first_wins, second_wins, .. } = plays(&"1,2".parse()?, 3_u64, budget)?;
    assert_eq!([total, first_wins, second_wins], [3, 1, 2].map(Natural::from));
    Ok(())
}
