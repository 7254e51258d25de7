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

/// Writes `n` at `at` and returns the index after it. Bytes further on are scribbled over.
#[inline(always)]
pub fn write(room: &mut Room, at: usize, n: u128) -> usize {
    match u64::try_from(n) {
        Ok(n) => write_u64(room, at, n),
        Err(_) => write_wide(room, at, n),
    }
}

#[inline(always)]
fn write_u64(room: &mut Room, at: usize, n: u64) -> usize {
    if n < E4 {
        leading(room, at, four(n), 4)
    } else if n < E8 * E4 {
        let at = leading(room, at, eight(n / E4), 8);
        put(room, at, four(n % E4), 4)
    } else {
        let high = n / (E8 * E4);
        let at = leading(room, at, eight(high), 8);
        let at = put(room, at, four((n / E8 - high * E4).min(E4 - 1)), 4);
        put(room, at, eight(n % E8), 8)
    }
}

#[cold]
fn write_wide(room: &mut Room, at: usize, n: u128) -> usize {
    let unit = u128::from(E8 * E8);
    let at = write(room, at, n / unit);
    let low = (n % unit) as u64;
    let at = put(room, at, eight(low / E8), 8);
    put(room, at, eight(low % E8), 8)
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
    room[at..at + 8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
    at + count
}
