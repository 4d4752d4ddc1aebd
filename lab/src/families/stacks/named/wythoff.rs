//! Wythoff's game: take any amount from one of two stacks, or the same amount from both.
//!
//! The lost pairs are (⌊kφ⌋, ⌊kφ⌋ + k), where φ is the golden ratio. Each height is in exactly one, and each
//! difference k too. Under misère (0, 1) and (2, 2) take the place of the first two.

use marbles::Outcome;
use num_bigint::BigUint;

use crate::automata::{Dfa, Letter, Numeration, compile};
use crate::engine::Basis;
use crate::families::stacks::move_list::MoveList;
use crate::families::stacks::{StackRules, Statement, parse_claim};
use crate::support::{Meter, Natural, Refusal};

pub(super) const MOVES: &str = "a-=x; b-=x; a-=x, b-=x";

/// ⌊kφ⌋, exactly.
fn golden(k: &BigUint) -> BigUint {
    (k + (k * k * 5_u8).sqrt()) >> 1
}

/// The height that makes a lost pair with this one.
fn partner(height: &BigUint, is_misere: bool) -> BigUint {
    if let (Ok(small @ ..=2), true) = (usize::try_from(height), is_misere) {
        return BigUint::from([1_u8, 0, 2][small]);
    }
    // So many pairs after the first have their lower stack at most this high.
    let k = golden(&(height + 1_u8)) - height - 1_u8;
    if golden(&k) == *height { height + k } else { k }
}

/// The lower stack of the lost pair with this difference.
fn lower(difference: &BigUint, is_misere: bool) -> BigUint {
    match (usize::try_from(difference), is_misere) {
        (Ok(small @ ..=1), true) => BigUint::from([2_u8, 0][small]),
        _ => golden(difference),
    }
}

pub(super) fn outcome(stacks: &[u64], is_misere: bool) -> Outcome {
    Outcome::win_if(partner(&stacks[0].into(), is_misere) != stacks[1].into())
}

pub(super) fn winning_moves(
    rules: &StackRules,
    stacks: &[Natural],
    meter: &mut Meter,
) -> Result<Vec<Vec<Natural>>, Refusal> {
    let is_misere = rules.is_misere();
    let a = &stacks[0].0;
    let b = &stacks[1].0;
    // A square root takes about the square of the number of words.
    meter.spend((a.bits().max(b.bits()) / 16).pow(2))?;
    let least = a.min(b);
    let lower = lower(&(a.max(b) - least), is_misere);
    let lost = [
        [a - least + &lower, b - least + &lower],
        [partner(b, is_misere), b.clone()],
        [a.clone(), partner(a, is_misere)],
    ];
    let lost = lost.into_iter().map(|pair| pair.map(Natural).to_vec());
    Ok(MoveList::sorted(lost.filter(|next| rules.is_move(stacks, next)).collect()))
}

/// A claim about normal play, as one about either kind.
fn under(is_misere: bool, claim: &str) -> String {
    if is_misere {
        format!("a + b == 1 or a == b == 2 or max(a, b) > 2 and ({claim})")
    } else {
        claim.into()
    }
}

pub(super) fn statement(is_misere: bool) -> Statement {
    let exceptions =
        "\nBut with no stack above 2, the lost positions are (0, 1), (1, 0) and (2, 2).";
    let text =
        "Lost exactly when the lower stack is the difference times the golden ratio, rounded down.";
    // A number m is at most kφ exactly if m² ≤ k(m + k).
    let claim = "min(a, b) * min(a, b) <= abs(a - b) * max(a, b) \
        and abs(a - b) * (max(a, b) + 1) < (min(a, b) + 1) * (min(a, b) + 1)";
    Statement {
        text: [text, if is_misere { exceptions } else { "" }].concat(),
        basis: Basis::Formula,
        source: if is_misere {
            "Wythoff, 1907, with exceptions that 'prove' has proven"
        } else {
            "Wythoff, 1907"
        },
        claim: Some(under(is_misere, claim)),
    }
}

/// The same claim in Zeckendorf's system.
///
/// Let d have the digits of c, one place up. Each digit then adds its weight times φ, less a power of −1/φ,
/// and those powers come to less than 1/φ and more than −1/φ². So ⌊(c + 1)φ⌋ is d + 1.
pub(super) fn automaton(is_misere: bool, meter: &mut Meter) -> Result<Dfa, Refusal> {
    let system = Numeration::Zeckendorf;
    // The state is the digit that c must have next.
    let step = |&due: &Option<Letter>, letter: Letter, _: &mut Meter| {
        Ok(due.filter(|&due| due == letter & 1 && due & letter >> 1 == 0).map(|_| letter >> 1))
    };
    let shifted = Dfa::explore(vec![2, 3], Some(0), meter, step, |&due| due == Some(0))?;
    let pair = |low: &str, high: &str| format!("{low} == d + 1 and {high} == {low} + c + 1");
    let claim =
        under(is_misere, &format!("a + b == 0 or {} or {}", pair("a", "b"), pair("b", "a")));
    let all = compile(&parse_claim(4, &claim)?.expr, system, meter)?.and(&shifted, meter)?;
    Ok(all.exists(|track| track >= 2, meter)?)
}
