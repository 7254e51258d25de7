//! Reading short tokens one by one with SSE2, which every x86-64 processor has.
//!
//! This serves words, floats and the few integers between words, for which the batches of
//! `vector` would be too long. Each function returns `None` for a token that is not plain.

use super::float::Decimal;
use super::portable::is_separator;
use super::window::Bytes;
use std::arch::x86_64::*;
use std::ops::Range;

/// The tokens of visible ASCII that end within 32 bytes of the window. Finding them all at once
/// means that no token has to wait until the end of the one before it is known.
pub struct Tokens {
    at: usize,
    /// One bit for each byte from `at` on, which is set where a token starts.
    starts: u32,
    /// The same for the separator after each token.
    ends: u32,
}

impl Tokens {
    #[inline(always)]
    pub fn starting_at(bytes: &Bytes, at: usize) -> Self {
        let (mut visible, mut separators) = (0, 0);
        for (half, text) in bytes[at..at + 32].chunks_exact(16).enumerate() {
            let text = load(text);
            visible |= between(text, b'!', 0x7F) << (16 * half);
            separators |= separators_in(text) << (16 * half);
        }
        let unusual = !(visible | separators);
        let before_unusual = unusual.wrapping_sub(1) & !unusual;
        let after_visible = visible << 1;
        Self {
            at,
            starts: visible & !after_visible,
            ends: separators & after_visible & before_unusual,
        }
    }

    #[inline(always)]
    pub fn take_first(&mut self) -> Option<Range<usize>> {
        if self.ends == 0 {
            return None;
        }
        let [start, end] =
            [self.starts, self.ends].map(|bits| self.at + bits.trailing_zeros() as usize % 32);
        self.starts &= self.starts.wrapping_sub(1);
        self.ends &= self.ends - 1;
        Some(start..end)
    }
}

/// The token's value, if it is an optional minus sign and up to 16 digits.
#[inline(always)]
pub fn short_integer(bytes: &Bytes, token: Range<usize>) -> Option<i64> {
    let is_negative = bytes[token.start] == b'-';
    let count = token.end - token.start - usize::from(is_negative);
    let magnitude = last_digits(load(&bytes[token.end - 16..token.end]), count)? as i64;
    Some(if is_negative { -magnitude } else { magnitude })
}

/// Takes apart the float at `start`, if it has no exponent and at most 16 bytes.
#[inline(always)]
pub fn short_decimal(bytes: &Bytes, start: usize) -> Option<Decimal> {
    // The token starts at `around[17]`. A slice of a fixed length needs only one bounds check.
    let around = &bytes[start - 17..start + 17];
    let text = load(&around[17..]);
    let len = (!between(text, b'!', 0x7F)).trailing_zeros().min(16) as usize;
    let point = (equal(text, b'.') | 1 << len).trailing_zeros() as usize;
    let point_len = usize::from(point < len);
    let places = len.wrapping_sub(point + point_len) % 16;
    // Taking the whole part from one byte further back closes the gap that the point leaves.
    let (fraction, whole) = (load(&around[len + 1..]), load(&around[len + 1 - point_len..]));
    let in_fraction = last_bytes(places);
    // SAFETY: every x86-64 processor has SSE2.
    let joined = unsafe {
        _mm_or_si128(_mm_and_si128(in_fraction, fraction), _mm_andnot_si128(in_fraction, whole))
    };
    let digits = last_digits(joined, len - point_len - usize::from(around[17] == b'-'))?;
    is_separator(around[17 + len]).then_some(Decimal { digits, places, end: start + len })
}

/// The value of the last `count` bytes, if they are from 1 to 16 digits.
#[inline(always)]
fn last_digits(text: __m128i, count: usize) -> Option<u64> {
    if !(1..=16).contains(&count) {
        return None;
    }
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        let digits = _mm_and_si128(_mm_sub_epi8(text, _mm_set1_epi8(0x30)), last_bytes(count));
        // Adding 0x76 sets the top bit of any byte that is greater than 9.
        if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x76))) != 0 {
            return None;
        }
        let twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
        let eights =
            _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000));
        let eights = _mm_cvtsi128_si64(eights) as u64;
        Some(u64::from(eights as u32) * 100_000_000 + (eights >> 32))
    }
}

/// A mask that keeps the last `count` bytes.
#[inline(always)]
fn last_bytes(count: usize) -> __m128i {
    const ZEROS_THEN_ONES: &[u8] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
        \xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    load(&ZEROS_THEN_ONES[count..])
}

#[inline(always)]
fn load(text: &[u8]) -> __m128i {
    // SAFETY: the load reads the slice's 16 bytes, and needs no alignment.
    unsafe { _mm_loadu_si128(text[..16].as_ptr().cast()) }
}

/// One bit for each byte, which is set if the byte is from `first` to `last`. The comparison is
/// signed, so the bytes are first shifted until `last` is the greatest `i8`.
#[inline(always)]
fn between(text: __m128i, first: u8, last: u8) -> u32 {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        let shifted = _mm_add_epi8(text, _mm_set1_epi8((127 - last) as i8));
        _mm_movemask_epi8(_mm_cmpgt_epi8(shifted, _mm_set1_epi8((126 + first - last) as i8))) as u32
    }
}

#[inline(always)]
fn equal(text: __m128i, byte: u8) -> u32 {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(text, _mm_set1_epi8(byte as i8))) as u32 }
}

#[inline(always)]
fn separators_in(text: __m128i) -> u32 {
    equal(text, b' ') | between(text, b'\t', b'\r')
}
