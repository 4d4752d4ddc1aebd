//! The rules that `guess` has found on up to six stacks. `prove` has proven each from this data.

use super::conditions::Cases;
use super::conditions::Condition::*;
use crate::support::Set;

/// Sizes above `count` are left out. A game with a rule also has one on fewer stacks.
#[rustfmt::skip]
pub(super) fn cases(sizes: &Set, count: usize) -> Option<Cases> {
let mut usable = [0; 6];
let mut end = 0;
    for (slot, size) in usable.iter_mut().zip(sizes.iter().take_while(|&size| size <= count as u64)) {
        (*slot, end) = (size, end + 1);
    }
    Some(match (count, &usable[..end]) {
        (4, [1, 2, 4]) => &[&[Even("a"), Alike("bcd")]],
        (4, [1, 3, 4]) => &[&[Even("a"), Alike("at")]],
        (4, [2]) => &[
            &[Alike("abcd")],
            &[Leaves("t", 4, 1), AtMost("ad", "bc")],
            &[Alike("abc"), AtMost("bc", "ad")],
        ],
        (4, [2, 4]) => &[
            &[Even("a"), Alike("abcd")],
            &[Even("a"), Alike("abc"), AtMost("abc", "d")],
            &[Even("a"), Leaves("t", 4, 1), AtMost("ad", "bc")],
            &[Even("a"), Alike("ad"), Leaves("t", 4, 1), AtMost("d", "abc")],
            &[Even("b"), Alike("bc"), Leaves("t", 4, 1), AtMost("bc", "ad"), AtMost("d", "abc")],
        ],
        (5, [1, 2, 3, 5]) => &[&[Even("a"), Alike("at"), Alike("bcd")]],
        (5, [1, 2, 4]) => &[
            &[Even("a"), Alike("abcde")],
            &[Leaves("d", 2, 1), Alike("de"), Leaves("abc", 4, 1), AtMost("c", "ab")],
            &[Even("a"), Alike("ab"), Alike("cde"), AtMost("ab", "c")],
        ],
        (5, [1, 2, 4, 5]) => &[
            &[Even("a"), Alike("abcde")],
            &[Even("a"), Alike("ab"), Alike("cde"), AtMost("ab", "c")],
            &[Even("a"), Leaves("d", 2, 1), Alike("de"), Leaves("abc", 4, 1), AtMost("c", "ab")],
            &[Leaves("a", 2, 1), Leaves("bd", 2, 1), Leaves("abc", 4, 1), Alike("de"), AtMost("c", "ab")],
        ],
        (5, [1, 2, 5]) => &[&[Even("ace"), Alike("ab"), Alike("cd")]],
        (5, [2]) => &[
            &[Leaves("t", 4, 1), AtMost("be", "acd")],
            &[Even("a"), Alike("bcde")],
            &[Even("a"), Alike("bcd"), AtMost("acd", "be")],
        ],
        (5, [2, 4, 5]) => &[
            &[Even("a"), Alike("abcd"), Avoids("t", 4, 3)],
            &[Even("a"), Alike("abcd"), AtMost("abcd", "e")],
            &[Even("a"), Alike("ab"), Leaves("t", 4, 1), AtMost("abe", "cd")],
            &[Even("a"), Alike("abe"), Leaves("t", 4, 1), AtMost("e", "abcd")],
            &[Even("c"), Alike("cde"), Leaves("t", 4, 1), AtMost("cd", "abe"), AtMost("e", "abcd")],
        ],
        (5, [2, 5]) => &[
            &[Leaves("bc", 2, 1), Leaves("t", 4, 1), AtMost("be", "acd")],
            &[Leaves("bd", 2, 1), Leaves("t", 4, 1), AtMost("be", "acd")],
            &[Even("a"), Alike("bcd"), Avoids("t", 4, 3)],
            &[Even("a"), Alike("bcd"), AtMost("acd", "be")],
        ],
        (6, [1, 2, 3, 4, 6]) => &[&[Even("a"), Alike("bcdef")]],
        (6, [1, 2, 3, 5, 6] | [1, 2, 3, 5] | [1, 2, 3, 6] | [1, 2, 3]) => &[&[Even("bce"), Alike("ab"), Alike("cd"), Alike("ef")]],
        (6, [1, 2, 4, 5]) => &[
            &[Alike("abcdef")],
            &[Alike("abc"), Alike("def"), AtMost("bc", "ad")],
            &[Leaves("ab", 2, 1), Leaves("ce", 2, 1), Leaves("abcd", 4, 1), Alike("ef"), AtMost("ad", "bc")],
            &[Leaves("ae", 2, 1), Leaves("abcd", 4, 1), Alike("ab"), Alike("ef"), Below("ad", "bc")],
        ],
        (6, [1, 2, 5, 6]) => &[&[Even("abc"), Even("ade"), Even("bdf")]],
        (6, [1, 2, 6]) => &[
            &[Alike("af"), Even("e"), AtMost("d", "a")],
            &[Even("abc"), Even("ade"), Even("bdf")],
        ],
        (6, [1, 3, 5, 6] | [1, 3, 6] | [1, 5, 6]) => &[&[Even("a"), Alike("at")]],
        _ => return None,
    })
}
