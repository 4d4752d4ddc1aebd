//! Two perfect players, on a table that `build.rs` solved. Nothing of `marbles` is linked.

mod table {
    include!(concat!(env!("OUT_DIR"), "/table.rs"));
}

const START: u64 = 20;
const FIRST_WINS: Option<bool> = table::wins(START);

fn main() {
    let mut at = table::Position::fresh(START);
    let player = |at: table::Position| if at.is_first { 1 } else { 2 };
    loop {
        let mut takes = at.winning_takes().into_iter().flatten();
        let Some(take) = takes.next().or_else(|| at.legal_takes()?.next()) else { break };
        println!("player {} takes {take} from {}", player(at), at.pile);
        at = at.after(take);
    }
    assert_eq!(FIRST_WINS, Some(!at.is_first));
    println!("player {} is stuck, and loses", player(at));
}
