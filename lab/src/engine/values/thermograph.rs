//! How a game's stops close in on its mean as each move is taxed more.

use std::rc::Rc;

use hashbrown::HashMap;

use super::dyadic::Dyadic;
use super::forms::{Forms, Shape, Value};
use crate::support::memo::remember;
use crate::support::{Limit, Refusal};

/// A game's stops when it is cooled by each temperature from 0 up.
///
/// ```
/// use marbles_lab::games::values::Forms;
///
/// let mut forms = Forms::new(Default::default());
/// let game = forms.parse("{3||2*|1*}")?;
/// let heat = forms.thermograph(game)?;
/// assert_eq!([heat.mean, heat.temperature].map(|it| it.to_string()), ["9/4", "3/4"]);
/// # Ok::<(), marbles_lab::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thermograph {
    /// About what each of many copies of the game is worth.
    pub mean: Dyadic,
    /// The tax at which nobody wants to move. A number with the denominator d has −1/d.
    pub temperature: Dyadic,
    /// The number that play reaches when Left starts, and when Right does.
    pub stops: [Dyadic; 2],
    /// The corners of Left's wall and of Right's, as a temperature and a stop. Each runs from 0 to where
    /// they meet.
    pub walls: [Vec<(Dyadic, Dyadic)>; 2],
}

/// Above any temperature, in the units of a [`Dyadic`].
const SKY: i128 = 1 << 70;

/// The corners of a line from the temperature 0 to [`SKY`]. Its slopes are whole, and Right's is mirrored, so
/// that more is better for either player.
#[derive(Clone)]
struct Wall(Vec<(i128, i128)>);

impl Wall {
    /// Drops the corners at which nothing turns.
    fn new(corners: impl IntoIterator<Item = (i128, i128)>) -> Self {
        let mut kept = Vec::<(i128, i128)>::new();
        for corner in corners {
            match kept[..] {
                [.., last] if last == corner => continue,
                [.., a, b] if slope(a, b) == slope(b, corner) => drop(kept.pop()),
                _ => {}
            }
            kept.push(corner);
        }
        Self(kept)
    }

    fn at(&self, tax: i128) -> i128 {
        let next = self.0.partition_point(|corner| corner.0 < tax).max(1);
        let from = self.0[next - 1];
        from.1 + slope(from, self.0[next]) * (tax - from.0)
    }

    /// The temperatures at which either has a corner.
    fn corners_with(&self, other: &Self) -> Vec<i128> {
        let mut all = Vec::from_iter(self.0.iter().chain(&other.0).map(|corner| corner.0));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The higher of two whose slopes are 0 and −1.
    fn max(&self, other: &Self) -> Self {
        let mut taxes = self.corners_with(other);
        let gap = |tax| self.at(tax) - other.at(tax);
        let crosses = |it: &&[i128]| gap(it[0]).signum() * gap(it[1]).signum() < 0;
        taxes.extend(Vec::from_iter(
            taxes.windows(2).filter(crosses).map(|it| it[0] + gap(it[0]).abs()),
        ));
        taxes.sort_unstable();
        Self::new(taxes.into_iter().map(|tax| (tax, self.at(tax).max(other.at(tax)))))
    }

    /// The same up to a temperature, and upright from there.
    fn frozen_at(&self, tax: i128) -> Self {
        let below = self.0.iter().copied().take_while(|corner| corner.0 < tax);
        Self::new(below.chain([(tax, self.at(tax)), (SKY, self.at(tax))]))
    }
}

fn slope(from: (i128, i128), to: (i128, i128)) -> i128 {
    (to.1 - from.1).signum()
}

/// The least temperature at which the two sides meet.
fn meeting([left, right]: &[Wall; 2]) -> Result<i128, Limit> {
    let taxes = left.corners_with(right);
    let gap = |tax| left.at(tax) + right.at(tax);
    let Some(pair) = taxes.windows(2).find(|it| gap(it[0]) > 0 && gap(it[1]) <= 0) else {
        return Ok(0);
    };
    let closing = (gap(pair[0]) - gap(pair[1])) / (pair[1] - pair[0]);
    // Half of the finest unit is too fine.
    if gap(pair[0]) % closing == 0 {
        Ok(pair[0] + gap(pair[0]) / closing)
    } else {
        Err(Limit::Size)
    }
}

/// The temperature, but at least 0, and the walls.
type Heat = Rc<(i128, [Wall; 2])>;

impl Forms {
    /// The mean, the temperature and the stops, exactly. The work grows with the number of different
    /// subgames, and not with the length of the text.
    pub fn thermograph(&mut self, game: Value) -> Result<Thermograph, Refusal> {
        let held = self.meter.held();
        let heat = self.heat(game, &mut HashMap::new());
        self.meter.release_to(held);
        let (tax, walls) = &*heat.map_err(|limit| match limit {
            Limit::Size => limit.because(0, "the thermograph needs a denominator above 2^40"),
            _ => limit.into(),
        })?;
        // No stop is as far as 2^61 from 0, and so no temperature is twice that.
        let number = |units: i128| Dyadic(units as i64);
        let corners = |(wall, sign): (&Wall, i128)| {
            let below = wall.0.iter().map(|corner| corner.0).take_while(|it| it < tax);
            Vec::from_iter(
                below.chain([*tax]).map(|tax| (number(tax), number(sign * wall.at(tax)))),
            )
        };
        let form = self.get(game);
        Ok(Thermograph {
            mean: number(walls[0].at(*tax)),
            temperature: if let Shape::Simple(it, 0) = form.shape {
                it.coldness()
            } else {
                number(*tax)
            },
            stops: form.stops,
            walls: [(&walls[0], 1), (&walls[1], -1)].map(corners),
        })
    }

    fn heat(&mut self, game: Value, known: &mut HashMap<Value, Heat>) -> Result<Heat, Limit> {
        if let Some(heat) = known.get(&game) {
            return Ok(heat.clone());
        }
        let upright = |stop: i128| Wall(vec![(0, stop), (SKY, stop)]);
        let (tax, walls) = match self.get(game).shape.clone() {
            Shape::Simple(Dyadic(units), _) => {
                (0, [1, -1].map(|sign| upright(sign * i128::from(units))))
            }
            Shape::Braces(sides) => {
                let mut scaffolds = [upright(-2 * SKY), upright(-2 * SKY)];
                for (side, scaffold) in scaffolds.iter_mut().enumerate() {
                    for &option in &*sides[side] {
                        // After the move and its tax, the opponent starts.
                        let wall = &self.heat(option, known)?.1[1 - side];
                        self.meter.spend(64 * (wall.0.len() + scaffold.0.len()) as u64)?;
                        *scaffold =
                            scaffold.max(&Wall(wall.0.iter().map(|&(t, x)| (t, -x - t)).collect()));
                    }
                }
                let tax = meeting(&scaffolds)?;
                (tax, scaffolds.map(|it| it.frozen_at(tax)))
            }
        };
        let bytes = 128 + 64 * (walls[0].0.len() + walls[1].0.len());
        let heat = Rc::new((tax, walls));
        remember(known, game, heat.clone(), bytes as u64, &mut self.meter).map(|()| heat)
    }
}
