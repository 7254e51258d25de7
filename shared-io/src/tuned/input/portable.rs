//! Scanning in safe code that runs on any processor. These functions treat eight bytes of text as
//! one `u64`, with the first byte lowest.

use super::batch::{Batch, SLOTS};
use super::window::{Bytes, HISTORY};

/// Multiplying a byte by this repeats it in all eight bytes of a `u64`.
const EACH: u64 = u64::MAX / 255;
const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// Whether the byte is ASCII white space. The other blanks are left to `tokens`.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') <= b'\r' - b'\t')
}

/// Adds about `wanted` integers to an empty batch. `at` is the window's index of a separator. A
/// scanner may stop early, and must stop at any token that is not a plain `i64`.
pub fn scan(batch: &mut Batch, bytes: &Bytes, mut at: usize, wanted: usize) {
    let mut len = 0;
    while len < wanted {
        (batch.values[len % SLOTS], at) = match integer_after(bytes, at) {
            Some(found) => found,
            None => break,
        };
        batch.ends[len % SLOTS] = (at - HISTORY) as u16;
        len += 1;
    }
    batch.len = len;
}

/// Returns the plain integer that follows the separator at `at`, and the index of its end.
#[inline(always)]
pub fn integer_after(bytes: &Bytes, at: usize) -> Option<(i64, usize)> {
    let start = skip_separators(bytes, at + 1);
    let is_negative = bytes[start] == b'-';
    let start = start + usize::from(is_negative);
    let (magnitude, end) = digits(bytes, start, 0)?;
    let n = i64::try_from(magnitude).ok()?;
    (end > start && is_separator(bytes[end])).then_some((if is_negative { -n } else { n }, end))
}

/// Appends the digits at `at` to `value`, which may wrap around, and also returns their end.
/// Returns `None` if there are more than 19.
#[inline(always)]
pub fn digits(bytes: &Bytes, mut at: usize, mut value: u64) -> Option<(u64, usize)> {
    for round in 0..3 {
        // Digits become 0 to 9. Adding 0x76 then sets the top bit of any other byte.
        let word = eight(bytes, at) ^ (EACH * 0x30);
        let others = (word.wrapping_add(EACH * 0x76) | word) & (EACH * 0x80);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            // Shift the other bytes out. A single shift by 64 bits would overflow.
            let last = decimal(word << 8 << (56 - 8 * count));
            let value = value.wrapping_mul(POWERS[count]).wrapping_add(last);
            return (8 * round + count <= 19).then_some((value, at + count));
        }
        value = value.wrapping_mul(100_000_000).wrapping_add(decimal(word));
        at += 8;
    }
    None
}

/// Returns the number whose eight digits are these bytes. They are joined in twos, in fours and in
/// eights.
#[inline]
fn decimal(digits: u64) -> u64 {
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[inline(always)]
pub fn skip_separators(bytes: &Bytes, mut at: usize) -> usize {
    while is_separator(bytes[at]) {
        at += 1;
    }
    at
}

/// Returns the index of the first byte from `at` on that is not visible ASCII. It tests 16 bytes at
/// once, so most words end in the first step, and the loop's branch is easy to predict.
#[inline(always)]
pub fn skip_visible(bytes: &Bytes, mut at: usize) -> usize {
    loop {
        let others = |word: u64| (word.wrapping_sub(EACH * 0x21) | word) & (EACH * 0x80);
        let (low, high) = (others(eight(bytes, at)), others(eight(bytes, at + 8)));
        if low | high != 0 {
            return at + (u128::from(high) << 64 | u128::from(low)).trailing_zeros() as usize / 8;
        }
        at += 16;
    }
}

#[inline]
fn eight(bytes: &Bytes, at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap_or_default())
}
