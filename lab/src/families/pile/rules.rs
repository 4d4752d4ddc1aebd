//! The rules of a one-pile game.

use marbles::Game;

use super::condition::{self, Facts, Name};
use crate::expression::{Expression, Fault};
use crate::support::{Limit, Meter, Numbers, Refusal, Set, invalid};

/// The largest K of a plain range, which a formula solves.
const MAX_PLAIN_RANGE: u64 = 1_000_000_000_000_000;

/// The rules of a one-pile game, written `TAKES[/no-repeat][/misere][/if:CONDITION]` or like `marbles:4`.
///
/// A move takes one of the allowed amounts, at most what is left. The takes may be an open range or a
/// named set, and the condition is a Python expression, as in `1-/if:2 * t <= n`.
///
/// ```
/// use marbles_lab::Rules;
///
/// let rules: Rules = "4,1-3/no-repeat".parse()?;
/// assert_eq!(rules, Rules::new(1..=4)?.no_repeat()?);
/// assert_eq!(rules.to_string(), "marbles:4");
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    takes: Numbers,
    condition: Option<Expression>,
    no_repeat: bool,
    misere: bool,
}

impl Rules {
    /// The largest take for which a table of all takes is made.
    pub(crate) const MAX_TAKE: u64 = 1_000_000;

    /// The named game in which a turn takes 1 to `k`.
    ///
    /// # Errors
    /// If `k` is 0 or too large: above 10^6 under no-repeat, and otherwise above 10^15.
    pub fn named(game: Game, k: u64) -> Result<Self, Refusal> {
        let no_repeat = game.is_no_repeat();
        let misere = game.is_misere();
        // The largest number would make the range an open one.
        let takes = Set::from(1..=k.min(u64::MAX - 1)).into();
        Self { takes, condition: None, no_repeat, misere }.checked()
    }

    /// Normal play with these takes and no ban.
    ///
    /// # Errors
    /// If there is no take, or the takes are 1 to K with K above 10^15.
    pub fn new(takes: impl Into<Set>) -> Result<Self, Refusal> {
        Self::of(takes.into().into(), None)
    }

    pub(super) fn of(takes: Numbers, condition: Option<Expression>) -> Result<Self, Refusal> {
        Self { takes, condition, no_repeat: false, misere: false }.checked()
    }

    pub(super) fn with(self, condition: Option<Expression>) -> Self {
        Self { condition, ..self }
    }

    /// These rules with a ban on the amount that the opponent has just taken.
    ///
    /// # Errors
    /// If the takes are 1 to K with K above 10^6.
    pub fn no_repeat(self) -> Result<Self, Refusal> {
        Self { no_repeat: true, ..self }.checked()
    }

    /// These rules under misère play: a player with no legal take wins.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    pub(super) fn normal(self) -> Self {
        Self { misere: false, ..self }
    }

    fn checked(self) -> Result<Self, Refusal> {
        let limit = if self.no_repeat { Self::MAX_TAKE } else { MAX_PLAIN_RANGE };
        match self.takes.largest() {
            0 => invalid!(OutOfRange, "there is no take; at least one of 1 or more is needed"),
            take if take > limit && self.game().is_some() => invalid!(
                OutOfRange,
                "the take {take} is too large; the limit for 1-K is 10^15, or 10^6 under no-repeat"
            ),
            _ => Ok(self),
        }
    }

    /// The amounts that are listed as numbers and ranges. An open range ends at 2^64 − 1.
    ///
    /// Named sets and a condition do not show here. [`Pile::legal_takes`](super::Pile::legal_takes)
    /// follows them too.
    pub fn takes(&self) -> &Set {
        &self.takes.listed
    }

    /// Whether the amount that the opponent has just taken is banned.
    pub fn is_no_repeat(&self) -> bool {
        self.no_repeat
    }

    /// Whether a player with no legal take wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The named game that these rules are, if the takes are 1 to k.
    pub fn game(&self) -> Option<Game> {
        if !self.takes().is_initial_range()
            || self.has_condition()
            || self.takes.largest() == u64::MAX
        {
            return None;
        }
        let is_same =
            |game: &Game| (game.is_no_repeat(), game.is_misere()) == (self.no_repeat, self.misere);
        Game::ALL.iter().copied().find(is_same)
    }

    /// Whether positions have Grundy values: play is normal, and both players are in the same case.
    pub fn has_grundy_values(&self) -> bool {
        !self.misere && !self.reads(Name::Own) && !self.reads(Name::First)
    }

    /// Whether the condition reads the mover's own last take.
    pub fn reads_own(&self) -> bool {
        self.reads(Name::Own)
    }

    /// Whether the condition reads who began the game.
    pub fn reads_first(&self) -> bool {
        self.reads(Name::First)
    }

    pub(crate) fn numbers(&self) -> &Numbers {
        &self.takes
    }

    pub(crate) fn condition(&self) -> Option<&Expression> {
        self.condition.as_ref()
    }

    /// Whether the rules have `/if:`.
    pub fn has_condition(&self) -> bool {
        self.condition.is_some()
    }

    pub(crate) fn reads(&self, name: Name) -> bool {
        name == Name::Last && self.no_repeat
            || self.condition().is_some_and(|it| it.expr.reads(name as usize))
    }

    /// No legal take is above this. It is 2^64 − 1 if they have no bound.
    pub(crate) fn largest_take(&self) -> u64 {
        self.takes
            .largest()
            .min(self.condition().map_or(u64::MAX, |it| condition::largest_take(&it.expr)))
    }

    /// The steps for [`allows`](Self::allows).
    pub(crate) fn cost(&self) -> u64 {
        1 + self.condition().map_or(0, |condition| condition.expr.cost())
    }

    pub(super) fn may_fail(&self) -> bool {
        let [positive, any] = [[1, 1 << 20], [0, 1 << 20]];
        let ranges = [positive, positive, any, any, [0, 1]];
        self.condition().is_some_and(|it| it.expr.bounds(&ranges).is_none())
    }

    /// Whether the ban and the condition allow a take.
    #[inline(always)]
    pub(crate) fn allows(&self, facts @ &[_, take, last, ..]: &Facts) -> Result<bool, Refusal> {
        match &self.condition {
            _ if self.no_repeat && take == last => Ok(false),
            Some(it) => {
                it.expr.value(facts).map(|it| it != 0).or_else(|fault| self.fail(fault, facts))
            }
            None => Ok(true),
        }
    }

    #[cold]
    fn fail(&self, fault: Fault, facts @ [n, t, ..]: &Facts) -> Result<bool, Refusal> {
        let read = [Name::Last, Name::Own, Name::First].into_iter().filter(|&it| self.reads(it));
        let rest =
            Vec::from_iter(read.map(|it| format!(", {} = {}", it.word(), facts[it as usize])));
        invalid!(OutOfRange, "the condition has {fault} at n = {n}, t = {t}{}", rest.concat())
    }

    /// Fails for rules whose answers need not repeat.
    pub(super) fn require_period(&self) -> Result<(), Refusal> {
        let why = match self.largest_take() {
            u64::MAX => "the lab has no proof of a period where the takes have no bound",
            _ if self.reads(Name::Pile) => {
                "the lab has no proof of a period where the condition reads n"
            }
            _ => return Ok(()),
        };
        Err(Limit::Size.because(0, why))
    }

    /// Whether a take that fits is legal or not by itself.
    pub(super) fn is_set(&self) -> bool {
        ![Name::Pile, Name::Last, Name::Own, Name::First].into_iter().any(|name| self.reads(name))
    }

    /// The takes up to `limit` that are legal on a fresh pile, for a condition that does not read `n`.
    pub(super) fn set_up_to(&self, limit: u64, meter: &mut Meter) -> Result<Set, Refusal> {
        let all = self.takes.up_to(limit.min(self.largest_take()), meter)?;
        if !self.has_condition() {
            return Ok(all);
        }
        let mut countdown = meter.prepay(all.len().saturating_mul(self.cost()), all.len())?;
        let mut kept = Vec::new();
        for take in all.iter() {
            countdown.advance(1)?;
            if self.allows(&[take as i64, take as i64, 0, 0, 1])? {
                meter.claim(64)?;
                kept.push(take);
            }
        }
        Ok(kept.into_iter().collect())
    }

    /// The same game on the piles up to `limit`, as a list of takes with no condition.
    pub(crate) fn listed(&self, limit: u64, meter: &mut Meter) -> Result<Self, Refusal> {
        let is_ban = self.is_ban();
        let names = [Name::Pile, Name::Last, Name::Own, Name::First];
        let is_read = |name| self.condition().is_some_and(|it| it.expr.reads(name as usize));
        if let Some(word) = names.into_iter().find(|&it| !is_ban && is_read(it)).map(Name::word) {
            invalid!(
                Inapplicable,
                "this question needs takes that are legal or not by themselves, but the condition of {self} reads {word}"
            );
        }
        if limit.min(self.largest_take()) == u64::MAX {
            invalid!(
                Inapplicable,
                "this question needs finitely many takes, but those of {self} have no bound"
            );
        }
        let takes =
            if is_ban { self.takes.up_to(limit, meter)? } else { self.set_up_to(limit, meter)? };
        // Rules need a take. If none is legal, they get one that is too large for any of these piles.
        let takes = if takes.is_empty() { [limit.saturating_add(1)].into() } else { takes };
        Ok(Self {
            takes: takes.into(),
            condition: None,
            no_repeat: self.no_repeat || is_ban,
            misere: self.misere,
        })
    }

    /// Whether the condition is no-repeat, written out.
    pub(super) fn is_ban(&self) -> bool {
        self.condition().is_some_and(|it| condition::is_no_repeat(&it.expr))
    }

    /// Whether these are a list of takes of at most 10^6, or one range.
    pub(super) fn is_simple(&self) -> bool {
        self.plain_range().is_some()
            || !self.has_condition() && self.takes.largest() <= Self::MAX_TAKE
    }

    /// The same game in such a form, or why it has none.
    pub(crate) fn simplified(&self, meter: &mut Meter) -> Result<Self, Refusal> {
        if self.is_simple() {
            return Ok(self.clone());
        }
        let largest = self.largest_take();
        // With no take to try, this only looks at what the condition reads.
        self.listed(if largest == u64::MAX { largest } else { 0 }, meter)?;
        if largest > Self::MAX_TAKE {
            invalid!(
                Inapplicable,
                "this question needs takes of at most 10^6, but those of {self} reach {largest}"
            );
        }
        let listed = self.listed(u64::MAX, meter)?;
        if listed.largest_take() > largest {
            invalid!(
                Inapplicable,
                "this question needs a take, but the condition of {self} allows none"
            );
        }
        Ok(listed)
    }

    /// Listed rules for piles up to `limit`, without the takes that are too large to matter.
    pub(super) fn up_to(&self, limit: u64) -> Self {
        let smallest = self.takes().runs()[0].0;
        Self { takes: self.takes().up_to(limit.max(smallest)).into(), condition: None, ..*self }
    }

    /// The least and the largest take, if all between are takes too and there is no ban.
    pub(super) fn plain_range(&self) -> Option<(u64, u64)> {
        let [range] = self.takes().runs() else { return None };
        (self.takes.named.is_empty() && !self.no_repeat && !self.has_condition()).then_some(*range)
    }
}
