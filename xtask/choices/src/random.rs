//! The random source.

/// SplitMix64. It is quick, and seeds that differ by one still give unrelated streams.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    /// The stream of this seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// One of many streams that belong to a seed, such as that of one round.
    pub fn for_part(seed: u64, part: u64) -> Self {
        Self(Self(Self(seed).any() ^ part).any())
    }

    /// Any 64 bits.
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

    /// True once in `n` times.
    #[inline]
    pub fn one_in(&mut self, n: u64) -> bool {
        self.up_to(n - 1) == 0
    }

    /// A number from 0 to `most` whose length in bits is uniform.
    pub fn mostly_small(&mut self, most: u64) -> u64 {
        let shift = self.up_to(most.checked_ilog2().unwrap_or(0).into());
        self.up_to(most >> shift)
    }

    /// One of `options`, of which there must be some.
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
