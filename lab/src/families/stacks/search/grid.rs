//! A box as axes, and the moves within it as cones.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashSet;
use itertools::Itertools;

use crate::expression::{Expr, Operator};
use crate::families::stacks::StackRules;
use crate::families::stacks::boxes::{check_searched, size};
use crate::families::stacks::moves::{Cone, narrowed};
use crate::support::{Limit, Meter, Refusal};

/// Each stack that is not empty is an axis. A search needs two, so axes of one height make up for any lack.
pub(crate) struct Grid {
    pub(super) rules: StackRules,
    pub(super) top: Vec<u64>,
    /// The place of each axis's stack.
    pub(super) places: Vec<Option<usize>>,
    /// The number of heights of each.
    pub(super) sides: Vec<u64>,
    /// The generators of each are in descending order.
    pub(super) cones: Vec<Cone<Vec<u64>>>,
    /// Whether `/where:` may leave out some of the box.
    pub(super) has_gaps: bool,
}

impl StackRules {
    /// The top of a box without the heights that `/where:` rules out.
    pub(crate) fn narrowed(&self, top: &[u64]) -> Vec<u64> {
        let (Some(domain), Some(mut ranges)) = (&self.domain, ranges_of(top)) else {
            return top.into();
        };
        let tests = Vec::from_iter(domain.expr.run_of(Operator::And).into_iter().cloned());
        for place in (0..top.len()).chain(0..top.len()).filter(|&place| domain.expr.reads(place)) {
            ranges[place][1] = *narrowed(&tests, &mut ranges, place, 1).end().max(&0);
        }
        ranges.into_iter().map(|[_, high]| high as u64).collect()
    }
}

fn ranges_of(top: &[u64]) -> Option<Vec<[i64; 2]>> {
    top.iter().map(|&height| Some([0, height.try_into().ok()?])).collect()
}

fn truth(expr: &Expr, ranges: &[[i64; 2]]) -> Option<bool> {
    expr.bounds(ranges)?.truth()
}

impl Grid {
    /// It is none if some move has no cones. Unless it `keeps_order`, the axes are put in the fastest one.
    pub(crate) fn new(
        rules: &StackRules,
        top: &[u64],
        keeps_order: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Refusal> {
        check_searched(top.len())?;
        if !rules.has_cones() {
            return Ok(None);
        }
        let top = rules.narrowed(top);
        // That also keeps the axes below 64.
        if size(&top) >= 1 << 60 {
            return Err(Limit::Size.into());
        }
        let mut filled = Vec::from_iter(top.iter().positions(|&height| height > 0));
        if !keeps_order && !filled.iter().map(|&place| top[place]).all_equal() {
            // The tallest stack goes first, since the tables leave that axis out. The next goes last, to fill the words.
            filled.sort_by_key(|&place| top[place]);
            filled.rotate_right(1);
        }
        let padding = std::iter::repeat_n(None, 2_usize.saturating_sub(filled.len()));
        let places = Vec::from_iter(padding.chain(filled.into_iter().map(Some)));
        let sides = places.iter().map(|place| place.map_or(1, |place| top[place] + 1)).collect();
        let holds_everywhere =
            |domain: &Expr| ranges_of(&top).and_then(|it| truth(domain, &it)) == Some(true);
        let has_gaps = rules.domain.as_ref().is_some_and(|it| !holds_everywhere(&it.expr));
        let mut grid =
            Self { rules: rules.clone(), top, places, sides, cones: Vec::new(), has_gaps };
        Ok(meter.temporary(|meter| grid.find_cones(meter))?.then_some(grid))
    }

    /// Says whether every move has cones.
    fn find_cones(&mut self, meter: &mut Meter) -> Result<bool, Refusal> {
        let Self { rules, top, places, .. } = self;
        let most = top.iter().copied().fold(0, u64::max);
        let mut seen = HashSet::new();
        for mv in rules.moves(places.len()) {
            let Some(cones) = mv.cones(most, meter)? else { return Ok(false) };
            for (placement, cone) in rules.symmetry.placements(&mv, top).cartesian_product(&cones) {
                let on_axes = |vector: &Vec<(usize, u64)>| {
                    let take_at = |place: &Option<usize>| {
                        vector
                            .iter()
                            .find(|(slot, _)| Some(placement[*slot]) == *place)
                            .map_or(0, |it| it.1)
                    };
                    let fits = vector.iter().all(|&(slot, take)| take <= top[placement[slot]]);
                    fits.then(|| Vec::from_iter(places.iter().map(take_at)))
                };
                let Some(fixed) = on_axes(&cone.fixed) else { continue };
                let generators =
                    cone.generators.iter().filter_map(on_axes).filter(|it| !is_zero(it));
                let generators =
                    Vec::from_iter(generators.sorted_by_key(|it| Reverse(it.clone())).dedup());
                let vectors = 1 + generators.len() as u64;
                // A few cones cost nothing beside a search, whose needs are then known in full.
                if seen.len() >= 64 {
                    meter.spend(50 * vectors)?;
                    meter.claim(3 * vectors * (48 + 8 * places.len() as u64))?;
                }
                let cone = Cone { fixed, generators };
                if (vectors > 1 || !is_zero(&cone.fixed)) && seen.insert(cone.clone()) {
                    self.cones.push(cone);
                }
            }
        }
        Ok(true)
    }

    pub(super) fn positions(&self) -> u64 {
        self.sides.iter().product()
    }

    /// Gives the stacks of the first axes these heights.
    #[inline]
    pub(super) fn place(&self, heights: impl Iterator<Item = u64>, stacks: &mut [u64]) {
        for (place, height) in self.places.iter().zip(heights) {
            place.iter().for_each(|&place| stacks[place] = height);
        }
    }

    /// The stack of the last axis.
    pub(super) fn along(&self) -> usize {
        self.places[self.places.len() - 1].unwrap_or(0)
    }

    /// Visits the heights of the last axis that `/where:` leaves out. Ranges are halved until intervals decide.
    pub(super) fn visit_gaps(
        &self,
        stacks: &mut [u64],
        meter: &mut Meter,
        mut visit: impl FnMut(Range<u64>),
    ) -> Result<(), Refusal> {
        let Some(domain) = &self.rules.domain else { return Ok(()) };
        let along = self.along();
        let mut ranges = Vec::from_iter(stacks.iter().map(|&height| [height as i64; 2]));
        let mut waiting = Vec::from_iter(Some(0..self.top[along] + 1));
        while let Some(Range { start, end }) = waiting.pop() {
            meter.spend(4 + 2 * domain.expr.cost())?;
            ranges[along] = [start as i64, end as i64 - 1];
            stacks[along] = start;
            match truth(&domain.expr, &ranges) {
                None if end - start > 1 => {
                    waiting.extend([start..start.midpoint(end), start.midpoint(end)..end])
                }
                None if self.rules.allows(stacks)? => {}
                Some(true) => {}
                _ => visit(start..end),
            }
        }
        Ok(())
    }
}

pub(super) fn is_zero(vector: &[u64]) -> bool {
    vector.iter().all(|&it| it == 0)
}

impl Cone<Vec<u64>> {
    /// Whether a take is one of its own. It may change the take.
    pub(super) fn holds(&self, take: &mut [u64]) -> bool {
        subtract(take, &self.fixed, 1) && spans(&self.generators, take)
    }
}

/// Says whether there was enough.
fn subtract(from: &mut [u64], vector: &[u64], times: u64) -> bool {
    from.iter_mut()
        .zip(vector)
        .all(|(from, part)| from.checked_sub(part * times).map(|left| *from = left).is_some())
}

fn spans(generators: &[Vec<u64>], take: &mut [u64]) -> bool {
    let Some((first, rest)) = generators.split_first() else { return is_zero(take) };
    let most = take
        .iter()
        .zip(first)
        .filter_map(|(take, &part)| take.checked_div(part))
        .min()
        .unwrap_or(0);
    // An axis that no later generator lowers decides how often this one is used.
    if (0..take.len()).any(|axis| first[axis] > 0 && rest.iter().all(|it| it[axis] == 0)) {
        return subtract(take, first, most) && spans(rest, take);
    }
    (0..=most).any(|times| {
        let left = &mut take.to_vec();
        subtract(left, first, times) && spans(rest, left)
    })
}
