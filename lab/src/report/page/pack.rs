//! Packs the nodes of a chart as a stream of numbers. `script/charts.js` reads it.
//!
//! A node is its look and values, its cells, and each player's options. Nodes are numbered as they are found,
//! so most options lie in a few evenly spaced runs.

use base64::prelude::{BASE64_STANDARD, Engine};

#[derive(Default)]
pub(super) struct Stream(Vec<u8>);

impl Stream {
    /// Seven bits a byte, the lowest first. The last byte is below 128.
    pub(super) fn number(&mut self, mut number: u64) {
        while number >= 128 {
            self.0.push(number as u8 | 128);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// As the digits of as few numbers below 2^48 as will hold them.
    pub(super) fn cells(&mut self, cells: &[u64], radix: u64) {
        for digits in cells.chunks((48 / radix.next_power_of_two().ilog2()) as usize) {
            self.number(digits.iter().rfold(0, |number, digit| number * radix + digit));
        }
    }

    /// Those that leave one node come as runs, and then the others as lists.
    pub(super) fn options<'a>(&mut self, node: u32, options: impl Iterator<Item = &'a [u32]>) {
        let (singles, splits): (Vec<_>, Vec<_>) = options.partition(|left| left.len() == 1);
        let mut singles = singles.concat();
        singles.sort_unstable();
        singles.dedup();
        let mut runs = Vec::new();
        let mut rest = &singles[..];
        while let [first, later @ ..] = rest {
            let step = later.first().map_or(0, |second| second - first);
            let more = rest.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
            let more = if more > 1 { more } else { 0 };
            runs.push((*first, step, more as u32));
            rest = &later[more..];
        }
        self.number(2 * runs.len() as u64 + u64::from(!splits.is_empty()));
        let mut last = node;
        for (first, step, more) in runs {
            let flags = 2 * u64::from(first < last) + u64::from(more > 0);
            self.number(4 * u64::from(first.abs_diff(last)) + flags);
            [step, more].into_iter().filter(|_| more > 0).for_each(|it| self.number(it.into()));
            last = first + step * more;
        }
        if !splits.is_empty() {
            self.number(splits.len() as u64);
            for left in splits {
                self.number(left.len() as u64);
                left.iter().for_each(|&node| self.number(node.into()));
            }
        }
    }

    pub(super) fn text(&self) -> String {
        BASE64_STANDARD.encode(&self.0)
    }
}
