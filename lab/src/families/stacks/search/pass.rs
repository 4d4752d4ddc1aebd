//! One walk of the search by words through a box.

use itertools::Itertools;

use super::line::{Cells, Shape, Word, add, cells, clear, put};
use super::plan::{End, Inner, Node, Place, Plan, Step};
use super::within::Within;
use super::{Lost, Words};
use crate::support::{Limit, Meter, Refusal};

/// The lines of a node, and where the present one is.
#[derive(Clone, Default)]
pub(super) struct Ring<W> {
    pub(super) words: Vec<W>,
    pub(super) slot: usize,
}

pub(super) struct Pass<'a, W, const LANES: usize> {
    search: &'a Words,
    plan: &'a Plan,
    pub(super) rings: Vec<Ring<W>>,
    pub(super) place: Place,
    within: Within<W>,
    /// Three lines and three rows to work in.
    scratch: Vec<W>,
}

/// A ring during a walk.
struct Cursor<'a, W> {
    node: &'a Node,
    ring: Cells<'a, W>,
    line: Cells<'a, W>,
    /// What follows the line in the ring.
    rest: Cells<'a, W>,
}

impl<'a, W> Cursor<'a, W> {
    #[inline(always)]
    fn advance(&mut self) {
        let next = if self.rest.is_empty() { self.ring } else { self.rest };
        (self.line, self.rest) = next.split_at(self.line.len());
    }

    #[inline(always)]
    fn before(&self, lines: usize) -> Cells<'a, W> {
        if lines == 0 {
            return self.line;
        }
        let length = self.line.len();
        let back = self.rest.len() + (lines + 1) * length;
        &self.ring
            [if back > self.ring.len() { 2 * self.ring.len() } else { self.ring.len() } - back..]
            [..length]
    }
}

/// The work on one line after another.
struct Walk<'a, W, const LANES: usize> {
    search: &'a Words,
    shape: Shape,
    within: &'a Within<W>,
    place: &'a mut Place,
    stacks: Vec<u64>,
    cursors: Vec<Cursor<'a, W>>,
    /// The ends that have a node, by their inner generators.
    groups: Vec<(&'a Inner, Vec<(usize, &'a End)>)>,
    /// The positions of the line that cannot be lost.
    won: Cells<'a, W>,
    spare: [Cells<'a, W>; 2],
    /// The bits of a row that lie past the box.
    outside: Cells<'a, W>,
    /// The heights that earlier rows rule out in the present one, and in those after it.
    ruled_out: Cells<'a, W>,
    onward: Cells<'a, W>,
}

impl<'a, W: Word, const LANES: usize> Pass<'a, W, LANES> {
    pub(super) fn new(search: &'a Words, plan: &'a Plan, meter: &mut Meter) -> Result<Self, Limit> {
        let shape = search.shape;
        let length = (shape.planes * shape.chunks * LANES) as u64;
        let within = meter.temporary(|meter| Within::new::<LANES>(search, meter))?;
        let scratch = meter.filled(W::zero(), 3 * (length + shape.words as u64))?;
        let ring = |node: &Node| {
            Ok(Ring { words: meter.filled(W::zero(), node.length as u64 * length)?, slot: 0 })
        };
        let rings = plan.nodes.iter().map(ring).collect::<Result<_, Limit>>()?;
        Ok(Self { search, plan, rings, place: plan.place(&[]), within, scratch })
    }

    /// Solves the next lines, and returns how many of their positions `/where:` leaves out. The work that could
    /// not be paid for beforehand needs a meter.
    pub(super) fn walk(
        &mut self,
        lines: u64,
        meter: Option<&mut Meter>,
        visit: &mut dyn FnMut(Lost),
    ) -> Result<u64, Refusal> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
        {
            #[allow(unsafe_code)]
            // SAFETY: the processor has the features that the function is compiled for.
            return unsafe { self.walk_with_avx2(lines, meter, visit) };
        }
        self.walk_on(lines, meter, visit)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn walk_with_avx2(
        &mut self,
        lines: u64,
        meter: Option<&mut Meter>,
        visit: &mut dyn FnMut(Lost),
    ) -> Result<u64, Refusal> {
        self.walk_on(lines, meter, visit)
    }

    #[inline(always)]
    fn walk_on(
        &mut self,
        lines: u64,
        mut meter: Option<&mut Meter>,
        visit: &mut dyn FnMut(Lost),
    ) -> Result<u64, Refusal> {
        let Self { search: Words { grid, .. }, plan, .. } = *self;
        let mut walk = self.begin();
        let mut gaps = 0;
        for _ in 0..lines {
            walk.gather();
            walk.find_won();
            match meter.as_deref_mut() {
                Some(meter) if grid.has_gaps => gaps += walk.leave_out_gaps(meter)?,
                _ if grid.rules.is_misere() => walk.leave_out_ends(),
                _ => {}
            }
            walk.solve(meter.as_deref_mut(), visit)?;
            walk.cursors.iter_mut().for_each(Cursor::advance);
            plan.advance(walk.place);
        }
        for (ring, node) in self.rings.iter_mut().zip(&plan.nodes) {
            ring.slot = (ring.slot + lines as usize) % node.length;
        }
        Ok(gaps)
    }

    fn begin(&mut self) -> Walk<'_, W, LANES> {
        let Self { search, plan, rings, place, within, scratch } = self;
        let shape = search.shape;
        let length = shape.planes * shape.chunks * LANES;
        let cursors = rings.iter_mut().zip(&plan.nodes).map(|(Ring { words, slot }, node)| {
            let ring = cells(words);
            let (line, rest) = ring[*slot * length..].split_at(length);
            Cursor { node, ring, line, rest }
        });
        let groups = plan.ends.chunk_by(|a, b| a.inner == b.inner).map(|ends| {
            (&ends[0].inner, Vec::from_iter(ends.iter().filter_map(|end| Some((end.node?, end)))))
        });
        let (lines, rows) = cells(scratch).split_at(3 * length);
        let [won, sum, spare] = [0, 1, 2].map(|it| &lines[it * length..][..length]);
        let [outside, ruled_out, onward] =
            [0, 1, 2].map(|it| &rows[it * shape.words..][..shape.words]);
        for row in [outside, ruled_out] {
            shape.fill(row, 0, shape.heights..shape.words * W::BITS);
        }
        Walk {
            search,
            shape,
            within,
            place,
            stacks: vec![0; search.grid.top.len()],
            cursors: cursors.collect(),
            groups: groups.filter(|(_, ends)| !ends.is_empty()).collect(),
            won,
            spare: [sum, spare],
            outside,
            ruled_out,
            onward,
        }
    }
}

impl<W: Word, const LANES: usize> Walk<'_, W, LANES> {
    /// Makes each node's line hold all that it reaches, but for this line's own positions.
    #[inline(always)]
    fn gather(&self) {
        for cursor @ Cursor { node, line, .. } in &self.cursors {
            let generator = node.generator.as_ref().filter(|it| self.place.has_room_for(it));
            if let Some(generator) = generator.filter(|it| !node.is_in_place(it)) {
                self.shape.put_shifted::<W, LANES>(
                    line,
                    cursor.before(generator.lines),
                    false,
                    generator.shift,
                );
            }
            match node.parent {
                Some(parent) => {
                    put::<W, LANES>(line, self.cursors[parent].line, generator.is_some())
                }
                None if generator.is_none() => clear::<W, LANES>(line),
                None => {}
            }
        }
    }

    /// Finds the positions from which a move reaches a lost one in an earlier line.
    #[inline(always)]
    fn find_won(&self) {
        let [sum, spare] = self.spare;
        let mut has_won = false;
        for (inner, ends) in &self.groups {
            // The generators of one group must not act on what another has found.
            let is_apart = has_won && (inner.spans_planes || !inner.shifts.is_empty());
            let line = if is_apart { sum } else { self.won };
            let mut keeps = has_won && !is_apart;
            for (node, End { fixed, .. }) in
                ends.iter().filter(|(_, end)| self.place.has_room_for(&end.fixed))
            {
                self.shape.put_shifted::<W, LANES>(
                    line,
                    self.cursors[*node].before(fixed.lines),
                    keeps,
                    fixed.shift,
                );
                keeps = true;
            }
            if keeps {
                if inner.spans_planes {
                    put::<W, LANES>(&line[self.shape.chunks * LANES..], line, true);
                }
                for &generator in &inner.shifts {
                    self.shape.close::<W, LANES>(line, generator, spare);
                }
                if is_apart {
                    put::<W, LANES>(self.won, sum, true);
                }
                has_won = true;
            }
        }
        if !has_won {
            clear::<W, LANES>(self.won);
        }
    }

    /// Gives the stacks the heights of a row, and of the first bit of one of its words.
    #[inline(always)]
    fn place(&mut self, [plane, row, word]: [usize; 3]) {
        let (outer, inner) = self.search.grid.places.split_at(self.place.heights.len());
        let heights = [word * W::BITS, row, plane].map(|it| it as u64);
        let mut set = |(place, &height): (&Option<usize>, &u64)| {
            place.iter().for_each(|&it| self.stacks[it] = height)
        };
        outer.iter().zip(&self.place.heights).for_each(&mut set);
        inner.iter().rev().zip(&heights).for_each(set);
    }

    /// Returns how many there are.
    fn leave_out_gaps(&mut self, meter: &mut Meter) -> Result<u64, Refusal> {
        let mut count = 0;
        for ((plane, won), row) in
            self.shape.planes_of(self.won).enumerate().cartesian_product(0..self.shape.rows)
        {
            self.place([plane, row, 0]);
            self.search.grid.visit_gaps(&mut self.stacks, meter, |gap| {
                count += gap.end - gap.start;
                self.shape.fill(won, row, gap.start as usize..gap.end as usize);
            })?;
        }
        Ok(count)
    }

    fn leave_out_ends(&self) {
        for (plane, won) in self.shape.planes_of(self.won).enumerate() {
            let fits =
                |(planes, take): &&(usize, Step)| *planes <= plane && self.place.has_room_for(take);
            let takes = || self.search.least_takes.iter().filter(fits).map(|(_, take)| take.shift);
            if takes().any(|shift| shift == [0; 2]) {
                return;
            }
            for row in 0..self.shape.rows {
                let least =
                    takes().filter(|&[rows, _]| rows <= row).map(|[_, height]| height).min();
                self.shape.fill(won, row, 0..least.unwrap_or(self.shape.heights));
            }
        }
    }

    /// The first row of a plane, from this one on, in which some position is not known to be won.
    #[inline(always)]
    fn open_row(&self, won: Cells<W>, first: usize) -> Option<usize> {
        let is_open = |won: W, ruled_out: W| won | ruled_out != W::max_value();
        let Shape { rows, words, .. } = self.shape;
        let [ruled_out] = self.ruled_out else {
            let is_open = |row: Cells<W>| {
                row.iter().zip(self.ruled_out).any(|(a, b)| is_open(a.get(), b.get()))
            };
            return Some(first + won.chunks(words).take(rows).skip(first).position(is_open)?);
        };
        let mut row = first;
        for chunk in won.as_chunks::<LANES>().0.get(first / LANES..)? {
            let end = row - row % LANES + LANES;
            let decided: [W; LANES] =
                std::array::from_fn(|lane| chunk[lane].get() | ruled_out.get());
            if decided != [W::max_value(); LANES]
                && let Some(row) =
                    (row..end).find(|row| is_open(chunk[row % LANES].get(), ruled_out.get()))
            {
                return (row < rows).then_some(row);
            }
            row = end;
        }
        None
    }

    #[inline(always)]
    fn solve(
        &mut self,
        mut meter: Option<&mut Meter>,
        visit: &mut dyn FnMut(Lost),
    ) -> Result<(), Limit> {
        let Shape { rows, words, .. } = self.shape;
        let Self { ruled_out, onward, .. } = *self;
        // What earlier planes rule out in the later ones.
        let later = &self.spare[0][..self.shape.chunks * LANES];
        let crosses = self.within.crosses_planes();
        if crosses {
            clear::<W, LANES>(later);
        }
        for (plane, won) in self.shape.planes_of(self.won).enumerate() {
            if crosses {
                put::<W, LANES>(won, later, true);
            }
            let mut first = 0;
            while let Some(row) = self.open_row(won, first) {
                let start = row * words;
                for word in 0..words {
                    let open = !(won[start + word].get() | ruled_out[word].get());
                    if open.is_zero() {
                        continue;
                    }
                    let lost = self.within.lost_among(open);
                    let steps = self.within.mark(lost, word, &won[start..rows * words], onward);
                    self.within.mark_across(lost, word, &later[start..rows * words]);
                    meter.iter_mut().try_for_each(|meter| meter.spend(steps))?;
                    self.cursors
                        .iter()
                        .for_each(|it| add(&it.line[plane * won.len() + start + word], lost));
                    self.place([plane, row, word]);
                    visit(Lost {
                        stacks: &mut self.stacks,
                        along: self.search.along(),
                        word: lost.into(),
                    });
                }
                ruled_out.iter().zip(onward).for_each(|(to, from)| add(to, from.get()));
                first = row + 1;
            }
            if first > 0 {
                ruled_out.iter().zip(self.outside).for_each(|(to, from)| to.set(from.get()));
                onward.iter().for_each(|word| word.set(W::zero()));
            }
        }
        Ok(())
    }
}
