//! The pseudo-random number generator.

/// The SplitMix64 generator. It is quick, and seeds that differ by one still give unrelated streams of numbers.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    /// Makes a generator from a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Makes an independent generator for each `part` of one seed, such as one for each round of a search.
    pub fn for_part(seed: u64, part: u64) -> Self {
        Self(Self(Self(seed).any() ^ part).any())
    }

    /// Returns 64 random bits.
    #[inline]
    pub fn any(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A uniform number from 0 to `most`.
    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.any()) * (u128::from(most) + 1)) >> 64) as u64
    }

    /// Returns true with the probability 1 / `n`.
    #[inline]
    pub fn one_in(&mut self, n: u64) -> bool {
        self.up_to(n - 1) == 0
    }

    /// Returns a number from 0 to `most` that is usually small: each length in bits is about equally likely.
    pub fn mostly_small(&mut self, most: u64) -> u64 {
        let shift = self.up_to(most.checked_ilog2().unwrap_or(0).into());
        self.up_to(most >> shift)
    }

    /// Returns a random element of `options`, which must not be empty.
    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.up_to(options.len() as u64 - 1) as usize]
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.up_to(index as u64) as usize);
        }
    }
}
