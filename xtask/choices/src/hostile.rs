//! Keys that make a library's hash table take quadratic time. People hack solutions with these.

use crate::Span;

/// The numbers of buckets that GCC's `unordered_map` goes through as it grows.
const BUCKETS: [u64; 11] =
    [257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061];

/// Multiples of the greatest number of buckets that so many such keys make the table grow to.
pub fn in_one_bucket(item: u64, len: u64, span: Span) -> Option<i128> {
    let keys = |buckets: u64| {
        u64::try_from(span.high / i128::from(buckets)).map_or(0, |keys| keys.min(buckets))
    };
    let buckets = BUCKETS.windows(2).rfind(|step| keys(step[1]).min(len / 2) > step[0])?[1];
    Some(span.nearest(i128::from(buckets) * i128::from(1 + item % keys(buckets))))
}

/// Python's `dict` looks for the key 1 in the slots 1, 6, 31 and so on: each is five times the last, plus 1.
/// These keys fill as many of those slots as they can, and then that key comes again and again.
pub fn along_one_probe(item: u64, len: u64, span: Span) -> Option<i128> {
    let slots =
        1_u64 << u64::try_from(span.high.min((len * 3 / 2).into()) - 1).ok()?.checked_ilog2()?;
    // A table grows to this many slots once it has a third as many keys.
    let key = match item {
        0 => slots + 1,
        _ if item > slots / 3 + 1 => 1,
        _ => (5_u64.wrapping_pow(item as u32 + 1) - 1) / 4 % slots,
    };
    Some(span.nearest(key.into()))
}
