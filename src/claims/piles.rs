//! The lost piles of a one-pile game, and a recurrence that they seem to meet.

use alloc::vec::Vec;

use num_bigint::{BigInt, BigUint};

use crate::count::recurrence;
use crate::engine::{Given, Player, Sequence};
use crate::support::{Budget, Limit, Meter, Refusal};

/// With no last pile, the search ends after so many steps, lost piles or piles.
const ENOUGH: (u64, usize, u64) = (500_000_000, 200, 10_000_000);
/// A recurrence is fitted to at most so many of the last lost piles.
const MAX_FITTED: usize = 1000;
/// How many piles must confirm a recurrence, beyond those that determine it.
const CONFIRMED: usize = 4;

/// The fresh piles that are lost, as far as they were searched.
///
/// ```
/// use marbles::claims::LostPiles;
///
/// let fibonacci_nim = "1-/if:t <= 2 * last or last == 0 and t < n";
/// let found = LostPiles::of(fibonacci_nim, Some(1000), Default::default())?;
/// assert_eq!(found.lost[..7], [0, 1, 2, 3, 5, 8, 13]);
/// assert_eq!(found.recurrence, Some(vec![1, 1]));
/// # Ok::<(), marbles::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostPiles {
    /// In ascending order.
    pub lost: Vec<u64>,
    /// The last pile that was searched.
    pub last: u64,
    /// c1, c2, ... such that each of the later piles is c1 times the one before it, plus c2 times the one
    /// before that, and so on. It is never proven.
    pub recurrence: Option<Vec<i64>>,
}

impl LostPiles {
    /// Searches a one-pile game up to the pile `last`, or else for about a second.
    ///
    /// # Errors
    /// For any other game, or if the search of the piles up to `last` would pass the budget.
    pub fn of(game: &str, last: Option<u64>, budget: Budget) -> Result<Self, Refusal> {
        let (steps, most, piles) =
            if let Some(last) = last { (u64::MAX, usize::MAX, last) } else { ENOUGH };
        let mut game = crate::families::game(game, budget.with_steps(budget.steps.min(steps)))?;
        game.about().require_piles()?;
        game.meter().open();
        let mut found = Self { lost: Vec::new(), last: 0, recurrence: None };
        for pile in 0..=piles {
            let mut solve = || {
                game.meter().spend(40)?;
                let at = game.position(&Given::fresh(pile))?;
                let is_lost = game.term(&at, Player::Left, Sequence::Outcome)? == 0;
                game.meter().claim(if is_lost { 64 } else { 0 })?;
                Ok::<_, Refusal>(is_lost)
            };
            match solve() {
                Err(refusal) if refusal.is_spent() && last.is_none() && pile > 0 => break,
                is_lost => found.lost.extend(is_lost?.then_some(pile)),
            }
            found.last = pile;
            if found.lost.len() == most {
                break;
            }
        }
        found.recurrence = found.fit(&mut Meter::new(budget))?;
        Ok(found)
    }

    /// The first piles are often exceptions, so up to half are left out.
    fn fit(&self, meter: &mut Meter) -> Result<Option<Vec<i64>>, Limit> {
        let piles = &self.lost[self.lost.len().saturating_sub(MAX_FITTED)..];
        let (terms, prime) =
            (Vec::from_iter(piles.iter().map(|&it| BigInt::from(it))), (1_u64 << 61) - 1);
        for start in (0..=terms.len() / 2).step_by(1 + terms.len() / 16) {
            let terms = &terms[start..];
            let mut factors = recurrence(terms, &BigUint::from(prime), meter)?.split_off(1);
            let order = factors.len();
            factors.truncate(
                factors.iter().rposition(|it| *it != BigInt::ZERO).map_or(0, |it| it + 1),
            );
            let after = |terms: &[BigInt]| {
                -factors.iter().zip(terms.iter().rev()).map(|(a, b)| a * b).sum::<BigInt>()
            };
            // It must hold over the whole numbers too, and must not promise a lost pile that was won.
            if terms.len() >= 2 * order + CONFIRMED
                && (order..terms.len()).all(|at| after(&terms[..at]) == terms[at])
                && after(terms) > self.last.into()
            {
                return Ok(factors.iter().map(|it| i64::try_from(-it).ok()).collect());
            }
        }
        Ok(None)
    }
}
