//! Every family, and sums of them, against a plain solver with rules of its own.

use std::collections::BTreeSet;

use marbles_lab::ask::{
    AnyGame, AnyMove, AnyPosition, BoardSolver, Entry, FAMILIES, Listing, Question, Solve, Terms,
    Verdict,
};
use marbles_lab::games::Basis;
use marbles_lab::games::Player::{Left, Right};
use marbles_lab::games::distance::{DistanceGame, Graph};
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Natural, Refusal, RefusalKind, Set};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::expression::expressions;
use crate::common::plain::{self, Numbers, Plain};
use crate::common::property::for_all;

pub fn families() -> Vec<Entry> {
    [FAMILIES, &[crate::toy::ENTRY]].concat()
}

/// The terms of a sum, from its words with tabs between them.
pub fn terms(words: &str, budget: Budget) -> Terms {
    let words = Vec::from_iter(words.split('\t').map(String::from));
    Terms::read::<Refusal>(&families(), &words, budget, |_| unreachable!()).unwrap()
}

/// A move as the plain rules write it.
fn written(mv: &AnyMove) -> Numbers {
    let small = |numbers: &[Natural]| Vec::from_iter(numbers.iter().map(|it| it.to_u64().unwrap()));
    match mv {
        AnyMove::Take(take) => vec![*take],
        AnyMove::Break(mv) => [vec![mv.take], small(&mv.leaves)].concat(),
        AnyMove::Stacks(stacks) => small(stacks),
        AnyMove::Vertex(vertex) => vec![*vertex as u64],
        AnyMove::InPart(index, mv) => [vec![*index as u64], written(mv)].concat(),
    }
}

fn set(moves: impl IntoIterator<Item = AnyMove>) -> BTreeSet<Numbers> {
    moves.into_iter().map(|mv| written(&mv)).collect()
}

/// A game at its start, by name and for the plain solver.
struct Case {
    name: String,
    position: String,
    rules: plain::Rules,
    start: Numbers,
    is_impartial: bool,
}

impl Case {
    fn new(name: &str, position: impl ToString, rules: plain::Rules, start: &[u64]) -> Self {
        let (name, position) = (name.into(), position.to_string());
        Self { name, position, rules, start: start.into(), is_impartial: true }
    }

    /// `allows` leaves out the ban, which `name` may have.
    fn one_pile(name: &str, size: u64, allows: impl Fn([u64; 5]) -> bool + 'static) -> Self {
        let no_repeat = name.contains("/no-repeat");
        let allows =
            move |facts @ [_, t, last, ..]: [u64; 5]| allows(facts) && !(no_repeat && t == last);
        let is_impartial = !name.contains("own") && !name.contains("first");
        Self { is_impartial, ..Self::new(name, size, plain::one_pile(allows), &[size, 0, 0, 1]) }
    }

    fn stacks(name: &str, stacks: &[u64], rules: plain::Rules) -> Self {
        Self::new(name, Vec::from_iter(stacks.iter().map(u64::to_string)).join(","), rules, stacks)
    }

    fn building(stacks: &[u64], unplaced: u64) -> Self {
        let name = format!("building:{}", stacks.iter().sum::<u64>() + unplaced);
        Self {
            start: [&[unplaced], stacks].concat(),
            ..Self::stacks(&name, stacks, plain::building())
        }
    }

    fn path(name: &str, length: u64, different: &[u64], same: &[u64]) -> Self {
        let rules = plain::distance(length as usize, different.into(), same.into());
        let case = Self::new(name, format!("path:{length}"), rules, &vec![0; length as usize]);
        Self { is_impartial: different == same, ..case }
    }

    /// One small game of each family. The last two are partisan.
    fn of_kind(kind: usize, [a, b]: [u64; 2]) -> Self {
        let size = a + b;
        match kind {
            0 => Self::one_pile("nim", size, |_| true),
            1 => Self::one_pile("1-3/no-repeat", size, |[_, t, ..]| t <= 3),
            2 => Self::one_pile("halve", size, |[n, t, ..]| t == 1 || 2 * t == n),
            3 => Self::new("kayles", size, plain::take_and_break(vec![0, 7, 7], false), &[size]),
            4 => Self::stacks("wythoff", &[a, b], plain::wythoff()),
            5 => Self::stacks("circular:1", &[a, b], plain::circular(1)),
            6 => Self::stacks("slow:1,2", &[a, b], plain::slow(vec![1, 2])),
            7 => Self::building(&[a % 2, 0], b % 3),
            8 => Self::path("node-kayles", 1 + a, &[1], &[1]),
            9 => Self::path("col", 1 + a, &[], &[1]),
            _ => Self::path("snort", 1 + a, &[1], &[]),
        }
    }

    fn words(&self, is_misere: bool) -> String {
        let (name, condition) =
            self.name.split_at(self.name.find("/if:").unwrap_or(self.name.len()));
        format!("{name}{}{condition}\t{}", if is_misere { "/misere" } else { "" }, self.position)
    }

    fn conforms(self, is_misere: bool) {
        let words = self.words(is_misere);
        self.conforms_as(is_misere, |budget| terms(&words, budget).game(budget).unwrap());
    }

    /// Checks each answer at every turn of one line of play, with formulas and then without.
    fn conforms_as(
        self,
        is_misere: bool,
        game: impl Fn(Budget) -> (Box<dyn AnyGame>, AnyPosition),
    ) {
        let mut plain = Plain::new(self.rules, is_misere);
        for (is_search_only, mut player) in [(false, Left), (true, Right)] {
            let (mut game, mut at) = game(Budget::default().with_search_only(is_search_only));
            let mut plain_at = self.start.clone();
            loop {
                let options = (plain.rules)(&plain_at, player == Left);
                let legal = BTreeSet::from_iter(options.iter().map(|(mv, _)| mv.clone()));
                assert_eq!(set(game.moves(&at, player)), legal);

                let truth = plain.solve(&plain_at, player == Left);
                let all = game.solve(&at, player, Question::default()).unwrap();
                assert_eq!((all.outcome.is_win(), &set(all.moves)), (truth.wins, &truth.winning));
                assert!(!is_search_only || all.basis == Basis::Search);
                let one = Question { listing: Listing::OneMove, ..Question::default() };
                let one = set(game.solve(&at, player, one).unwrap().moves);
                assert!(
                    one.is_subset(&truth.winning) && one.is_empty() == truth.winning.is_empty()
                );

                let mut term = |sequence| game.term(&at, player, sequence).map_err(|it| it.kind());
                assert_eq!(term(Sequence::Outcome), Ok(truth.wins.into()));
                assert_eq!(term(Sequence::Remoteness), Ok(truth.remoteness));
                let has_value = self.is_impartial && !is_misere;
                let value = has_value.then_some(truth.grundy).ok_or(RefusalKind::Inapplicable);
                assert_eq!(term(Sequence::Grundy), value);

                let Some(best) = game.best_move(&at, player).unwrap() else {
                    assert!(legal.is_empty());
                    break;
                };
                assert!(truth.winning.is_empty() || truth.winning.contains(&written(&best)));
                plain_at = options.into_iter().find(|(mv, _)| *mv == written(&best)).unwrap().1;
                (at, player) = (game.after(&at, player, &best), player.opponent());
            }
        }
    }
}

#[test]
fn one_pile_games_conform() {
    let takes = prop_oneof![
        btree_set(1..9_u64, 1..5),
        (1..5_u64, 0..6_u64).prop_map(|(least, more)| BTreeSet::from_iter(least..=least + more)),
    ];
    let bans = select(&["", "/no-repeat"][..]);
    for_all(300, (takes, bans, any::<bool>(), 0..40_u64), |(takes, ban, is_misere, size)| {
        let name = format!("{}{ban}", Set::from_iter(takes.iter().copied()));
        Case::one_pile(&name, size, move |[_, t, ..]| takes.contains(&t)).conforms(is_misere);
    });
}

#[test]
fn one_pile_games_with_a_condition_conform() {
    let takes = select(vec![
        ("1-4", vec![1, 2, 3, 4]),
        ("2-", Vec::from_iter(2..20)),
        ("1,primes", vec![1, 2, 3, 5, 7, 11, 13, 17, 19]),
        ("squares", vec![1, 4, 9, 16]),
        ("2,3,9999999", vec![2, 3]),
    ]);
    let options = select(&[("", false), ("", true), ("/no-repeat", false)][..]);
    // Each further name calls for another method.
    let names = ["n", "t", "last", "own", "first"].as_slice();
    let conditions = (2..=5_usize).prop_flat_map(|count| expressions(&names[..count]));
    let cases = (takes, options, conditions, 0..20_u64);
    for_all(600, cases, |(takes, (ban, is_misere), condition, size)| {
        let name = format!("{}{ban}/if:{condition:?}", takes.0);
        let allows =
            move |facts: [u64; 5]| takes.1.contains(&facts[1]) && condition.value(&facts) != 0;
        Case::one_pile(&name, size, allows).conforms(is_misere);
    });
}

#[test]
fn take_and_break_games_conform() {
    let code = (select(&[0, 4][..]), 0..8_u64, 1..8_u64);
    for_all(100, (code, any::<bool>(), 0..12_u64), |((a, b, c), is_misere, heap)| {
        for (name, rules) in [
            (format!("octal:{a}.{b}{c}"), plain::take_and_break(vec![a, b, c], false)),
            ("grundys-game".into(), plain::take_and_break(vec![4], true)),
        ] {
            Case::new(&name, heap, rules, &[heap]).conforms(is_misere);
        }
    });
}

#[test]
fn stack_games_conform() {
    for_all(100, (vec(0..3_u64, 3..6), 1..4_u64, any::<bool>()), |(stacks, number, is_misere)| {
        let case = |name: String, rules| Case::stacks(&name, &stacks, rules);
        case(format!("circular:{number}"), plain::circular(number as usize)).conforms(is_misere);
        case(format!("slow:{number},2"), plain::slow(vec![number, 2])).conforms(is_misere);
        Case::building(&stacks, number - 1).conforms(is_misere);
        case("a-=x/any-order".into(), plain::circular(1)).conforms(is_misere);
    });
}

#[test]
fn wythoff_and_the_toy_conform() {
    for_all(150, (0..14_u64, 0..14_u64, any::<bool>()), |(a, b, is_misere)| {
        for kind in [2, 4] {
            Case::of_kind(kind, [a, b]).conforms(is_misere);
        }
    });
}

#[test]
fn distance_games_conform() {
    let distances = || btree_set(1..4_u64, 0..3).prop_map(Vec::from_iter);
    for_all(100, (distances(), distances(), 1..3_usize, 1..4_usize), |(different, same, a, b)| {
        let set = |distances: &[u64]| Set::from_iter(distances.iter().copied());
        let game = DistanceGame { different: set(&different), same: set(&same) };
        let (is_impartial, start) = (different == same, [vec![1], vec![0; a * b - 1]].concat());
        let case =
            Case { is_impartial, ..Case::new("", "", plain::distance(b, different, same), &start) };
        case.conforms_as(false, |budget| {
            let solver =
                BoardSolver::new(&game, &Graph::grid(a, b), &[vec![0], vec![]], budget).unwrap();
            let start = AnyPosition::new(solver.rules().start.clone());
            (<dyn AnyGame>::new(solver), start)
        });
    });
}

#[test]
fn misere_sums_of_subtraction_games_are_tame() {
    let winning = |words: &str, budget| {
        let (mut game, at) = terms(&words.replace(' ', "\t"), budget).game(budget).unwrap();
        let solution = game.solve(&at, Left, Question::default()).unwrap();
        (
            Vec::from_iter(solution.moves.iter().map(|mv| game.move_name(&at, mv))),
            solution.outcome,
            solution.basis,
        )
    };
    let huge = winning("match-picking:4 230 120 1000000000000000000000077 501", Budget::default());
    assert_eq!(
        (huge.0, huge.2),
        (
            ["2 in part 1", "2 in part 2", "2 in part 3", "4 in part 4"].map(String::from).into(),
            Basis::Formula
        )
    );
    for_all(200, vec((btree_set(1..8_u64, 1..4), 0..14_u64), 1..4), |parts| {
        let part = |(takes, size): &(BTreeSet<u64>, u64)| {
            format!(
                "{}/misere {size} + ",
                Vec::from_iter(takes.iter().map(u64::to_string)).join(",")
            )
        };
        let words = format!(
            "{}circular:1/misere {},1",
            String::from_iter(parts.iter().map(part)),
            parts[0].1 % 4
        );
        let [tame, searched] =
            [false, true].map(|it| winning(&words, Budget::default().with_search_only(it)));
        assert_eq!((tame.2, searched.2), (Basis::Formula, Basis::Search));
        assert_eq!(
            (BTreeSet::from_iter(tame.0), tame.1),
            (BTreeSet::from_iter(searched.0), searched.1),
            "{words}"
        );
    });
}

/// The words of a sum of games of these kinds, and the same sum for the plain solver.
fn sum_of(kinds: &[(usize, [u64; 2])], is_misere: bool) -> (String, Case) {
    let parts = Vec::from_iter(kinds.iter().map(|&(kind, sizes)| Case::of_kind(kind, sizes)));
    let words = Vec::from_iter(parts.iter().map(|part| part.words(is_misere))).join("\t+\t");
    let start =
        parts.iter().flat_map(|part| [&[part.start.len() as u64], &part.start[..]].concat());
    let (start, is_impartial) = (Vec::from_iter(start), parts.iter().all(|part| part.is_impartial));
    let rules = plain::sum(parts.into_iter().map(|part| part.rules).collect());
    (words, Case { is_impartial, ..Case::new("", "", rules, &start) })
}

fn sums_conform(kinds: impl Strategy<Value = usize> + 'static, is_misere: bool) {
    for_all(150, vec((kinds, [0..3_u64, 0..3_u64]), 2..4), |kinds| {
        let (words, case) = sum_of(&kinds, is_misere);
        case.conforms_as(is_misere, |budget| terms(&words, budget).game(budget).unwrap());
    });
}

#[test]
fn sums_of_unlike_games_conform() {
    sums_conform(0..9_usize, false);
}

#[test]
fn misere_sums_of_unlike_games_conform() {
    sums_conform(0..9_usize, true);
}

#[test]
fn sums_of_misere_nim_conform() {
    sums_conform(select(&[0, 5, 7][..]), true);
}

#[test]
fn partisan_sums_conform_and_have_their_class() {
    sums_conform(prop_oneof![0..9_usize, 9..11_usize], false);
    for_all(100, (9..11_usize, 0..11_usize, [0..4_u64, 0..4_u64]), |(first, second, [a, b])| {
        let (words, case) = sum_of(&[(first, [a, b]), (second, [b, a])], false);
        let mut plain = Plain::new(case.rules, false);
        let [left, right] = [true, false].map(|is_left| plain.solve(&case.start, is_left).wins);
        let (mut sum, _) = terms(&words, Budget::default()).sum(Budget::default()).unwrap();
        let Ok(Verdict::Partisan(class, _)) = sum.verdict() else { panic!("it is partisan") };
        assert_eq!(
            class.to_string(),
            [["P", "R"], ["L", "N"]][usize::from(left)][usize::from(right)]
        );
    });
}
