//! A canonical form outside its store.

use hashbrown::HashMap;

use super::Thermograph;
use super::dyadic::Dyadic;
use super::forms::{Forms, Shape, Value};
use crate::support::{Budget, Meter, Refusal};

/// A canonical form that belongs to no store. Each subgame stands once, after its options,
/// so this may be far smaller than the text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SharedForm(Vec<Subgame>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Subgame {
    Simple(Dyadic, u64),
    Braces([Vec<usize>; 2]),
}

impl SharedForm {
    /// It may be larger than a store holds.
    pub fn nimber(nimber: u64) -> Self {
        Self(vec![Subgame::Simple(Dyadic::ZERO, nimber)])
    }

    pub(crate) fn bytes(&self) -> u64 {
        128 * self.0.len() as u64
    }

    /// The game as a number, if it is one.
    pub fn number(&self) -> Option<Dyadic> {
        if let [Subgame::Simple(number, 0)] = self.0[..] { Some(number) } else { None }
    }

    /// A hash that does not depend on the order of the options.
    pub fn fingerprint(&self) -> u64 {
        let mix = |a: u64, b: u64| {
            (a.rotate_left(29) ^ b).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let mut all = Vec::<u64>::new();
        for subgame in &self.0 {
            let [a, b] = match subgame {
                &Subgame::Simple(Dyadic(units), nimber) => [units as u64, nimber],
                Subgame::Braces(sides) => sides
                    .each_ref()
                    .map(|side| side.iter().fold(0, |xor, &it| xor ^ mix(all[it], 0))),
            };
            all.push(mix(mix(a, 0), b));
        }
        all[all.len() - 1]
    }

    /// As [`Forms::text`] writes it.
    pub fn text(&self) -> Result<String, Refusal> {
        if let [Subgame::Simple(Dyadic::ZERO, nimber)] = self.0[..] {
            return Ok(Forms::nimber_text(nimber));
        }
        // It has been in a store, so it fits in one.
        let mut forms = Forms::new(Budget::default().with_memory(1 << 48));
        forms.adopt(self).and_then(|game| forms.text(game))
    }

    pub(crate) fn thermograph(&self, meter: &mut Meter) -> Result<Thermograph, Refusal> {
        Forms::lent(meter, |forms| {
            let game = match self.0[..] {
                [Subgame::Simple(number, nimber)] => forms.simple(number, (nimber > 0).into())?,
                _ => forms.adopt(self)?,
            };
            forms.thermograph(game)
        })
    }
}

impl Forms {
    /// A copy of a value that can outlive this store.
    pub fn share(&self, game: Value) -> SharedForm {
        let mut subgames = Vec::new();
        self.list(game, &mut subgames, &mut HashMap::new());
        SharedForm(subgames)
    }

    fn list(
        &self,
        game: Value,
        all: &mut Vec<Subgame>,
        places: &mut HashMap<Value, usize>,
    ) -> usize {
        if let Some(&place) = places.get(&game) {
            return place;
        }
        let subgame = match &self.get(game).shape {
            &Shape::Simple(number, nimber) => Subgame::Simple(number, nimber.into()),
            Shape::Braces(sides) => Subgame::Braces(
                sides
                    .each_ref()
                    .map(|side| side.iter().map(|&it| self.list(it, all, places)).collect()),
            ),
        };
        places.insert(game, all.len());
        all.push(subgame);
        all.len() - 1
    }

    /// Brings a form from another store into this one.
    pub fn adopt(&mut self, SharedForm(subgames): &SharedForm) -> Result<Value, Refusal> {
        let mut values = Vec::<Value>::new();
        for subgame in subgames {
            let shape = match subgame {
                &Subgame::Simple(number, nimber) => {
                    self.admit_nimber(nimber).map(|()| Shape::Simple(number, nimber as u8))?
                }
                Subgame::Braces(sides) => Shape::Braces(sides.each_ref().map(|side| {
                    let mut options = Vec::from_iter(side.iter().map(|&it| values[it]));
                    options.sort_unstable();
                    options.into()
                })),
            };
            self.meter.spend(64)?;
            values.push(self.place(shape)?);
        }
        Ok(values[values.len() - 1])
    }
}
