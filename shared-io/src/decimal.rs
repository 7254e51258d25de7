//! Turning a decimal's digits into a float, for both readers.

/// The powers of ten that [`divide`] can take, by their exponents.
pub const UNITS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// The correctly rounded quotient, for a `unit` that is an integer below 2^53.
#[inline(always)]
pub fn divide(digits: u64, unit: f64) -> f64 {
    if digits < 1 << 53 {
        // Both numbers are exact as `f64`s, so only the division rounds.
        return digits as i64 as f64 / unit;
    }
    // The quotient has over 64 bits, of which the conversion keeps 53. Setting the lowest bit for a
    // remainder keeps a number that is just above a tie from being rounded as a tie.
    let (scaled, unit) = (u128::from(digits) << 64, u128::from(unit as u64));
    ((scaled / unit) | u128::from(scaled % unit > 0)) as f64 / (1u128 << 64) as f64
}
