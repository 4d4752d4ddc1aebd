//! Positions side by side, so that an expression is worked out on all of them at once.

use crate::expression::{Expr, LANES};

/// Up to [`LANES`] positions, as a column for each stack and one for the total.
pub(super) struct Points {
    columns: Vec<[i32; LANES]>,
    pub(super) len: usize,
}

impl Points {
    pub(super) fn new(count: usize) -> Self {
        Self { columns: vec![[0; LANES]; count + 1], len: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, stacks: impl Iterator<Item = u64>) {
        let (total, columns) = self.columns.split_last_mut().expect("the total has a column");
        total[self.len] = 0;
        for (column, stack) in columns.iter_mut().zip(stacks) {
            column[self.len] = stack as i32;
            total[self.len] += stack as i32;
        }
        self.len += 1;
    }

    pub(super) fn stacks(&self, lane: usize) -> impl Iterator<Item = u64> {
        self.columns[..self.columns.len() - 1].iter().map(move |column| column[lane] as u64)
    }

    /// A bit for each position that meets the expression, whose bounds must be narrow.
    pub(super) fn meeting(&self, expr: &Expr) -> u128 {
        let values = &mut [0; LANES][..self.len];
        expr.fill(values, &|name, values| values.copy_from_slice(&self.columns[name][..self.len]));
        let bits = |values: &[i32]| {
            (0..).zip(values).fold(0, |bits, (i, &it)| bits | u32::from(it != 0) << i)
        };
        values.chunks(32).rfold(0, |all, values| all << 32 | u128::from(bits(values)))
    }
}
