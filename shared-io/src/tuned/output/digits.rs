//! Integers as text, four digits at a time from a table.

/// The most bytes that are added to the output buffer in one step.
pub const ROOM: usize = 256;
/// The free space in the output buffer that one step may write to.
pub type Room = [u8; ROOM];

const E4: u64 = 10_000;
const E8: u64 = E4 * E4;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

struct Tables {
    /// The four digits of each number, as values from 0 to 9, first digit lowest.
    fours: [u32; 10_000],
    /// The text of each number below 1,000, padded with line breaks. `lengths` has their lengths.
    shorts: [u32; 1000],
    lengths: [u8; 1000],
}

static TABLES: Tables = {
    let (mut fours, mut shorts, mut lengths) = ([0; 10_000], [0; 1000], [0; 1000]);
    let mut n = 0;
    while n < 10_000 {
        fours[n] = fours[n / 10] >> 8 | (n as u32 % 10) << 24;
        if n < 1000 {
            let len = 1 + (n > 9) as u8 + (n > 99) as u8;
            shorts[n] = (fours[n] | ZEROS as u32) >> (32 - 8 * len) | 0x0A0A_0A0A << (8 * len);
            lengths[n] = len;
        }
        n += 1;
    }
    Tables { fours, shorts, lengths }
};

/// Writes `n`, which must be below 1,000, and a line break after it. Returns the index of that line
/// break.
#[inline(always)]
pub fn write_short(room: &mut Room, at: usize, n: usize) -> usize {
    room[at..at + 4].copy_from_slice(&TABLES.shorts[n].to_le_bytes());
    // The mask changes no length, but spares the caller a bounds check.
    at + usize::from(TABLES.lengths[n] & 3)
}

/// Writes `n` at `at`, and returns the index after it. A few further bytes may be overwritten too.
#[inline(always)]
pub fn write(room: &mut Room, at: usize, n: u128) -> usize {
    match u64::try_from(n) {
        Ok(n) if n < 1000 => write_short(room, at, n as usize),
        Ok(n) if n < E8 * E4 => {
            let at = put_trimmed(room, at, eight(n / E4));
            put(room, at, four(n % E4), 4)
        }
        Ok(n) => {
            let top = n / (E8 * E4);
            let at = put_trimmed(room, at, eight(top));
            let at = put(room, at, four(n / E8 - top * E4), 4);
            put(room, at, eight(n % E8), 8)
        }
        Err(_) => write_wide(room, at, n),
    }
}

#[cold]
fn write_wide(room: &mut Room, at: usize, n: u128) -> usize {
    let at = write(room, at, n / 100_000_000);
    put(room, at, eight((n % 100_000_000) as u64), 8)
}

#[inline]
fn four(n: u64) -> u64 {
    TABLES.fours[n as usize].into()
}

/// Returns the eight digits of `n`, which must be below 10^8. It is divided as a `u32`, which is
/// faster.
#[inline]
fn eight(n: u64) -> u64 {
    four((n as u32 / 10_000).into()) | four((n as u32 % 10_000).into()) << 32
}

/// Writes eight digits without their leading zeros. If all are zeros, it writes nothing.
#[inline(always)]
fn put_trimmed(room: &mut Room, at: usize, digits: u64) -> usize {
    let zeros = digits.trailing_zeros() / 8;
    put(room, at, digits.wrapping_shr(8 * zeros), 8 - zeros as usize)
}

#[inline]
fn put(room: &mut Room, at: usize, digits: u64, count: usize) -> usize {
    room[at..at + 8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
    at + count
}
