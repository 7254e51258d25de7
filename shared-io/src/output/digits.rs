//! Integers as text, four digits at a time from a table.

pub const ROOM: usize = 256;
pub type Room = [u8; ROOM];

const E4: u64 = 10_000;
const E8: u64 = E4 * E4;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The four digits of each number below 10,000, as values from 0 to 9, first digit lowest.
static FOURS: [u32; E4 as usize] = {
    let mut table = [0; E4 as usize];
    let mut n = 1;
    while n < table.len() {
        table[n] = table[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    table
};

/// Writes `n` at `at`, then `after`, and returns the index of that. Bytes further on are scribbled
/// over. The last four digits and `after` go in one store, so the next write need not wait for two.
#[inline(always)]
pub fn write(room: &mut Room, at: usize, n: u128, after: u8) -> usize {
    let last = |low| four(low) | u64::from(after ^ b'0') << 32;
    let (at, low) = match u64::try_from(n) {
        Ok(n) if n < E4 => return leading(room, at, last(n), 4),
        Ok(n) if n < E8 * E4 => (leading(room, at, eight(n / E4), 8), n % E4),
        Ok(n) => {
            let at = leading(room, at, eight(n / E4 / E8), 8);
            (put(room, at, eight(n / E4 % E8), 8), n % E4)
        }
        Err(_) => write_wide(room, at, n),
    };
    put(room, at, last(low), 4)
}

/// Writes all but the last four digits, and returns those.
#[cold]
fn write_wide(room: &mut Room, at: usize, n: u128) -> (usize, u64) {
    (write(room, at, n / 10_000, 0), (n % 10_000) as u64)
}

#[inline(always)]
fn four(n: u64) -> u64 {
    FOURS[n as usize].into()
}

#[inline(always)]
fn eight(n: u64) -> u64 {
    four(n / E4) | four(n % E4) << 32
}

/// Writes `count` digits without their leading zeros, but at least one.
#[inline(always)]
fn leading(room: &mut Room, at: usize, digits: u64, count: usize) -> usize {
    let zeros = (digits | 1 << (8 * count - 8)).trailing_zeros() as usize / 8;
    put(room, at, digits >> (8 * zeros), count - zeros)
}

#[inline(always)]
fn put(room: &mut Room, at: usize, digits: u64, count: usize) -> usize {
    room[at..at + 8].copy_from_slice(&(digits ^ ZEROS).to_le_bytes());
    at + count
}
