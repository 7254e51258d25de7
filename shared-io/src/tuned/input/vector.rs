//! The scanner for x86-64 processors that have AVX2.
//!
//! A scan first finds where the tokens end, 64 bytes at a time, so that no token has to wait until
//! the one before it is parsed. Then it converts them to numbers. Every load and store goes through
//! a bounds-checked slice, so an `unsafe fn` here requires only that its caller has checked for
//! AVX2.

use super::batch::{Batch, SLOTS};
use super::portable::{self, is_separator};
use super::window::{Bytes, HISTORY};
use std::arch::x86_64::*;

pub fn scan(batch: &mut Batch, bytes: &Bytes, at: usize, wanted: usize) {
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    if has_avx2 && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the features that the function names.
        unsafe { scan_avx2(batch, bytes, at, wanted) }
    } else {
        portable::scan(batch, bytes, at, wanted)
    }
}

/// Parses blocks of 32 one-digit numbers for as long as there are any, and returns the index after
/// them.
#[inline(always)]
unsafe fn scan_single_digits(
    batch: &mut Batch,
    bytes: &Bytes,
    mut at: usize,
    wanted: usize,
) -> usize {
    const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    while batch.len < wanted {
        let block = &bytes[at..=at + 64];
        // SAFETY: the caller checked for AVX2.
        let [separators, digits, _] = unsafe { classify(block) };
        if digits != ODD || separators != !ODD || !is_separator(block[64]) {
            break;
        }
        let values = &mut batch.values[batch.len..][..32];
        let ends = &mut batch.ends[batch.len..][..32];
        for i in 0..32 {
            let pair = u16::from_le_bytes([block[2 * i], block[2 * i + 1]]);
            values[i] = i64::from(pair >> 8 & 15);
            ends[i] = (at - HISTORY + 2 * i + 2) as u16;
        }
        batch.len += 32;
        at += 64;
    }
    at
}

/// Records the ends of the tokens of the form `-?[0-9]+` from `at` on. Returns how many ends the
/// batch then has.
#[inline(always)]
unsafe fn find_ends(batch: &mut Batch, bytes: &Bytes, mut at: usize, wanted: usize) -> usize {
    let mut len = batch.len;
    let (mut after_digit, mut after_minus) = (0, 0);
    while len < wanted {
        // SAFETY: the caller checked for AVX2.
        let [separators, digits, minuses] = unsafe { classify(&bytes[at..]) };
        let after_digits = digits << 1 | after_digit;
        let after_minuses = minuses << 1 | after_minus;
        // A minus may not follow a digit, and only a digit may follow a minus. The scan keeps the
        // ends that come before the first byte that is out of place.
        let unusual = !(digits | (separators | minuses & !after_digits) & !after_minuses);
        let mut ends = separators & after_digits & !unusual & unusual.wrapping_sub(1);
        let total = len + ends.count_ones() as usize;
        // The ends are written four at a time, even if some are then garbage. That leaves fewer
        // branches to mispredict.
        while len < total {
            for end in &mut batch.ends[len..len + 4] {
                *end = (at - HISTORY + ends.trailing_zeros() as usize) as u16;
                ends &= ends.wrapping_sub(1);
            }
            len += 4;
        }
        len = total;
        if unusual != 0 {
            break;
        }
        (after_digit, after_minus) = (digits >> 63, minuses >> 63);
        at += 64;
    }
    len
}

/// Returns masks of the separators, the digits and the minus signs among 64 bytes, with one bit for
/// each byte.
#[inline(always)]
unsafe fn classify(block: &[u8]) -> [u64; 3] {
    let mut masks = [0; 3];
    for (half, bytes) in block[..64].chunks_exact(32).enumerate() {
        // SAFETY: the caller checked for AVX2, and the load reads the chunk's 32 bytes.
        unsafe {
            let text = _mm256_loadu_si256(bytes.as_ptr().cast());
            let separators =
                _mm256_or_si256(between(text, b' ', b' '), between(text, b'\t', b'\r'));
            let kinds = [separators, between(text, b'0', b'9'), between(text, b'-', b'-')];
            for (mask, kind) in masks.iter_mut().zip(kinds) {
                *mask |= u64::from(_mm256_movemask_epi8(kind) as u32) << (32 * half);
            }
        }
    }
    masks
}

/// Marks the bytes from `first` to `last`. The comparison is signed, so the bytes are first shifted
/// until `last` is the greatest `i8`.
#[inline(always)]
unsafe fn between(text: __m256i, first: u8, last: u8) -> __m256i {
    // SAFETY: the caller checked for AVX2.
    unsafe {
        let shifted = _mm256_add_epi8(text, _mm256_set1_epi8((127 - last) as i8));
        _mm256_cmpgt_epi8(shifted, _mm256_set1_epi8((126 - last + first) as i8))
    }
}

/// Fills the batch. Four tokens are converted at once, one in each 64-bit lane. Each is taken eight
/// digits at a time, starting from its end.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn scan_avx2(batch: &mut Batch, bytes: &Bytes, at: usize, wanted: usize) {
    // SAFETY: the caller checked for AVX2, and the store writes the four values of its slice.
    unsafe {
        let at = scan_single_digits(batch, bytes, at, wanted);
        let len = find_ends(batch, bytes, at, wanted);
        let times = |lanes, factor| _mm256_mul_epu32(lanes, _mm256_set1_epi64x(factor));
        let mut slot = batch.len;
        while slot < len.min(SLOTS - 4) {
            let ends = &batch.ends[slot..slot + 4];
            let (mut open, mut minus) = (_mm256_set1_epi8(-1), _mm256_setzero_si256());
            let [last, middle] = load_reversed(bytes, ends, 16);
            let low = eight_digits(last, &mut open, &mut minus);
            let high = eight_digits(middle, &mut open, &mut minus);
            let mut value = _mm256_add_epi64(low, times(high, 100_000_000));
            if _mm256_movemask_epi8(open) != 0 {
                let top = eight_digits(load_reversed(bytes, ends, 32)[0], &mut open, &mut minus);
                // `i64::MAX` is a little over 922 * 10^16.
                let too_large = _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(921));
                if _mm256_movemask_epi8(_mm256_or_si256(open, too_large)) != 0 {
                    break;
                }
                // 10^16 is 5^8 * 5^8 * 2^16, and each factor has to fit 32 bits.
                let top = _mm256_slli_epi64(times(times(top, 390_625), 390_625), 16);
                value = _mm256_add_epi64(value, top);
            }
            // This negates the lanes that had a minus sign, and leaves the others as they are.
            let positive = _mm256_cmpeq_epi64(minus, _mm256_setzero_si256());
            value = _mm256_sub_epi64(positive, _mm256_xor_si256(value, positive));
            _mm256_storeu_si256(batch.values[slot..slot + 4].as_mut_ptr().cast(), value);
            slot += 4;
        }
        batch.len = slot.min(len);
    }
}

/// For each of four tokens, loads the 16 bytes that start `back` bytes before its end, in reverse
/// order. Returns a vector of the later eight bytes of each, and a vector of the earlier eight.
#[inline(always)]
unsafe fn load_reversed(bytes: &Bytes, ends: &[u16], back: usize) -> [__m256i; 2] {
    let text = |i: usize| bytes[HISTORY + usize::from(ends[i]) - back..][..16].as_ptr().cast();
    // SAFETY: the caller checked for AVX2, and each pointer is to a slice of 16 bytes.
    unsafe {
        let reverse = _mm_set_epi64x(0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
        let reverse = _mm256_broadcastsi128_si256(reverse);
        let even = _mm256_shuffle_epi8(_mm256_loadu2_m128i(text(2), text(0)), reverse);
        let odd = _mm256_shuffle_epi8(_mm256_loadu2_m128i(text(3), text(1)), reverse);
        [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)]
    }
}

/// Returns the value of the digits at the low end of each lane. `open` marks the lanes whose tokens
/// may have more digits; the other lanes give 0. A lane stays open if all its eight bytes are
/// digits. If its digits end at a minus sign, that is recorded in `minus`.
#[inline(always)]
unsafe fn eight_digits(text: __m256i, open: &mut __m256i, minus: &mut __m256i) -> __m256i {
    // SAFETY: the caller checked for AVX2.
    unsafe {
        let text = _mm256_and_si256(text, *open);
        let zeros = _mm256_set1_epi8(b'0' as i8);
        let others = _mm256_cmpgt_epi8(zeros, text);
        // Subtracting 1 sets every bit below the first byte that is not a digit.
        let below = _mm256_add_epi64(others, _mm256_set1_epi8(-1));
        let signs = _mm256_cmpeq_epi8(text, _mm256_set1_epi8(b'-' as i8));
        *minus = _mm256_or_si256(*minus, _mm256_andnot_si256(below, signs));
        *open = _mm256_cmpeq_epi64(others, _mm256_setzero_si256());
        let digits = _mm256_subs_epu8(text, zeros);
        let digits = _mm256_and_si256(digits, _mm256_andnot_si256(others, below));
        let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
        let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 << 16 | 1));
        let fours = _mm256_or_si256(fours, _mm256_srli_epi64(fours, 16));
        _mm256_madd_epi16(fours, _mm256_set1_epi64x(10_000 << 16 | 1))
    }
}
