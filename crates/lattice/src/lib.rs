//! The arithmetic that more than one solution needs.

#![warn(missing_docs)]

pub mod spiral;

/// The greatest integer whose square is at most `n`. O(1), and exact for `n` below 2^62.
///
/// A float's root can be one too high once `n` has more than 52 bits, but never too low.
#[inline]
pub fn isqrt(n: i64) -> i64 {
    let root = (n as f64).sqrt() as i64;
    if n < 1 << 52 {
        return root;
    }
    root - i64::from(root * root > n)
}

#[cfg(test)]
mod tests {
    use super::isqrt;

    #[test]
    fn small_roots_are_exact() {
        for n in 0..100_000 {
            let root = isqrt(n);
            assert!(root * root <= n && n < (root + 1) * (root + 1), "{n}");
        }
    }

    #[test]
    fn the_root_steps_exactly_at_each_square() {
        gridwalk_kit::for_seeds(0..5000, |g| {
            let root = g.int(1..=(1 << 31) - 1);
            assert_eq!(isqrt(root * root - 1), root - 1);
            assert_eq!(isqrt(root * root), root);
            assert_eq!(isqrt(root * root + 2 * root), root);
        });
    }
}
