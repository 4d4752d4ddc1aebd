//! Named sets and conditions, remoteness, and the values of a game of one's own.

use marbles::emit::{Language, source_up_to};
use marbles::games::values::Forms;
use marbles::games::{Basis, Circular, Player, Ruleset, Search, StackGame};
use marbles::solve::{Pile, Sequence, Solver};
use marbles::{Budget, Outcome, Refusal, Rules};

fn solver(rules: &str) -> Solver {
    Solver::new(rules.parse().unwrap(), Budget::default())
}

#[test]
fn named_sets_and_conditions() {
    for text in ["1,primes", "2-/misere", "powers_of_3/no-repeat", "1-/if:2 * t <= n"] {
        assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
    }
    assert_eq!(solver("squares").grundy(&Pile::fresh(2026)), Ok(15));
    assert_eq!(solver("1-/if:2*t <= n").winning_takes(&Pile::fresh(100)), Ok(vec![37]));
    assert_eq!(solver("1-/if:t >= last").grundy(&"10@4".parse().unwrap()), Ok(2));
    let divisors: Rules = "1-/if:n % t == 0".parse().unwrap();
    assert!(Pile::fresh(6).legal_takes(&divisors).eq([1, 2, 3, 6]));
    let source: Result<String, Refusal> =
        source_up_to(&divisors, 99_u64, Language::C, "game", Budget::default());
    assert!(source.unwrap().contains("game_wins_at("));
}

#[test]
fn remoteness() {
    assert_eq!(solver("marbles:4").remoteness(&Pile::fresh(9)), Ok(3_u64));
    assert_eq!(Sequence::Remoteness.to_string(), "remoteness");
    let mut search = Search::new(Circular { window: 2 }, Budget::default());
    assert_eq!(search.remoteness(&vec![3, 5, 4, 2], Player::Left), Ok(11_u64));
}

#[test]
fn search_alone() {
    let budget = Budget::default().with_search_only(true);
    assert!(budget.is_search_only && !Budget::default().is_search_only);
    assert_eq!(Circular { window: 1 }.solve(&[1, 2], budget).unwrap().basis, Basis::Search);
}

/// Only Left may take, and only 1.
struct Checked;

impl Ruleset for Checked {
    type Position = u8;
    type Move = ();

    fn moves(&self, &pile: &u8, player: Player) -> impl Iterator<Item = ()> {
        (pile > 0 && player == Player::Left).then_some(()).into_iter()
    }

    fn after(&self, pile: &u8, _: Player, (): &()) -> u8 {
        pile - 1
    }

    fn check(&self, &pile: &u8, _: Player) -> Result<u64, Refusal> {
        if pile < 9 { Ok(1) } else { Err(Refusal::Invalid("too large".into())) }
    }
}

#[test]
fn the_check_and_the_value_of_a_game() {
    let mut search = Search::new(Checked, Budget::default());
    assert_eq!(search.outcome(&3, Player::Right), Ok(Outcome::Loss));
    assert_eq!(search.outcome(&9, Player::Left), Err(Refusal::Invalid("too large".into())));
    let mut forms = Forms::new(Budget::default());
    assert_eq!(forms.of(&Checked, &3), forms.parse("{2|}"));
    let switch = forms.parse("{1,0|-1/2*}").unwrap();
    assert_eq!(forms.text(switch).unwrap(), "{1|-1/2*}");
}
