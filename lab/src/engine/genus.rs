//! The genus of an impartial game, which says how it behaves in misère sums.

use std::fmt;

use super::numbered::Numbering;
use super::quantity::{Mex, Quantity};
use super::recursion::{Recursion, each_option, evaluate, hold};
use super::{AnyGame, AnyPosition, Player, Ruleset};
use crate::support::words::joined;
use crate::support::{Budget, Meter, Refusal, invalid};

/// The Grundy value of a game, and its misère Grundy values with heaps of 2 added. It prints like `4^146`.
///
/// ```
/// use marbles_lab::games::{Genus};
/// use marbles_lab::solve::Pile;
/// use marbles_lab::{Budget, Rules};
///
/// let nim: Rules = "1-".parse()?;
/// let genus = Genus::of(&nim, &Pile::fresh(1), Budget::default())?;
/// assert_eq!((genus.to_string(), genus.misere_grundy()), ("1^031".into(), 0));
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Genus {
    /// The Grundy value under normal play.
    pub grundy: u32,
    /// The misère Grundy values with 0, 1, 2, ... Nim heaps of 2 added, as the shortest list whose last two
    /// repeat for ever.
    pub exponents: Vec<u32>,
}

impl Genus {
    /// The genus of a position, by a search of all that play can reach.
    ///
    /// # Errors
    /// If the budget runs out or the game has a cycle. The game must be impartial, and must be given
    /// under normal play.
    pub fn of<G: Ruleset>(
        game: &G,
        position: &G::Position,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        if !game.is_impartial() {
            invalid!(Inapplicable, "only an impartial game has a genus");
        }
        let start = game.canonical(position.clone());
        evaluate(&mut Genera(&mut Meter::new(budget)), game, start, &mut Default::default())
    }

    /// The least number that no option has, where a position with no move has 1. It is 0 exactly when the
    /// position is lost under misère.
    pub fn misere_grundy(&self) -> u32 {
        self.exponents[0]
    }

    fn exponent(&self, heaps: usize) -> u32 {
        let tail = self.exponents.len() - 2;
        self.exponents[if heaps < tail { heaps } else { tail + (heaps - tail) % 2 }]
    }

    /// A move lowers the game, or takes one or both tokens from a heap of 2. A heap of 1 changes a misère
    /// value by xor 1, so each exponent follows from the options' and from the one before it.
    ///
    /// Once the options' exponents all alternate, that step is the same every second time. So if an exponent
    /// from there on equals the one two before, so do all the later ones.
    fn from_options(options: &[Self], meter: &mut Meter) -> Result<Self, Refusal> {
        fn mex(values: impl Iterator<Item = u32>) -> u32 {
            let mut mex = Mex::default();
            values.for_each(|value| mex.add(value));
            mex.value()
        }
        let alternating = options.iter().map(|it| it.exponents.len() - 2).max().unwrap_or(0);
        let mut exponents = Vec::<u32>::new();
        while exponents.len() < alternating + 3 || !matches!(exponents[..], [.., a, _, b] if a == b)
        {
            meter.spend(8 + options.len() as u64)?;
            let by_heap = exponents.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            let next = mex(options.iter().map(|it| it.exponent(exponents.len())).chain(by_heap));
            exponents.push(if exponents.is_empty() && options.is_empty() { 1 } else { next });
        }
        while matches!(exponents[..], [.., a, _, b] if a == b) {
            exponents.pop();
        }
        meter.claim(32 + size_of_val(&exponents[..]) as u64)?;
        Ok(Self { grundy: mex(options.iter().map(|it| it.grundy)), exponents })
    }
}

/// Exponents above 9 are set apart by commas.
impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.exponents.iter().any(|&it| it > 9) { "," } else { "" };
        write!(f, "{}^{}", self.grundy, joined(&self.exponents, separator))
    }
}

struct Genera<'a>(&'a mut Meter);

impl<G: Ruleset> Recursion<G> for Genera<'_> {
    type Value = Genus;

    fn meter(&mut self) -> &mut Meter {
        self.0
    }

    fn groups(&mut self, game: &G, at: &G::Position) -> Result<Vec<Vec<G::Position>>, Refusal> {
        let options =
            each_option(game, at, Player::Left, self.0, |it, meter| hold(game, it, meter))?;
        if options.is_empty() && game.ending(at, Player::Left).is_win() {
            invalid!(
                Inapplicable,
                "a genus covers both kinds of play, so give the game under normal play"
            );
        }
        Ok(vec![options])
    }

    fn value(&mut self, groups: Vec<Vec<Genus>>) -> Result<Genus, Refusal> {
        Genus::from_options(&groups[0], self.0)
    }
}

impl dyn AnyGame {
    /// It is the same with `/misere` and without.
    pub fn genus(&mut self, at: &AnyPosition) -> Result<Genus, Refusal> {
        self.about().require_genus()?;
        self.ask(|game| {
            let meter = &mut Meter::new(game.meter().rest());
            let mut numbering = Numbering::new(vec![&*game], true, true);
            let start = numbering.of(0, at.clone(), meter)?;
            numbering.finish(meter, &|_| Ok(()))?;
            let sums = &numbering.numbered;
            evaluate(&mut Genera(meter), sums, sums.canonical(start), &mut Default::default())
        })
    }
}
