//! Temperatures against cooling in small steps, and the notation against what it abbreviates.

use marbles_lab::ask::{BoardSolution, BoardSolver, Extras};
use marbles_lab::games::Player;
use marbles_lab::games::distance::{DistanceGame, Graph};
use marbles_lab::games::values::{Dyadic, Forms};
use marbles_lab::{Budget, RefusalKind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::property::for_all;

/// The steps of temperature, and of the stops, in one.
const FINE: i64 = 256;
const HOTTEST: usize = 20 * FINE as usize;

fn steps(number: Dyadic) -> i64 {
    assert!(number.denominator() <= FINE);
    number.numerator() * FINE / number.denominator()
}

/// The stops of a canonical form when it is cooled by each step, and the step at which it freezes. Each move
/// pays the tax, until the two stops have met.
fn cooled(text: &str) -> (Vec<[i64; 2]>, usize) {
    let Some(inside) = text.strip_prefix('{') else {
        let number = text.split('*').next().unwrap();
        let (above, below) = number.split_once('/').unwrap_or((number, "1"));
        let value = above.parse().unwrap_or(0) * FINE / below.parse::<i64>().unwrap();
        return (vec![[value; 2]; HOTTEST], 0);
    };
    let (mut options, mut side, mut depth, mut start) = ([vec![], vec![]], 0, 0, 0);
    for (at, character) in inside.char_indices() {
        if depth == 0 && ",|}".contains(character) {
            options[side].push(cooled(&inside[start..at]).0);
            (start, side) = (at + 1, side + usize::from(character == '|'));
        }
        depth += i32::from(character == '{') - i32::from(character == '}');
    }
    let taxed = |tax: usize| {
        let left = options[0].iter().map(|it| it[tax][1]).max().unwrap() - tax as i64;
        [left, options[1].iter().map(|it| it[tax][0]).min().unwrap() + tax as i64]
    };
    let frozen = (0..).find(|&tax| taxed(tax)[0] == taxed(tax)[1]).unwrap();
    ((0..HOTTEST).map(|tax| taxed(tax.min(frozen))).collect(), frozen)
}

/// Left's options are raised and Right's lowered, so that most are hot.
fn games() -> impl Strategy<Value = String> {
    let leaf = (-4..=4, prop_oneof![Just(""), Just("/2"), Just("*"), Just("^")])
        .prop_map(|(a, b)| format!("{a}{b}"));
    leaf.prop_recursive(3, 16, 3, |game| {
        ([vec(game.clone(), 1..3), vec(game, 1..3)], 0..3).prop_map(|([left, right], heat)| {
            format!("{{{}+{heat}|{}-{heat}}}", left.join(","), right.join(","))
        })
    })
}

#[test]
fn a_thermograph_is_that_of_cooling_in_small_steps() {
    let bent = std::cell::Cell::new(0);
    for_all(900, games(), |text| {
        let mut forms = Forms::new(Budget::default());
        let game = forms.parse(&text).unwrap();
        let (heat, form) = (forms.thermograph(game).unwrap(), forms.text(game).unwrap());
        let (stops, frozen) = cooled(&form);
        let temperature =
            if form.contains(['{', '*']) { frozen as i64 } else { -FINE / heat.mean.denominator() };
        assert_eq!(
            (steps(heat.mean), steps(heat.temperature)),
            (stops[frozen][0], temperature),
            "{form}"
        );
        assert_eq!(heat.stops.map(steps), stops[0]);
        for (side, wall) in heat.walls.iter().enumerate() {
            let corners =
                Vec::from_iter(wall.iter().map(|&(tax, stop)| (steps(tax) as usize, steps(stop))));
            let turns = |&tax: &usize| {
                [0, frozen].contains(&tax)
                    || stops[tax - 1][side] + stops[tax + 1][side] != 2 * stops[tax][side]
            };
            assert_eq!(
                corners,
                Vec::from_iter((0..=frozen).filter(turns).map(|it| (it, stops[it][side]))),
                "{form}"
            );
            bent.set(bent.get() + u32::from(corners.len() > 2));
        }
    });
    assert!(bent.get() > 20);
}

#[test]
fn known_temperatures() {
    for (text, known) in [
        ("{3||2*|1*}", ["9/4", "3/4", "3", "2"]),
        ("25/16", ["25/16", "-1/16", "25/16", "25/16"]),
        ("*8", ["0", "0", "0", "0"]),
        ("-7", ["-7", "-1", "-7", "-7"]),
        ("+-2097151", ["0", "2097151", "2097151", "-2097151"]),
    ] {
        let mut forms = Forms::new(Budget::default());
        let heat = forms.parse(text).and_then(|game| forms.thermograph(game)).unwrap();
        assert_eq!(
            [heat.mean, heat.temperature, heat.stops[0], heat.stops[1]].map(|it| it.to_string()),
            known
        );
    }
}

#[test]
fn a_board_has_the_thermograph_of_its_form() {
    for vertices in 1..10 {
        let (budget, graph) = (Budget::default(), Graph::path(vertices));
        let mut solver =
            BoardSolver::new(&DistanceGame::snort(), &graph, &Default::default(), budget).unwrap();
        let extras = Extras { value: true, temperature: true, remoteness: false };
        let solution = BoardSolution::of(&mut solver, extras).unwrap();
        let (stops, frozen) = cooled(&solution.value.unwrap().unwrap());
        let heat = solution.thermograph.unwrap().unwrap();
        assert_eq!(
            (heat.stops.map(steps), steps(heat.temperature).max(0)),
            (stops[0], frozen as i64)
        );
    }
}

#[test]
fn the_usual_notation_is_read() {
    let mut forms = Forms::new(Budget::default());
    for (short, long) in [
        ("^", "{0|*}"),
        ("v", "{*|0}"),
        ("^*", "{0,*|0}"),
        ("^^", "{0|{0,*|0}}"),
        ("⇓∗", "{{*|0}|0}"),
        ("v9", "0 - ^^^^^^^^^"),
        ("6^*", "{6,6*|6}"),
        ("-1^", "{-1|-1*}"),
        ("-^", "v"),
        ("73/16v9*8", "73/16 + v9 + *8"),
        ("{3||2*|1*}", "{3|{2*|1*}}"),
        ("4|3||2,5|||1", "{{{4|3}|2,5}|1}"),
        ("{0||0|}", "1/2"),
        ("+-1", "{1|-1}"),
        ("2+-1", "{3|1}"),
        ("2 + -1", "1"),
        ("+-(1, {3|0})", "{1,{3|0}|-1,{0|-3}}"),
        ("{+-1*|-2}", "{{1*|-1*}|-2}"),
        ("±{2|1}", "{{2|1}|{-1|-2}}"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("1Miny({2|1})", "1 + {{{2|1}|0}|0}"),
        (" { 1 , * | - 1 / 2 } ", "{1|-1/2}"),
        ("+3 - (1 - *2)", "2*2"),
    ] {
        assert_eq!(forms.parse(short).unwrap(), forms.parse(long).unwrap(), "{short}");
    }
    for text in ["^95*", "v95", "*100"] {
        let mut forms = Forms::new(Budget::default());
        let game = forms.parse(text).unwrap();
        assert_eq!(forms.parse(&forms.text(game).unwrap()), Ok(game));
    }
    let (deep, long) = ("{".repeat(100_000), "1+".repeat(2 << 20));
    let bad = [
        "", "{1|2|3}", "{1}", "1 2", "1,2", "0.5", "1/3", "1/0", "^v", "*101", "^100", "{1,|}",
        "(1", "Tiny", "+-()", "é",
    ];
    for text in bad.into_iter().chain([
        &*deep,
        &long,
        &"-".repeat(999),
        &"+-".repeat(999),
        &"Tiny".repeat(999),
    ]) {
        assert_ne!(forms.parse(text).unwrap_err().kind(), RefusalKind::Unknown, "{text:.20}");
    }
}

#[test]
fn a_value_is_made_of_its_options_and_has_multiples() {
    for_all(300, (games(), -4..=4_i64), |(text, times)| {
        let mut forms = Forms::new(Budget::default());
        let game = forms.parse(&text).unwrap();
        let [left, right] =
            [Player::Left, Player::Right].map(|it| forms.options_for(game, it).unwrap());
        assert_eq!(forms.form(&left, &right), Ok(game));
        let term = format!("{} ({text})", if times < 0 { " -" } else { " +" });
        let sum = forms.parse(&format!("0{}", term.repeat(times.unsigned_abs() as usize)));
        assert_eq!(forms.multiple(game, times), sum);
    });
}
