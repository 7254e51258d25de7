//! Keys that make a standard library's hash table take quadratic time. Contestants use such keys to "hack"
//! solutions, that is, to make them fail.

use crate::{Column, Pattern, Span};

/// The numbers of buckets that GCC's `unordered_map` goes through as it grows.
const BUCKETS: [u64; 11] =
    [257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];
/// At most this many numbers are tried in the search for keys that run into a long probe sequence of Python's
/// `dict`.
const MOST_CANDIDATES: u64 = 8_000_000;

/// How many positive multiples of `buckets` there are up to the top of `span`. The count is capped at `buckets`,
/// since a table with more keys than buckets grows.
fn multiples(buckets: u64, span: Span) -> u64 {
    u64::try_from(span.high / i128::from(buckets)).map_or(0, |keys| keys.min(buckets))
}

/// Returns the key for item number `item` of a list of `len` items that attacks GCC's `unordered_map`.
///
/// All the keys are multiples of the table's number of buckets, so they fall into one bucket. That number is the
/// greatest in `BUCKETS` for which there are enough such keys to make the table grow to that size. If an item has
/// two keys, the second is shifted each time the keys start over, so that no two items are the same pair.
pub(crate) fn in_one_bucket(item: u64, len: u64, column: Column, span: Span) -> Option<i128> {
    let buckets =
        BUCKETS.windows(2).rfind(|step| multiples(step[1], span).min(len / 2) > step[0])?[1];
    let keys = multiples(buckets, span);
    let multiple = 1 + (item + column.index * (item / keys)) % keys;
    Some(span.nearest(i128::from(buckets) * i128::from(multiple)))
}

/// The number of slots in the largest `dict` that `len` keys can fill, which is a power of two. It is kept low
/// enough for the key `slots + 1` to be within `span`.
fn slots(len: u64, span: Span) -> Option<u64> {
    Some(1 << u64::try_from(span.high.min((len * 3 / 2).into()) - 1).ok()?.checked_ilog2()?)
}

/// Python's `dict` looks for the key 1 in the slots 1, 6, 31 and so on: each is five times the last, plus 1. That
/// sequence of slots is called the *chain* here. Returns a key that fills the slot at `index` in the chain.
fn link(index: u64, slots: u64) -> u64 {
    if index == 0 { slots + 1 } else { (5_u64.wrapping_pow(index as u32 + 1) - 1) / 4 % slots }
}

/// Returns the key for item number `item` of a list that attacks Python's `dict`.
///
/// The first items fill as many as they can of the slots in which `dict` looks for the key 1. The later items are
/// the key 1 again and again, and each lookup has to pass all those slots. If an item has several keys, they take
/// turns at being 1, so that no two items are the same.
pub(crate) fn along_one_probe(item: u64, len: u64, column: Column, span: Span) -> Option<i128> {
    let slots = slots(len, span)?;
    // A `dict` grows to `slots` slots once it has a third as many keys, so the chain needs just over that many.
    let links = slots / 3 + 2;
    let key = match item.checked_sub(links) {
        None => link(item, slots),
        Some(later) if later % column.count == column.index => 1,
        Some(later) => link(later / column.count % links, slots),
    };
    Some(span.nearest(key.into()))
}

/// Returns `len` keys for a list in which no key may occur twice: first the keys that attack the hash table, and
/// then filler from the top of `span`. Returns `None` if the pattern attacks no hash table, or if the span is too
/// narrow for the attack.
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

/// Returns distinct keys that attack GCC's `unordered_map`. Harmless keys come first and make the table grow. So
/// the table already has the intended number of buckets when the multiples of that number are inserted.
fn distinct_in_one_bucket(len: u64, span: Span) -> Option<Vec<i128>> {
    let colliding =
        |step: &&[u64]| multiples(step[1], span).min(step[1].min(len).saturating_sub(step[0]));
    let buckets = BUCKETS.windows(2).filter(|step| colliding(step) > 0).max_by_key(colliding)?[1];
    let count = multiples(buckets, span).min(len);
    let others = (span.low..=span.high).filter(|key| key % i128::from(buckets) != 0);
    let multiples = (1..=count).map(|multiple| i128::from(buckets * multiple));
    Some(others.take((buckets.min(len) - count) as usize).chain(multiples).collect())
}

/// Returns distinct keys that attack Python's `dict`.
///
/// The first few slots that `dict` tries for a key depend on the key's higher bits. After those, it follows the
/// chain of slots that `link` describes. So the list starts with keys that fill part of the chain, and goes on
/// with keys whose first few slots are all taken. Each such key has to walk to the end of the filled part, and
/// makes it one slot longer.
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
