//! Drawing a route on a grid, as SVG.
//!
//! A problem's `examples/draw.rs` reads one query and returns a [`Canvas`]. It names cells, and the
//! canvas works out sizes and places. `cargo xtask show` runs it.
//!
//! ```no_run
//! use gridwalk_kit::canvas::{drawing, limit, Canvas, Fill, Grid, Result};
//! use shared_io::Io;
//!
//! fn draw(io: &mut Io) -> Result<Canvas> {
//!     let length = io.read_in(1..)?;
//!     limit(length <= 20, "at most 20 cells are drawn")?;
//!     let cells: Vec<_> = (1..=length).map(|x| (x, 0)).collect();
//!     let mut canvas = Canvas::new(Grid::Squares, "A walk along a corridor");
//!     for &cell in &cells {
//!         canvas.cell(cell, Fill::Plain).label(cell, cell.0);
//!     }
//!     canvas.route(&cells);
//!     Ok(canvas)
//! }
//!
//! drawing(draw);
//! ```
//!
//! Cells are named by (x, y), where y grows downwards. [`shortest_route`] finds a route to draw, and
//! [`drawing_of_queries`] draws the query that failed. [`Canvas::steps`] lets a test replay the route.
//!
//! Cargo builds all examples into one folder, so give the drawing a name of its own in `Cargo.toml`:
//!
//! ```toml
//! [[example]]
//! name = "corridor-draw"
//! path = "examples/draw.rs"
//! ```

// The larger functions here are `#[inline]`, so that their code is generated only when a drawing
// uses them. That shortens the kit's own build, which every first `check` waits for.

mod entry;
mod grid;
mod layout;
mod search;
mod svg;
#[cfg(test)]
mod tests;

pub use entry::{drawing, drawing_of_queries, limit, Error, Result};
pub use grid::{Cell, Grid};
pub use search::shortest_route;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// What a cell's colour says about it. Each has a shade for light pages and one for dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fill {
    /// Light grey: an ordinary cell.
    Plain,
    /// The background's colour: a hole or a blank.
    Empty,
    /// Dark grey: a cell that cannot be entered.
    Wall,
    /// Pale blue: a cell to notice, such as one on the route.
    Marked,
    /// Blue: where something starts, or the piece that moves.
    Start,
    /// Orange: the cell to reach.
    Goal,
}

/// A picture of cells, labels and steps. `to_string` gives its SVG.
///
/// ```
/// use gridwalk_kit::canvas::{Canvas, Fill, Grid};
///
/// let mut canvas = Canvas::new(Grid::Hexagons, "One step down");
/// canvas.cell((0, 0), Fill::Start).label((0, 0), 1);
/// canvas.cell((0, 1), Fill::Goal).label((0, 1), 2);
/// canvas.route(&[(0, 0), (0, 1)]);
/// assert_eq!(canvas.to_string().matches(r#"class="step""#).count(), 1);
/// ```
#[derive(Debug)]
pub struct Canvas {
    grid: Grid,
    title: String,
    /// The panels, of which there is always at least one. All drawing goes into the last.
    panels: Vec<Panel>,
}

#[derive(Debug, Default)]
struct Panel {
    caption: String,
    cells: BTreeMap<Cell, Fill>,
    labels: BTreeMap<Cell, String>,
    steps: Vec<(Cell, Cell)>,
}

impl Canvas {
    /// An empty picture. Lines of the title after its first are set smaller, as a legend.
    pub fn new(grid: Grid, title: impl Display) -> Self {
        Self { grid, title: title.to_string(), panels: vec![Panel::default()] }
    }

    /// Draws a cell, or gives it another colour.
    #[inline]
    pub fn cell(&mut self, cell: Cell, fill: Fill) -> &mut Self {
        self.current().cells.insert(cell, fill);
        self
    }

    /// Writes on a cell, in place of any earlier label. Cells grow to fit the longest label.
    ///
    /// Lines after the first are set smaller. To number an axis, put labels on cells that are not
    /// drawn.
    pub fn label(&mut self, cell: Cell, text: impl Display) -> &mut Self {
        self.current().labels.insert(cell, text.to_string());
        self
    }

    /// Draws an arrow from each cell to the next. Each is one element of class `step`.
    ///
    /// Arrows between the same two cells are set side by side.
    #[inline]
    pub fn route(&mut self, cells: &[Cell]) -> &mut Self {
        self.current().steps.extend(cells.windows(2).map(|pair| (pair[0], pair[1])));
        self
    }

    /// Starts a new small picture under a caption. Panels are set in rows, like words on a page.
    ///
    /// ```
    /// # use gridwalk_kit::canvas::{Canvas, Fill, Grid};
    /// let mut canvas = Canvas::new(Grid::Squares, "A tile slides right");
    /// canvas.panel("before").cell((0, 0), Fill::Start).cell((1, 0), Fill::Empty);
    /// canvas.panel("after").cell((0, 0), Fill::Empty).cell((1, 0), Fill::Start);
    /// ```
    pub fn panel(&mut self, caption: impl Display) -> &mut Self {
        self.panels.pop_if(|last| last.caption.is_empty() && last.places().next().is_none());
        self.panels.push(Panel { caption: caption.to_string(), ..Panel::default() });
        self
    }

    /// Where each step starts and ends, in the order drawn, for a test to check.
    ///
    /// ```
    /// # use gridwalk_kit::canvas::{Canvas, Grid};
    /// let mut canvas = Canvas::new(Grid::Squares, "Round a corner");
    /// canvas.route(&[(0, 0), (1, 0), (1, 1)]);
    /// assert_eq!(canvas.steps(), [((0, 0), (1, 0)), ((1, 0), (1, 1))]);
    /// ```
    #[inline]
    pub fn steps(&self) -> Vec<(Cell, Cell)> {
        self.panels.iter().flat_map(|panel| &panel.steps).copied().collect()
    }

    fn current(&mut self) -> &mut Panel {
        self.panels.last_mut().expect("a canvas has a panel")
    }
}

impl Panel {
    /// Every cell that has something drawn on it, some more than once.
    fn places(&self) -> impl Iterator<Item = Cell> + '_ {
        let ends = self.steps.iter().flat_map(|&(from, to)| [from, to]);
        self.cells.keys().chain(self.labels.keys()).copied().chain(ends)
    }
}

impl Display for Canvas {
    #[inline]
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        svg::write(self, out)
    }
}
