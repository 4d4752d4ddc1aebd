//! Fits a sample with a short union of cones. A cone is the positions that meet each of some atoms.
//!
//! A cone is grown round one lost position as in Quinlan's FOIL: the atom that gains most is added until no
//! won position is left. Greedy choices go wrong, so parts of the rule are dropped and grown again at random.

use fastrand::Rng;

use super::examples::{Examples, Readings, Sample};
use crate::expression::Operator;
use crate::support::{Limit, Meter};

/// The places of its atoms in the vocabulary.
pub(super) type Cone = Vec<usize>;
pub(super) type Rule = Vec<Cone>;

/// A rule with more is not short.
pub(super) const MAX_CONES: usize = 24;
/// The length of `a + b <= c + d`.
const SHORT: u32 = 5;
/// How often a new cone is varied to make it cover more.
const WIDENINGS: usize = 12;

pub(super) struct Fitter<'a> {
    pub(super) sample: &'a Sample<'a>,
    pub(super) random: &'a mut Rng,
    pub(super) meter: &'a mut Meter,
}

fn count(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

/// The words of a set that are not 0, block by block.
struct Sparse(Vec<Vec<(usize, u64)>>);

impl Sparse {
    fn new(readings: &Readings, examples: &Examples) -> Self {
        let words = Vec::from_iter(readings.iter().copied().enumerate().filter(|it| it.1 != 0));
        let blocks = words.chunk_by(|a, b| a.0 / examples.width == b.0 / examples.width);
        Self(blocks.map(Vec::from).collect())
    }

    fn words(&self) -> u64 {
        self.0.iter().map(|block| block.len() as u64).sum()
    }

    /// How many examples have a reading in both sets.
    fn owners(&self, other: &[u64]) -> u32 {
        let any = |block: &[(usize, u64)]| block.iter().fold(0, |any, it| any | it.1 & other[it.0]);
        self.0.iter().map(|block| any(block).count_ones()).sum()
    }

    fn readings(&self, other: &[u64]) -> u32 {
        self.0.iter().flatten().map(|&(at, word)| (word & other[at]).count_ones()).sum()
    }
}

impl Fitter<'_> {
    fn cone_length(&self, cone: &Cone) -> u32 {
        2 + cone.iter().map(|&atom| self.sample.words.lengths[atom]).sum::<u32>()
    }

    pub(super) fn length(&self, rule: &Rule) -> u32 {
        rule.iter().map(|cone| self.cone_length(cone)).sum()
    }

    fn is_sound(&self, cone: &[usize]) -> bool {
        self.sample.won.within(cone).iter().all(|&word| word == 0)
    }

    /// A bit for each lost example that no cone of these covers.
    fn missed<'c>(&self, cones: impl IntoIterator<Item = &'c Cone>) -> Vec<u64> {
        let lost = &self.sample.lost;
        let mut missed = lost.owners(&lost.all);
        for cone in cones {
            missed
                .iter_mut()
                .zip(lost.owners(&lost.within(cone)))
                .for_each(|(it, met)| *it &= !met);
        }
        missed
    }

    /// The readings of the `wanted` examples that lie in a cone.
    fn wanted_within(&self, cone: &[usize], wanted: &[u64]) -> Readings {
        let mut readings = self.sample.lost.within(cone);
        for (block, wanted) in readings.chunks_mut(self.sample.lost.width).zip(wanted) {
            block.iter_mut().for_each(|word| *word &= wanted);
        }
        readings
    }

    /// The most typical of a few of these readings, as an example and one of its readings.
    fn seed(&mut self, readings: &Readings) -> Option<(usize, usize)> {
        let lost = &self.sample.lost;
        let width = self.sample.lost.width;
        let words = Vec::from_iter((0..readings.len()).filter(|&at| readings[at] != 0));
        let tries = (0..1 << self.random.u32(..4)).filter_map(|_| {
            let at = *self.random.choice(&words)?;
            let turn = self.random.u32(..64);
            let bit = (readings[at].rotate_right(turn).trailing_zeros() + turn) % 64;
            Some((at / width * 64 + bit as usize, at % width))
        });
        tries.min_by_key(|seed| lost.accidents[seed.0])
    }

    /// Narrows a cone round one of the `wanted` examples in it, until it holds no won one.
    fn grow(&mut self, mut cone: Cone, wanted: &[u64]) -> Result<Option<Cone>, Limit> {
        let Sample { words, lost, won, .. } = self.sample;
        let Some((example, reading)) = self.seed(&self.wanted_within(&cone, wanted)) else {
            return Ok(None);
        };
        let mut atoms = Vec::from_iter(0..words.atoms.len());
        self.meter.spend(200 + 2 * atoms.len() as u64)?;
        // Long inequalities are many, and are seldom needed.
        let longest = if self.random.u32(..5) == 0 { u32::MAX } else { SHORT };
        atoms.retain(|&atom| {
            (words.lengths[atom] <= longest || words.atoms[atom].relation == Operator::Equal)
                && lost.meets(example, reading, atom)
        });
        // Small samples reward a long atom for luck, so length has a price. It varies from try to try.
        let price = 0.01 + 0.1 * self.random.f32().powi(2);
        let wanted = &if self.random.bool() { wanted.to_vec() } else { self.missed([]) };
        loop {
            let good = Sparse::new(&self.wanted_within(&cone, wanted), lost);
            let bad = Sparse::new(&won.within(&cone), won);
            if bad.0.is_empty() {
                return Ok(Some(self.pruned(cone)));
            }
            self.meter.spend(atoms.len() as u64 * (12 + (good.words() + 2 * bad.words()) / 3))?;
            let purity = |good: u32, bad: u32| (good as f32 / (good + bad) as f32).ln();
            let bad_count = bad.readings(&won.all);
            let before = purity(good.owners(&lost.all), bad_count);
            let mut best = (f32::MIN, None);
            // An atom that removes no won reading now never will.
            atoms.retain(|&atom| {
                let left = bad.readings(&won.meeting[atom]);
                let kept =
                    if left < bad_count { good.owners(&lost.meeting[atom]) } else { return false };
                let gain = kept as f32 * (purity(kept, left) - before);
                let score = gain - gain.abs() * (price * words.lengths[atom] as f32).min(0.9);
                if score > best.0 {
                    best = (score, Some(atom));
                }
                true
            });
            let Some(atom) = best.1 else { return Ok(None) };
            cone.push(atom);
        }
    }

    /// Without the atoms that it does not need. The longest go first.
    fn pruned(&self, mut cone: Cone) -> Cone {
        cone.sort_unstable();
        for at in (0..cone.len()).rev() {
            if self.is_sound(&[&cone[..at], &cone[at + 1..]].concat()) {
                cone.remove(at);
            }
        }
        cone
    }

    fn loosened(&mut self, cone: &Cone) -> Cone {
        let keep = 0.5 + 0.4 * self.random.f32();
        cone.iter().copied().filter(|_| self.random.f32() < keep).collect()
    }

    /// A cone that covers many of the `missed` examples. It begins as a part of one of the `models`.
    fn new_cone(&mut self, models: &Rule, missed: &[u64]) -> Result<Option<Cone>, Limit> {
        let mut best = None::<(_, Cone)>;
        let everything = self.missed([]);
        for round in 0..WIDENINGS {
            let model = match &best {
                Some((_, cone)) if round > WIDENINGS / 3 => Some(cone),
                _ if round % 2 == 0 => self.random.choice(models),
                _ => None,
            };
            let start = model.map(|cone| self.loosened(cone)).unwrap_or_default();
            let Some(cone) = self.grow(start, missed)? else { continue };
            let lost = &self.sample.lost;
            let covered = |wanted| count(&lost.owners(&self.wanted_within(&cone, wanted)));
            let score = (covered(missed), !self.cone_length(&cone), covered(&everything));
            if best.as_ref().is_none_or(|best| score >= best.0) {
                best = Some((score, cone));
            }
        }
        Ok(best.map(|best| best.1))
    }

    /// Adds cones until the sample is fitted, and drops those that are not needed. It gives up on a
    /// rule that grows past `longest`.
    fn completed(
        &mut self,
        mut rule: Rule,
        models: &Rule,
        longest: u32,
    ) -> Result<Option<Rule>, Limit> {
        loop {
            rule.sort_by_key(|cone| self.cone_length(cone));
            let missed = self.missed(&rule);
            for at in (0..rule.len()).rev() {
                if self.missed(rule[..at].iter().chain(&rule[at + 1..])) == missed {
                    rule.remove(at);
                }
            }
            if rule.len() > MAX_CONES || self.length(&rule) > longest {
                return Ok(None);
            }
            if count(&missed) == 0 {
                return Ok(Some(rule));
            }
            let Some(cone) = self.new_cone(models, &missed)? else { return Ok(None) };
            rule.push(cone);
        }
    }

    /// A rule that fits the sample, with as much of an earlier one as still does.
    pub(super) fn mended(&mut self, old: &Rule) -> Result<Option<Rule>, Limit> {
        let mut rule = Rule::new();
        for cone in old {
            let missed = self.missed(&rule);
            rule.extend(self.grow(cone.clone(), &missed)?);
        }
        self.completed(rule, old, u32::MAX)
    }

    /// Tries so many times to replace a part of a rule that fits by a shorter one.
    pub(super) fn shortened(&mut self, mut rule: Rule, tries: usize) -> Result<Rule, Limit> {
        for _ in 0..tries {
            let mut kept = rule.clone();
            let length = self.length(&rule);
            self.random.shuffle(&mut kept);
            let dropped = kept.split_off(kept.len().saturating_sub(self.random.usize(1..=3)));
            let other = self.completed(kept, &dropped, length + length / 4)?;
            rule = other.filter(|other| self.length(other) <= length).unwrap_or(rule);
        }
        Ok(rule)
    }
}
