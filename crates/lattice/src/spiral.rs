//! Hexagonal cells numbered in a clockwise spiral from cell 1 at (0, 0).

/// The six steps to a neighbour, clockwise from straight down. They are also cells 2 to 7.
pub const STEPS: [(i64, i64); 6] = [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)];

/// The greatest cell number that [`position`] is tested for.
pub const LAST_CELL: i64 = 1_000_000_000_000_000_000;

/// The coordinates of a cell from 1 to [`LAST_CELL`]. O(1).
///
/// Ring p is a hexagon with sides of p steps. Its cells are the 6p that follow its corner (p, 0),
/// clockwise. On that walk each coordinate rises or falls by 1 a step, and rests at p and at -p:
///
/// ```text
/// steps   0    p   2p   3p   4p   5p   6p
///     x   p    0   -p   -p    0    p    p
///     y   0    p    p    0   -p   -p    0
/// ```
#[inline]
pub fn position(cell: i64) -> (i64, i64) {
    let p = ring(cell);
    let steps = cell - (3 * p * (p - 1) + 1);
    let x = (p - steps).max(steps - 4 * p);
    let y = steps.min(3 * p - steps).max(steps - 6 * p);
    (x.max(-p).min(p), y.max(-p).min(p))
}

/// In ring p, (cell + 1)/3 runs from p² - p + 1 to p² + p: the numbers whose root rounds to p.
#[inline]
fn ring(cell: i64) -> i64 {
    let twice_the_root = crate::isqrt(4 * ((cell + 1) / 3));
    (twice_the_root + 1) >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance_from_centre((x, y): (i64, i64)) -> i64 {
        (x.abs() + y.abs() + (x + y).abs()) / 2
    }

    /// The next cell is adjacent, and lies further clockwise in the same ring or opens the next.
    fn assert_spiral_continues(cell: i64) {
        let (here, next) = (position(cell), position(cell + 1));
        assert!(STEPS.contains(&(next.0 - here.0, next.1 - here.1)), "{cell}");
        let ring = distance_from_centre(here);
        if here == (ring, 0) {
            assert_eq!((cell, next), (3 * ring * ring + 3 * ring + 1, (ring, 1)));
        } else {
            assert_eq!(distance_from_centre(next), ring, "{cell}");
            assert!(here.0 * next.1 > here.1 * next.0, "{cell}");
        }
    }

    #[test]
    fn the_first_cells_and_the_last_are_in_place() {
        assert_eq!([2, 3, 4, 5, 6, 7].map(position), STEPS);
        (1..10_000).for_each(assert_spiral_continues);
        assert_eq!(position(LAST_CELL), (79_532_647, -577_350_269));
    }

    #[test]
    fn the_spiral_continues_anywhere_and_around_every_corner() {
        gridwalk_kit::for_seeds(0..5000, |g| {
            assert_spiral_continues(g.int(1..=LAST_CELL - 1));
            let ring = g.int(1..=577_350_268);
            for side in 0..=6 {
                let corner = 3 * ring * (ring - 1) + 1 + side * ring;
                assert_spiral_continues(corner);
                assert_spiral_continues(1.max(corner - 1));
            }
        });
    }
}
