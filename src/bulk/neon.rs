//! The blocks in NEON.

use core::arch::aarch64::*;

use super::{Job, PileSize};

pub(super) fn answer<P: PileSize>(job: Job<P>) {
    let fold = job.fold;
    let bytes = [0, 8].map(|shift| job.rows.map(|mask| (mask >> shift) as u8));
    // SAFETY: the target has NEON. Each load and store covers just the array or the chunk that it is given.
    unsafe {
        let [low, high] = bytes.map(|bytes| vld1q_u8_x4(bytes.as_ptr()));
        let [start, length, reciprocal] =
            [fold.start, fold.length, fold.short_reciprocal()].map(|it| vdupq_n_u16(it));
        let row = |piles| {
            let past = vqsubq_u16(piles, start);
            let first =
                vreinterpretq_u16_u32(vmull_u16(vget_low_u16(past), vget_low_u16(reciprocal)));
            let periods =
                vuzp2q_u16(first, vreinterpretq_u16_u32(vmull_high_u16(past, reciprocal)));
            let rest = vmlsq_u16(past, periods, length);
            vreinterpretq_u8_u16(vaddq_u16(
                vminq_u16(rest, vsubq_u16(rest, length)),
                vsubq_u16(piles, past),
            ))
        };
        job.each_block(|piles, masks| {
            for (piles, masks) in piles.chunks_exact(16).zip(masks.chunks_exact_mut(16)) {
                let uint16x8x2_t(first, second) = vld1q_u16_x2(piles.as_ptr());
                let rows = vuzp1q_u8(row(first), row(second));
                let zero = vdupq_n_u8(0);
                vst4q_u8(
                    masks.as_mut_ptr().cast(),
                    uint8x16x4_t(vqtbl4q_u8(low, rows), vqtbl4q_u8(high, rows), zero, zero),
                );
            }
        });
    }
}
