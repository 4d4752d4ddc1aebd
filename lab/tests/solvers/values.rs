//! Canonical forms, against plain game trees and the laws that they must obey.

use std::cmp::Ordering::{Equal, Greater, Less};

use marbles_lab::games::values::{Class, Forms, Value};
use marbles_lab::{Budget, RefusalKind};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::property::for_all;
use crate::trees::Trees;

#[derive(Clone, Debug)]
struct Game([Vec<Game>; 2]);

fn games() -> impl Strategy<Value = Game> {
    Just(Game([vec![], vec![]]))
        .prop_recursive(4, 24, 3, |game| [vec(game.clone(), 0..3), vec(game, 0..3)].prop_map(Game))
}

impl Game {
    fn value(&self, forms: &mut Forms) -> Value {
        let [left, right] =
            self.0.each_ref().map(|side| Vec::from_iter(side.iter().map(|game| game.value(forms))));
        forms.form(&left, &right).unwrap()
    }

    fn tree(&self, trees: &mut Trees) -> usize {
        let options =
            self.0.each_ref().map(|side| side.iter().map(|game| game.tree(trees)).collect());
        trees.game(options)
    }
}

/// Whether `side` wins the sum by starting, by playing it out.
fn wins(games: [&Game; 2], side: usize) -> bool {
    games[0].0[side].iter().any(|option| !wins([option, games[1]], 1 - side))
        || games[1].0[side].iter().any(|option| !wins([games[0], option], 1 - side))
}

#[test]
fn a_sum_is_written_as_the_canonical_form_of_the_plain_sum() {
    for_all(1500, [games(), games()], |pair| {
        let (mut forms, mut trees) = (Forms::new(Budget::default()), Trees::default());
        let [g, h] = pair.each_ref().map(|game| game.value(&mut forms));
        let [plain_g, plain_h] = pair.each_ref().map(|game| game.tree(&mut trees));
        for (value, plain) in
            [(g, plain_g), (forms.sum(g, h).unwrap(), trees.sum(plain_g, plain_h))]
        {
            let text = forms.text(value).unwrap();
            let written = trees.parse(&text);
            assert!(trees.are_equal(written, plain) && trees.is_canonical(written), "{text}");
        }
        let order = match (trees.is_at_most(plain_g, plain_h), trees.is_at_most(plain_h, plain_g)) {
            (true, true) => Some(Equal),
            (true, false) => Some(Less),
            (false, true) => Some(Greater),
            (false, false) => None,
        };
        assert_eq!((forms.compare(g, h).unwrap(), g == h), (order, order == Some(Equal)));
    });
}

#[test]
fn values_form_a_group_and_tell_who_wins() {
    for_all(1500, [games(), games(), games()], |games| {
        let mut forms = Forms::new(Budget::default());
        let [g, h, k] = games.each_ref().map(|game| game.value(&mut forms));
        let negative = forms.negative(g).unwrap();
        let mut sum = |a, b| forms.sum(a, b).unwrap();
        assert_eq!(sum(g, negative), Value::ZERO);
        let (gh, hk) = (sum(g, h), sum(h, k));
        assert_eq!(sum(gh, k), sum(g, hk));
        assert_eq!(sum(gh, negative), h);
        let class = match [0, 1].map(|side| wins([&games[0], &games[1]], side)) {
            [true, true] => Class::Next,
            [false, false] => Class::Previous,
            [true, false] => Class::Left,
            [false, true] => Class::Right,
        };
        assert_eq!(forms.class(gh), Ok(class));
    });
}

#[test]
fn numbers_and_nimbers_are_written_as_such() {
    let mut forms = Forms::new(Budget::default());
    let mut form = |left: &[Value], right: &[Value]| forms.form(left, right).unwrap();
    let zero = Value::ZERO;
    let (one, minus_one, star) = (form(&[zero], &[]), form(&[], &[zero]), form(&[zero], &[zero]));
    let half = form(&[zero], &[one]);
    let three_quarters = form(&[half], &[one]);
    let two = form(&[one], &[]);
    let switch = form(&[two], &[zero]);
    let values = [
        form(&[star], &[star]),
        minus_one,
        form(&[three_quarters], &[one]),
        star,
        form(&[zero, star], &[star, zero]),
        form(&[half], &[half]),
        form(&[one], &[minus_one]),
        form(&[switch, one], &[minus_one]),
    ];
    let texts = values.map(|value| forms.text(value).unwrap());
    assert_eq!(texts, ["0", "-1", "7/8", "*", "*2", "1/2*", "{1|-1}", "{1,{2|0}|-1}"]);
}

#[test]
fn a_form_past_the_limits_is_unknown() {
    let mut forms = Forms::new(Budget::default());
    let one = forms.form(&[Value::ZERO], &[]).unwrap();
    let star = forms.form(&[Value::ZERO], &[Value::ZERO]).unwrap();
    // Halving, and adding an up, go on without end.
    for start in [one, star] {
        let refusal =
            (0..200).try_fold(start, |game, _| forms.form(&[Value::ZERO], &[game])).unwrap_err();
        assert_eq!(refusal.kind(), RefusalKind::Unknown);
    }
    let doubled = (0..64).try_fold(one, |game, _| forms.sum(game, game));
    for refusal in [doubled, forms.multiple(one, 1 << 21), forms.parse("2097151 + 1")] {
        let refusal = refusal.unwrap_err();
        assert_eq!(refusal.kind(), RefusalKind::Unknown);
        assert!(refusal.to_string().contains("numbers below 2^21"), "{refusal}");
    }
}

#[test]
fn switches_and_uptimals_are_read_as_cgsuite_writes_them() {
    let mut forms = Forms::new(Budget::default());
    for (text, plain) in [
        ("+-{1,{3|0}}", "{1,{3|0}|-1,{0|-3}}"),
        ("2+-{1}", "{3|1}"),
        ("+-{3|1}", "{{3|1}|{-1|-3}}"),
        ("^<1>", "^"),
        ("^<2>", "{0|v*}"),
        ("v<2>", "{^*|0}"),
        ("^[1]", "^"),
        ("^[2]", "{^|*}"),
        ("v[4]", "v + v<2> + v<3> + v<4>"),
        ("-1^[2]*", "-1 + {^|*} + *"),
        ("^<95>", "^[95] - ^[94]"),
        ("^95*", "^94 + ^*"),
        ("^3*9", "*9 + ^ + ^ + ^"),
        ("{100,100*|100}", "100^*"),
        ("{1, 500|0}", "{500|0}"),
    ] {
        assert_eq!(forms.parse(text), Ok(forms.parse(plain).unwrap()), "{text}");
    }
    for (text, words) in [
        ("^<0>", "from 1 to 95"),
        ("^[96]", "from 1 to 95"),
        ("^[2", "']'"),
        ("^^<2>", "'<'"),
        ("{1,2}", "'|'"),
        ("2 * 3", "'3'"),
        ("{1,500|0}", "thousands"),
        ("{0|-1,000}", "thousands"),
        ("+-(100,100)", "thousands"),
    ] {
        let refusal = forms.parse(text).unwrap_err();
        assert!(refusal.to_string().contains(words), "{text}: {refusal}");
    }
}
