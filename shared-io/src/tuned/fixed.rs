//! Floats with a fixed number of places.

use super::{error::Result, io::Io, output::digits, writable::Writable};

/// A float with a fixed number of places: `Fixed(0.5, 3)` is written `0.500`.
///
/// ```
/// let output = shared_io::run_str("", |io| io.write(shared_io::Fixed(2.0 / 3.0, 4)));
/// assert_eq!(output.unwrap(), "0.6667");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub u8);

impl Writable for Fixed {
    fn write_to(&self, io: &mut Io) -> Result {
        let Self(value, places) = *self;
        let scaled = match scaled(value, places.into()) {
            Some(scaled) => scaled,
            None => return io.write(format!("{value:.*}", places.into())),
        };
        let unit = 10u64.pow(places.into());
        io.append(|room| {
            room[0] = b'-';
            let point =
                digits::write(room, value.is_sign_negative().into(), (scaled / unit).into());
            // Adding `unit` puts a 1 before the fraction, so that its leading zeros are written.
            // The point then overwrites that 1.
            let end = digits::write(room, point, (unit + scaled % unit).into());
            room[point] = b'.';
            end
        })
    }
}

/// Returns `|value| * 10^places`, rounded exactly and with ties to even, as std does. Returns
/// `None` if the value or the number of places is very large or very small.
fn scaled(value: f64, places: u32) -> Option<u64> {
    let bits = value.abs().to_bits();
    // The value is its 53-bit significand divided by 2^shift.
    let shift = 1075u64.checked_sub(bits >> 52)?;
    if !(1..128).contains(&shift) || !(1..=18).contains(&places) {
        return None;
    }
    let exact = u128::from(bits % (1 << 52) + (1 << 52)) * 10u128.pow(places);
    // Add just under a half, or exactly a half if rounding down would give an odd number.
    let is_odd = exact >> shift & 1;
    u64::try_from((exact + (1 << (shift - 1)) - 1 + is_odd) >> shift).ok()
}
