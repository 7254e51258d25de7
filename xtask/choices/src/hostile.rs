//! Keys that make a library's hash table take quadratic time. People hack solutions with these.

use crate::{Column, Pattern, Span};

/// The numbers of buckets that GCC's `unordered_map` goes through as it grows.
const BUCKETS: [u64; 11] =
    [257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];
/// How many numbers are tried as keys that fall into a `dict`'s long chain.
const MOST_CANDIDATES: u64 = 8_000_000;

/// How many multiples of `buckets` the span has, but no more than the table can hold before it grows.
fn multiples(buckets: u64, span: Span) -> u64 {
    u64::try_from(span.high / i128::from(buckets)).map_or(0, |keys| keys.min(buckets))
}

/// Multiples of the greatest number of buckets that so many such keys make the table grow to. No two items
/// have the same pair of keys.
pub(crate) fn in_one_bucket(item: u64, len: u64, column: Column, span: Span) -> Option<i128> {
    let buckets =
        BUCKETS.windows(2).rfind(|step| multiples(step[1], span).min(len / 2) > step[0])?[1];
    let keys = multiples(buckets, span);
    let multiple = 1 + (item + column.index * (item / keys)) % keys;
    Some(span.nearest(i128::from(buckets) * i128::from(multiple)))
}

/// The size of the largest `dict` that these keys can fill, with room for a key that is one more than that.
fn slots(len: u64, span: Span) -> Option<u64> {
    Some(1 << u64::try_from(span.high.min((len * 3 / 2).into()) - 1).ok()?.checked_ilog2()?)
}

/// Python's `dict` looks for the key 1 in the slots 1, 6, 31 and so on: each is five times the last, plus 1.
/// This key fills the slot at `index` in that chain.
fn link(index: u64, slots: u64) -> u64 {
    if index == 0 { slots + 1 } else { (5_u64.wrapping_pow(index as u32 + 1) - 1) / 4 % slots }
}

/// Keys that fill as much of that chain as they can, and then the key 1 again and again. In an item of
/// several keys, each has its turn at being 1, so that no two items are the same.
pub(crate) fn along_one_probe(item: u64, len: u64, column: Column, span: Span) -> Option<i128> {
    let slots = slots(len, span)?;
    // A table grows to this many slots once it has a third as many keys.
    let links = slots / 3 + 2;
    let key = match item.checked_sub(links) {
        None => link(item, slots),
        Some(later) if later % column.count == column.index => 1,
        Some(later) => link(later / column.count % links, slots),
    };
    Some(span.nearest(key.into()))
}

/// For a list in which no key may come twice: its first keys, and then any others. `None` if the pattern is not
/// hostile, or the span is too narrow for it.
pub fn distinct_keys(pattern: Pattern, len: u64, span: Span) -> Option<Vec<i128>> {
    let mut keys = match pattern {
        Pattern::Colliding => distinct_in_one_bucket(len, span)?,
        Pattern::Probing => distinct_along_one_probe(len, span)?,
        _ => return None,
    };
    keys.retain(|&key| span.contains(key));
    let others = (0..len).map(|offset| span.at(span.width() - offset));
    Some(keys.into_iter().chain(others).take(len as usize).collect())
}

/// Other keys make the table grow first, so that all the multiples meet it at the right size.
fn distinct_in_one_bucket(len: u64, span: Span) -> Option<Vec<i128>> {
    let colliding =
        |step: &&[u64]| multiples(step[1], span).min(step[1].min(len).saturating_sub(step[0]));
    let buckets = BUCKETS.windows(2).filter(|step| colliding(step) > 0).max_by_key(colliding)?[1];
    let count = multiples(buckets, span).min(len);
    let others = (span.low..=span.high).filter(|key| key % i128::from(buckets) != 0);
    let multiples = (1..=count).map(|multiple| i128::from(buckets * multiple));
    Some(others.take((buckets.min(len) - count) as usize).chain(multiples).collect())
}

/// A key's first few slots depend on its higher bits, and from then on it follows the chain. So the chain is
/// followed by keys whose first few slots are all taken. Each of those ends up making the chain longer.
fn distinct_along_one_probe(len: u64, span: Span) -> Option<Vec<i128>> {
    let slots = slots(len, span)?;
    let (mut is_taken, mut links) = (vec![false; slots as usize], slots / 3 + 2);
    let mut keys = Vec::from_iter((0..links).map(|index| link(index, slots)));
    keys.iter().for_each(|key| is_taken[(key % slots) as usize] = true);
    let last = u64::try_from(span.high).unwrap_or(u64::MAX).min(slots + MOST_CANDIDATES);
    for key in slots + 2..=last {
        let (mut slot, mut higher_bits) = (key & (slots - 1), key);
        while is_taken[slot as usize] && higher_bits > 0 {
            higher_bits >>= 5;
            slot = (5 * slot + 1 + higher_bits) & (slots - 1);
        }
        if is_taken[slot as usize] && links < slots * 2 / 3 {
            keys.push(key);
            is_taken[(link(links, slots) % slots) as usize] = true;
            links += 1;
        }
    }
    Some(keys.into_iter().map(i128::from).collect())
}
