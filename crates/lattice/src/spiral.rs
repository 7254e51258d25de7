//! Hexagonal cells numbered in a clockwise spiral from cell 1 at (0, 0).

/// The six steps to a neighbour, clockwise from straight down. They are also cells 2 to 7.
pub const STEPS: [(i64, i64); 6] = [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)];

/// The greatest cell number that [`position`] is tested for.
pub const LAST_CELL: i64 = 1_000_000_000_000_000_000;

/// The coordinates of a cell from 1 to [`LAST_CELL`]. O(1).
///
/// Ring p is a hexagon with sides of p steps. Its cells are the 6p that follow its corner (p, 0),
/// clockwise, so a cell is some whole sides and some steps away from that corner.
#[inline]
pub fn position(cell: i64) -> (i64, i64) {
    if cell == 1 {
        return (0, 0);
    }
    let ring = ring(cell);
    let along_ring = cell - last_in_ring(ring - 1);
    let (side, along_side) = ((along_ring / ring) as usize, along_ring % ring);
    let (corner, step) = (STEPS[(side + 5) % 6], STEPS[(side + 1) % 6]);
    (ring * corner.0 + along_side * step.0, ring * corner.1 + along_side * step.1)
}

/// The first ring that ends at `cell` or later. As ring p ends near 3p², the root is it or one less.
#[inline]
fn ring(cell: i64) -> i64 {
    let root = crate::isqrt(cell / 3);
    root + i64::from(last_in_ring(root) < cell)
}

#[inline]
fn last_in_ring(ring: i64) -> i64 {
    3 * ring * (ring + 1) + 1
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
