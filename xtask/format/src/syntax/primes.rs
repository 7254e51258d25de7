//! Testing and finding primes, quickly enough to fill a long list with them.
//!
//! `shared_io::promises::prime` gives the same answers. That one is submitted with solutions, so it is kept short.

use gridwalk_choices::Span;

/// For each odd prime p below 128, its inverse modulo 2⁶⁴ and `u64::MAX / p`. The prime divides n exactly when
/// `n.wrapping_mul(inverse) <= u64::MAX / p`, so that test needs no division.
const SMALL_PRIMES: [(u64, u64); 30] = {
    let primes = [
        3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89,
        97, 101, 103, 107, 109, 113, 127,
    ];
    let mut table = [(0, 0); 30];
    let mut index = 0;
    while index < primes.len() {
        table[index] = (inverse(primes[index]), u64::MAX / primes[index]);
        index += 1;
    }
    table
};

/// The primes in a span are counted exactly only if it ends below this number.
const SIEVE_LIMIT: i128 = 1 << 21;

/// The part of a span that can hold primes, if there is one.
pub fn prime_candidates(span: Span) -> Option<Span> {
    Span::new(span.low.max(2), span.high.min(u64::MAX.into()))
}

/// The number of primes in the span. For a span that is too long to sieve, this is only an upper bound, by Rosser
/// and Schoenfeld's inequality.
pub fn most_primes_within(span: Span) -> i128 {
    let Some(Span { low, high }) = prime_candidates(span) else { return 0 };
    if high >= SIEVE_LIMIT {
        return (1.25506 * high as f64 / (high as f64).ln()) as i128;
    }
    let (low, high) = (low as usize, high as usize);
    let mut is_composite = vec![false; high + 1];
    for factor in 2..=high.isqrt() {
        if !is_composite[factor] {
            for multiple in (factor * factor..=high).step_by(factor) {
                is_composite[multiple] = true;
            }
        }
    }
    is_composite[low..].iter().filter(|&&is_composite| !is_composite).count() as i128
}

/// The least prime in the span that is at least `value`, or else the greatest prime in the span.
pub fn prime_near(value: i128, span: Span) -> Option<i128> {
    let span = prime_candidates(span)?;
    let [low, value, high] = [span.low, span.nearest(value), span.high].map(|number| number as u64);
    let mut candidates = (value..=high).chain((low..value).rev());
    candidates.find(|&number| is_prime(number)).map(i128::from)
}

/// Trial division, and then the Miller-Rabin test with bases that let no composite of the number's size pass.
#[inline]
pub fn is_prime(number: u64) -> bool {
    if number < 2 || number.is_multiple_of(2) {
        return number == 2;
    }
    for (inverse, greatest_quotient) in SMALL_PRIMES {
        let quotient = number.wrapping_mul(inverse);
        if quotient <= greatest_quotient {
            return quotient == 1;
        }
    }
    if number < 128 * 128 {
        return true;
    }
    let modulus = Modulus { value: number, inverse: inverse(number) };
    if number < 1 << 32 {
        return modulus.passes([2, 7, 61], |a, b| modulus.narrow_product(a, b));
    }
    let product = |a, b| modulus.product(a, b);
    modulus.passes([2], product)
        && modulus.passes([325, 9375, 28_178, 450_775, 9_780_504, 1_795_265_022], product)
}

/// The inverse of an odd number modulo 2⁶⁴, by Newton's method. Each step doubles the number of right bits.
const fn inverse(odd: u64) -> u64 {
    let mut inverse = odd.wrapping_mul(3) ^ 2;
    let mut right_bits = 5;
    while right_bits < 64 {
        inverse = inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse)));
        right_bits *= 2;
    }
    inverse
}

/// An odd modulus, for Montgomery's multiplication. A residue `x` is held as `x * 2⁶⁴`, and a product of two such
/// residues is then reduced with no division.
#[derive(Clone, Copy)]
struct Modulus {
    value: u64,
    inverse: u64,
}

impl Modulus {
    #[inline(always)]
    fn product(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let (reduced, is_negative) =
            ((product >> 64) as u64).overflowing_sub(self.excess(product as u64));
        if is_negative { reduced.wrapping_add(self.value) } else { reduced }
    }

    /// The same for a modulus below 2³², whose products have no high half. A zero is held as the modulus itself.
    #[inline(always)]
    fn narrow_product(self, a: u64, b: u64) -> u64 {
        self.value - self.excess(a * b)
    }

    /// The high half of the multiple of the modulus whose low half is `low`.
    #[inline(always)]
    fn excess(self, low: u64) -> u64 {
        ((u128::from(low.wrapping_mul(self.inverse)) * u128::from(self.value)) >> 64) as u64
    }

    /// Whether the modulus is a strong probable prime to each of the bases, which must be less than it. Their
    /// powers are worked out side by side, so that the processor can overlap the multiplications.
    #[inline(always)]
    fn passes<const N: usize>(self, bases: [u64; N], product: impl Fn(u64, u64) -> u64) -> bool {
        let one = self.value.wrapping_neg() % self.value;
        let minus_one = self.value - one;
        let conversion = (u128::from(one) * u128::from(one) % u128::from(self.value)) as u64;
        let bases = bases.map(|base| product(base, conversion));
        let twos = (self.value - 1).trailing_zeros();
        let exponent = (self.value - 1) >> twos;

        // Taking the exponent two bits at a time halves the multiplications by the base, and needs no branch.
        let squares = bases.map(|base| product(base, base));
        let cubes = std::array::from_fn(|at| product(squares[at], bases[at]));
        let factors = [[one; N], bases, squares, cubes];
        let digit = |place: u32| (exponent >> (2 * place) & 3) as usize;
        let places = exponent.ilog2() / 2;
        let mut powers = factors[digit(places)];
        for place in (0..places).rev() {
            for (power, factor) in powers.iter_mut().zip(factors[digit(place)]) {
                let square = product(*power, *power);
                *power = product(product(square, square), factor);
            }
        }
        powers.into_iter().all(|power| {
            let squarings = std::iter::successors(Some(power), |&x| Some(product(x, x)));
            power == one || squarings.take(twos as usize).any(|x| x == minus_one)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwalk_choices::Random;

    #[test]
    fn the_quick_test_agrees_with_the_shared_one() {
        let random = &mut Random::new(1);
        let pseudoprimes =
            [1_373_653, 25_326_001, 3_215_031_751, 4_759_123_141, 3_825_123_056_546_413_051];
        let near_edges = (0..300).flat_map(|step| [(1 << 32) - 150 + step, u64::MAX - step]);
        let anywhere = Vec::from_iter((0..30_000).map(|_| random.mostly_small(u64::MAX) | 1));
        for number in (0..40_000).chain(pseudoprimes).chain(near_edges).chain(anywhere) {
            let expected = shared_io::promises::prime(number.into()).is_ok();
            assert_eq!(is_prime(number), expected, "{number}");
        }
    }
}
