//! The one value that describes a game on stacks.

use std::fmt;
use std::sync::Arc;

use super::boxes::check_count;
use super::moves::Move;
use super::named::Name;
use super::{LETTERS, Symmetry};
use crate::expression::Expression;
use crate::support::words::joined;
use crate::support::{Refusal, invalid};

/// The most ways in which the symmetry may lay a stated game's moves on the stacks.
const MAX_PLACEMENTS: u64 = 1_000_000;

/// The rules of a game on stacks, written `MOVE[; MOVE]...[/circle | /any-order][/misere][/where:CONDITION]`,
/// or by a name such as `wythoff` or `circular:2`.
///
/// ```
/// use marbles_lab::Budget;
/// use marbles_lab::games::{StackGame, StackRules};
///
/// let staircase: StackRules = "a-=x; b-=x, a+=x; c-=x, b+=x".parse()?;
/// let answer = staircase.solve(&[1, 5, 3], Budget::default())?;
/// assert_eq!(answer.winning_move, Some(vec![1, 7, 1]));
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone)]
pub struct StackRules {
    /// A name brings formulas with it.
    pub(super) name: Option<Name>,
    /// Circular and Slow Nim may have very large moves, and so make them only when they are asked for.
    pub(super) stated: Arc<[Arc<Move>]>,
    pub(crate) symmetry: Symmetry,
    /// What every position must meet.
    pub(crate) domain: Option<Arc<Expression>>,
    pub(super) is_misere: bool,
}

impl StackRules {
    /// These rules under misère play, in which a player with no move wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { is_misere: true, ..self }
    }

    /// Whether a player with no move wins.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// The moves, without any that must lower more than `filled` stacks.
    pub(crate) fn moves(&self, filled: usize) -> Box<dyn Iterator<Item = Arc<Move>>> {
        match &self.name {
            Some(Name::Circular(game)) => Box::new([Move::window(game.window).into()].into_iter()),
            Some(Name::Slow(game)) => {
                let runs = game.sizes.up_to(filled as u64).runs().to_vec();
                let sizes = runs.into_iter().flat_map(|(first, last)| first..=last);
                Box::new(sizes.map(|size| Move::one_each(size as usize).into()))
            }
            _ => {
                let stated = self.stated.clone();
                Box::new((0..stated.len()).map(move |at| stated[at].clone()))
            }
        }
    }

    /// The fewest stacks that it can be played on.
    pub fn least_stacks(&self) -> usize {
        match &self.name {
            Some(Name::Circular(game)) => game.window,
            Some(Name::Slow(game)) => game.sizes.largest().try_into().unwrap_or(usize::MAX),
            _ => self
                .stated
                .iter()
                .filter_map(|it| it.letters.last())
                .max()
                .map_or(1, |last| last + 1),
        }
    }

    /// Whether the moves reach the stacks past those that they name.
    pub fn has_symmetry(&self) -> bool {
        self.symmetry != Symmetry::None
    }

    /// Refuses a number of stacks that it cannot be played on.
    pub(crate) fn check_count(&self, count: usize) -> Result<(), Refusal> {
        check_count(count)?;
        if let Some(name) = &self.name {
            return name.check_count(count);
        }
        let least = self.least_stacks();
        if count < least {
            let last = LETTERS[least - 1];
            invalid!(
                OutOfRange,
                "the game names the stack {last}, so it needs {least} stacks, not {count}"
            );
        }
        let placements = self.stated.iter().map(|it| self.symmetry.count_placements(it, count));
        if placements.fold(0, u64::saturating_add) > MAX_PLACEMENTS {
            invalid!(
                OutOfRange,
                "the moves can be laid on {count} stacks in over 10^6 ways, which is the limit"
            );
        }
        Ok(())
    }

    /// Whether some stacks meet `/where:`.
    #[inline]
    pub(crate) fn allows(&self, stacks: &[u64]) -> Result<bool, Refusal> {
        let Some(domain) = &self.domain else { return Ok(true) };
        let mut heights = [0_i128; LETTERS.len()];
        heights.iter_mut().zip(stacks).for_each(|(height, &stack)| *height = stack.into());
        match domain.expr.value(&heights) {
            Ok(value) => Ok(value != 0),
            Err(fault) => {
                invalid!(OutOfRange, "/where: has {fault} at the stacks {}", joined(stacks, " "))
            }
        }
    }

    /// Whether the form of the moves shows that each lowers the total, so that play ends.
    pub(crate) fn plainly_ends(&self) -> bool {
        self.stated.iter().all(|it| it.only_takes())
    }

    /// The moves, for people.
    pub fn in_words(&self) -> String {
        if let Some(name) = &self.name {
            return name.in_words();
        }
        let symmetry = match self.symmetry {
            Symmetry::None => "",
            Symmetry::Circle => ", anywhere on the circle and in either direction",
            Symmetry::AnyOrder => ", on any of the stacks",
        };
        let domain = self.domain.iter().map(|it| format!(" Every position meets {it}."));
        let lead = if self.stated.len() == 1 { "The move is" } else { "The moves are" };
        format!("{lead} {}{symmetry}.{}", joined(&*self.stated, "; "), String::from_iter(domain))
    }
}

/// The text that reads back as these rules.
impl fmt::Display for StackRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => name.fmt(f)?,
            None => write!(f, "{}{}", joined(&*self.stated, "; "), self.symmetry.setting())?,
        }
        f.write_str(if self.is_misere { "/misere" } else { "" })?;
        self.domain.iter().try_for_each(|domain| write!(f, "/where:{domain}"))
    }
}

impl fmt::Debug for StackRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StackRules({self})")
    }
}
