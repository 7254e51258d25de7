//! The three shapes of cell, and where each cell lies in the plane.

/// A cell's coordinates (x, y), each within ±10¹². x grows to the right, and y downwards.
pub type Cell = (i64, i64);

/// A place in the plane, as (x, y).
pub(super) type Point = (f64, f64);

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;

/// The shape of the cells, which gives their coordinates a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// x is the column, and y the row.
    Squares,
    /// y is the row, and x counts triangles along it. A triangle points up if x + y is even.
    Triangles,
    /// x is the column. (0, 1) is straight below (0, 0), and (1, 0) is to its lower right.
    Hexagons,
}

impl Grid {
    /// The cells that share an edge with `cell`.
    ///
    /// ```
    /// # use gridwalk_kit::canvas::Grid;
    /// assert_eq!(Grid::Triangles.neighbours((0, 0)), [(1, 0), (-1, 0), (0, 1)]);
    /// ```
    #[inline]
    pub fn neighbours(self, cell: Cell) -> Vec<Cell> {
        let offsets: &[Cell] = match self {
            Self::Squares => &[(1, 0), (-1, 0), (0, 1), (0, -1)],
            Self::Triangles if points_up(cell) => &[(1, 0), (-1, 0), (0, 1)],
            Self::Triangles => &[(1, 0), (-1, 0), (0, -1)],
            Self::Hexagons => &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)],
        };
        offsets.iter().map(|(dx, dy)| (cell.0 + dx, cell.1 + dy)).collect()
    }

    /// The cell's centre, on a scale where the centres of neighbours are 1 apart.
    pub(super) fn centre(self, cell: Cell) -> Point {
        let (x, y) = (cell.0 as f64, cell.1 as f64);
        match self {
            Self::Squares => (x, y),
            Self::Triangles if points_up(cell) => (x * HALF_ROOT_3, 1.5 * y + 0.5),
            Self::Triangles => (x * HALF_ROOT_3, 1.5 * y),
            Self::Hexagons => (x * HALF_ROOT_3, y + x / 2.0),
        }
    }

    /// The cell's corners, relative to its centre, on the same scale as [`Self::centre`].
    pub(super) fn corners(self, cell: Cell) -> &'static [Point] {
        /// A hexagon's side.
        const SIDE: f64 = 0.5 / HALF_ROOT_3;
        const HALF_SIDE: f64 = SIDE / 2.0;
        match self {
            Self::Squares => &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
            Self::Triangles if points_up(cell) => {
                &[(0.0, -1.0), (HALF_ROOT_3, 0.5), (-HALF_ROOT_3, 0.5)]
            }
            Self::Triangles => &[(0.0, 1.0), (-HALF_ROOT_3, -0.5), (HALF_ROOT_3, -0.5)],
            Self::Hexagons => &[
                (-SIDE, 0.0),
                (-HALF_SIDE, -0.5),
                (HALF_SIDE, -0.5),
                (SIDE, 0.0),
                (HALF_SIDE, 0.5),
                (-HALF_SIDE, 0.5),
            ],
        }
    }
}

fn points_up((x, y): Cell) -> bool {
    x.rem_euclid(2) == y.rem_euclid(2)
}
