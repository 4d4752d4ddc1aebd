//! Shares the search by words among threads.
//!
//! Each thread takes a **band** of the second axis, at one height of the first after another. It keeps its own
//! part of the rings that look back along the first axis. The other rings are a **baton**, which goes from band
//! to band. The caller's thread visits what they find in the order of a lone search.

use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::{Builder, scope};

use super::line::Word;
use super::pass::{Pass, Ring};
use super::plan::Plan;
use super::{Lost, Words};
use crate::support::{Countdown, Limit, Meter};

/// A search with fewer steps is over before threads could help.
const MIN_STEPS: u64 = 1 << 22;

/// A band has at least so many heights.
const MIN_BAND: u64 = 2;

/// The numbers in one message, and how many messages a thread may be ahead.
const BATCH: usize = 1 << 13;
const AHEAD: usize = 256;

type Baton<W> = Vec<Ring<W>>;

/// What a band has found since its last message.
struct Found {
    /// The stacks and the word of each [`Lost`], in a row.
    lost: Vec<u64>,
    lines: u64,
}

/// The nodes whose rings are the baton, if no ring looks back along both of the first two axes.
fn baton_nodes(plan: &Plan) -> Option<Vec<usize>> {
    let lowers = |index: usize, axis: usize| {
        let readers = plan.ends.iter().filter(|end| end.node == Some(index)).map(|end| &end.fixed);
        plan.nodes[index].generator.iter().chain(readers).any(|step| plan.lowers(step, axis))
    };
    let nodes = 0..plan.nodes.len();
    (!nodes.clone().any(|it| lowers(it, 0) && lowers(it, 1)))
        .then(|| nodes.filter(|&it| !lowers(it, 0)).collect())
}

struct Band<'a, W, const LANES: usize> {
    pass: Pass<'a, W, LANES>,
    plan: &'a Plan,
    /// Its least height.
    first: u64,
}

impl<W: Word, const LANES: usize> Band<'_, W, LANES> {
    /// It stops once nobody listens.
    fn run(
        mut self,
        search: &Words,
        nodes: &[usize],
        (taken, passed): (Receiver<Baton<W>>, Sender<Baton<W>>),
        found: SyncSender<Found>,
    ) -> Option<()> {
        let swap = |pass: &mut Pass<W, LANES>, baton: &mut Baton<W>| {
            nodes
                .iter()
                .zip(baton)
                .for_each(|(&node, ring)| std::mem::swap(&mut pass.rings[node], ring));
        };
        let heights = self.plan.sides[0];
        for height in 0..heights {
            let mut baton = taken.recv().ok()?;
            swap(&mut self.pass, &mut baton);
            self.pass.place = self.plan.place(&[height, self.first]);
            for lines in search.parts(self.plan.lines() / heights) {
                let mut lost = Vec::new();
                let mut note = |Lost { stacks, word, .. }: Lost| {
                    if lost.len() + stacks.len() >= BATCH {
                        let full = std::mem::replace(&mut lost, Vec::with_capacity(BATCH));
                        found.send(Found { lost: full, lines: 0 }).ok();
                    }
                    lost.extend_from_slice(stacks);
                    lost.push(word);
                };
                self.pass.walk(lines, None, &mut note).ok()?;
                found.send(Found { lost, lines }).ok()?;
            }
            swap(&mut self.pass, &mut baton);
            // The first band needs no baton after its last height.
            passed.send(baton).ok();
        }
        Some(())
    }
}

/// Does the whole search, unless threads cannot help or cannot be had. It says whether it did.
pub(super) fn in_bands<W: Word, const LANES: usize>(
    search: &Words,
    meter: &mut Meter,
    countdown: &mut Countdown,
    visit: &mut dyn FnMut(Lost),
) -> Result<bool, Limit> {
    let Words { grid, plan, .. } = search;
    let (&[heights, side, ..], true) = (&plan.sides[..], search.needs().steps >= MIN_STEPS) else {
        return Ok(false);
    };
    let count = (meter.budget.threads() as u64).min(side / MIN_BAND);
    let Some(nodes) = (count > 1).then(|| baton_nodes(plan)).flatten() else { return Ok(false) };
    let firsts = Vec::from_iter((0..=count).map(|band| side * band / count));
    let inner_axes = grid.sides.len() - plan.sides.len();
    let plans = Vec::from_iter(
        firsts.windows(2).map(|it| Plan::new(grid, inner_axes, Some(it[1] - it[0]))),
    );
    let band = |(plan, &first)| {
        meter.claim((AHEAD * BATCH * size_of::<u64>()) as u64)?;
        Ok(Band::<W, LANES> { pass: Pass::new(search, plan, meter)?, plan, first })
    };
    let Ok(mut bands) = plans.iter().zip(&firsts).map(band).collect::<Result<Vec<_>, Limit>>()
    else {
        return Ok(false);
    };

    scope(|scope| {
        let (mut senders, receivers): (Vec<_>, Vec<_>) = bands.iter().map(|_| channel()).unzip();
        // Each band's own rings make one baton, and all of those begin at the first band.
        for Band { pass, .. } in &mut bands {
            senders[0]
                .send(nodes.iter().map(|&node| std::mem::take(&mut pass.rings[node])).collect())
                .ok();
        }
        senders.rotate_left(1);
        let mut results = Vec::new();
        for (band, batons) in bands.into_iter().zip(receivers.into_iter().zip(senders)) {
            let (found, result) = sync_channel(AHEAD);
            let nodes = &nodes;
            if Builder::new()
                .spawn_scoped(scope, move || band.run(search, nodes, batons, found))
                .is_err()
            {
                return Ok(false);
            }
            results.push(result);
        }
        for (result, plan) in (0..heights).flat_map(|_| results.iter().zip(&plans)) {
            let mut left = plan.lines() / heights;
            while left > 0 {
                let Found { mut lost, lines } =
                    result.recv().expect("a band stops only when nobody listens");
                for entry in lost.chunks_mut(grid.top.len() + 1) {
                    let [stacks @ .., word] = entry else { continue };
                    visit(Lost { stacks, along: search.along(), word: *word });
                }
                left -= lines;
                countdown.advance(lines)?;
            }
        }
        Ok(true)
    })
}
