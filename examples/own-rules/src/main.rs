//! Two perfect players, on a table that `build.rs` solved. Nothing of `marbles` is linked.

mod table {
    include!(concat!(env!("OUT_DIR"), "/table.rs"));
}

const START: u64 = 20;
const FIRST_WINS: bool = table::wins(START);

fn main() {
    let (mut pile, mut last, mut turns) = (START, 0, 0);
    loop {
        let winning = table::takes(table::winning_replies(pile, last));
        let legal = table::takes(table::legal_moves(pile, last));
        let Some(take) = winning.chain(legal).next() else { break };
        println!("player {} takes {take} from {pile}", turns % 2 + 1);
        (pile, last, turns) = (pile - u64::from(take), take, turns + 1);
    }
    assert_eq!(turns % 2 == 1, FIRST_WINS);
    println!("player {} is stuck, and loses", turns % 2 + 1);
}
