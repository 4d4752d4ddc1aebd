//! A hash map that keeps to a budget.

use std::hash::Hash;

use hashbrown::HashMap;

use super::{Limit, Meter};

/// The steps for a look-up, which mostly misses the cache.
pub(crate) const LOOK_UP_STEPS: u64 = 30;

/// Inserts a key, which owns `heap_bytes` with its value.
pub(crate) fn remember<K: Eq + Hash, V>(
    map: &mut HashMap<K, V>,
    key: K,
    value: V,
    heap_bytes: u64,
    meter: &mut Meter,
) -> Result<(), Limit> {
    meter.claim(heap_bytes)?;
    // A full table grows on any insertion, even of a key that it holds.
    if map.len() == map.capacity() {
        // The table doubles, and the old one lives until it has been copied.
        let old = map.allocation_size() as u64;
        meter.claim(2 * old)?;
        map.try_reserve(1).map_err(|_| Limit::Machine)?;
        meter.release(3 * old);
        meter.claim(map.allocation_size() as u64)?;
    }
    map.insert(key, value);
    Ok(())
}
