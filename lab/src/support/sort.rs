//! One sort for every list whose order is a small part of the work.
//!
//! The sorts of `slice` are compiled anew for each type and each key, and each copy is large. Only
//! hot loops use them, and lists of a type for which they are compiled already.

use std::cmp::Ordering;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// Items with equal keys keep their order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let partners = partners(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, &partner) in partners.iter().enumerate() {
        items.swap(place, partner);
    }
}

/// For each place in turn, the one to swap it with.
fn partners(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An earlier swap has moved the item on.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_stable_sort_of_slices() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut ours = Vec::from_iter((0..count).map(|place| (rng.u8(..20), place)));
            let mut plain = ours.clone();
            sort_by_key(&mut ours, |item| item.0);
            plain.sort_by_key(|item| item.0);
            assert_eq!(ours, plain);
        }
    }
}
