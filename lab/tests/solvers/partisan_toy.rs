//! A partisan family with no method of its own. Of three stacks, Left may take a token from the first and
//! Right one from the second. The third is a Nim heap.

use marbles_lab::ask::{AnyGame, Family, Meter, PlayedOn, Sum, Verdict, WrittenPosition};
use marbles_lab::games::{Player, Ruleset, Search, Splits};
use marbles_lab::{Budget, Refusal};

struct Purses;

impl Ruleset for Purses {
    type Position = Vec<u64>;
    type Move = Vec<u64>;

    fn moves(&self, stacks: &Vec<u64>, player: Player) -> impl Iterator<Item = Vec<u64>> {
        let purse = usize::from(player == Player::Right);
        let spent = stacks[purse].checked_sub(1).map(|left| (purse, left));
        spent.into_iter().chain((0..stacks[2]).map(|left| (2, left))).map(|(place, left)| {
            let mut next = stacks.clone();
            next[place] = left;
            next
        })
    }

    fn after(&self, _: &Vec<u64>, _: Player, next: &Vec<u64>) -> Vec<u64> {
        next.clone()
    }
}

impl Family for Purses {
    const PLAYED_ON: PlayedOn = PlayedOn::Stacks;

    fn name(&self) -> String {
        "purses".into()
    }

    fn moves_in_words(&self) -> String {
        "Spend a token of your own, or lower the heap.".into()
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<Vec<u64>, Refusal> {
        Ok(given.stacks()?.iter().map(|it| it.to_u64().unwrap()).collect())
    }

    fn summary(&self, stacks: &Vec<u64>) -> String {
        format!("{stacks:?}")
    }
}

fn value(parts: &[[u64; 3]], budget: Budget) -> Result<String, Refusal> {
    value_by(<dyn AnyGame>::new(Search::new(Purses, budget)), parts, budget)
}

fn value_by(game: Box<dyn AnyGame>, parts: &[[u64; 3]], budget: Budget) -> Result<String, Refusal> {
    let parts = Vec::from_iter(
        parts.iter().map(|it| (0, WrittenPosition::Stacks(it.map(Into::into).to_vec()))),
    );
    let Verdict::Partisan(_, value) = Sum::new(vec![game], &parts, budget)?.verdict()? else {
        panic!("it is partisan")
    };
    Ok(value)
}

#[test]
fn its_sums_have_their_values_by_search() {
    assert_eq!(value(&[[3, 1, 2]], Budget::default()).unwrap(), "2*2");
    assert_eq!(value(&[[3, 1, 2], [0, 5, 1]], Budget::default()).unwrap(), "-3*3");
    let splits = <dyn AnyGame>::new(Splits::new(Purses, Budget::default()));
    assert_eq!(value_by(splits, &[[3, 1, 2]], Budget::default()).unwrap(), "2*2");
}

#[test]
fn the_parts_share_one_budget() {
    let within = |steps, count| value(&vec![[3, 1, 2]; count], Budget::default().with_steps(steps));
    let enough = (10..30).map(|power| 1 << power).find(|&steps| within(steps, 1).is_ok()).unwrap();
    assert!(matches!(within(enough, 3), Err(Refusal::Unknown(_))));
}
