//! Sizes and places in pixels, chosen so that nothing overlaps or is cut off.

use super::grid::Point;
use super::{Canvas, Cell, Grid, Panel};
use std::collections::BTreeMap;

/// The font sizes of a text's first line, and of its later lines.
pub type Font = [f64; 2];
pub const TITLE_FONT: Font = [15.0, 12.0];
pub const LABEL_FONT: Font = [13.0, 10.0];
/// A line's height, as a multiple of its font size.
pub const LINE_HEIGHT: f64 = 1.25;
pub const MARGIN: f64 = 16.0;
/// The space to leave for an arrow between two labels: horizontally, and vertically.
const ARROW_ROOM: Point = (22.0, 16.0);
/// The distance between parallel arrows that join the same two cells. Each such arrow has its own
/// *lane*.
const LANE_WIDTH: f64 = 10.0;
/// A row of panels wraps at about the width of a page of text.
const ROW_WIDTH: f64 = 850.0;

pub struct Layout {
    /// The width and height of the whole picture.
    pub size: Point,
    grid: Grid,
    /// The distance between the centres of neighbouring cells.
    scale: f64,
    /// The top left of what is drawn, in the grid's own units.
    origin: Point,
    /// Every panel has the same size, so that a cell has the same place in each.
    panel_size: Point,
    caption_height: f64,
    columns: usize,
    title_height: f64,
}

impl Layout {
    #[inline]
    pub fn new(canvas: &Canvas) -> Self {
        let scale = scale_of(canvas);
        let (low, high) = bounds_of(canvas);
        let drawn = ((high.0 - low.0) * scale, (high.1 - low.1) * scale);
        let mut caption = (0.0_f64, 0.0_f64);
        for panel in &canvas.panels {
            let (width, height) = text_size(&panel.caption, LABEL_FONT);
            caption = (caption.0.max(width), caption.1.max(height));
        }
        let panel_size = (drawn.0.max(caption.0) + MARGIN, caption.1 + drawn.1 + MARGIN);
        let columns = ((ROW_WIDTH / panel_size.0) as usize).clamp(1, canvas.panels.len());
        let rows = canvas.panels.len().div_ceil(columns);

        let title = text_size(&canvas.title, TITLE_FONT);
        let title_height = title.1 + MARGIN / 2.0;
        let width = MARGIN + (columns as f64 * panel_size.0).max(title.0 + MARGIN);
        let height = MARGIN + title_height + rows as f64 * panel_size.1;
        Self {
            size: (width.ceil(), height.ceil()),
            grid: canvas.grid,
            scale,
            origin: low,
            panel_size,
            caption_height: caption.1,
            columns,
            title_height,
        }
    }

    /// The top left of a panel. The other methods give places relative to that.
    pub fn panel(&self, index: usize) -> Point {
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        (MARGIN + column * self.panel_size.0, MARGIN + self.title_height + row * self.panel_size.1)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.grid.centre(cell);
        let (x, y) = (x - self.origin.0, y - self.origin.1);
        (x * self.scale, self.caption_height + y * self.scale)
    }

    #[inline]
    pub fn corners(&self, cell: Cell) -> Vec<Point> {
        let centre = self.centre(cell);
        self.grid.corners(cell).iter().map(|&corner| shifted(centre, corner, self.scale)).collect()
    }

    /// The tail and tip of each step's arrow, clear of the labels and of each other.
    #[inline]
    pub fn arrows(&self, panel: &Panel) -> Vec<(Point, Point)> {
        let lane_counts = lane_counts(panel);
        let crowded: Vec<_> = lane_counts.clone().into_iter().filter(|&(_, n)| n > 1).collect();
        let mut lanes_used = BTreeMap::new();
        let mut arrows = Vec::new();
        for &(from, to) in &panel.steps {
            let pair = unordered(from, to);
            let lane = lanes_used.entry(pair).or_insert(0);
            let offset = (f64::from(*lane) - f64::from(lane_counts[&pair] - 1) / 2.0) * LANE_WIDTH;
            *lane += 1;

            // Lanes are counted from the same side whichever way the arrow points.
            let along = direction(self.centre(pair.0), self.centre(pair.1));
            let [tail, tip] = [(from, to), (to, from)].map(|(end, other)| {
                let inwards = direction(self.centre(end), self.centre(other));
                let clearance = label_clearance(panel.labels.get(&end), inwards)
                    .max(self.lane_clearance(&crowded, end, inwards));
                shifted(shifted(self.centre(end), inwards, clearance), (-along.1, along.0), offset)
            });
            arrows.push((tail, tip));
        }
        arrows
    }

    /// How far from a cell's centre an arrow in the direction `way` must stay, so that it does not
    /// cross the lanes of other arrows at that cell.
    #[inline]
    fn lane_clearance(&self, lane_counts: &[((Cell, Cell), u32)], cell: Cell, way: Point) -> f64 {
        let mut clearance: f64 = 0.0;
        for &((a, b), lanes) in lane_counts {
            if cell == a || cell == b {
                let along = direction(self.centre(a), self.centre(b));
                let sine = (along.0 * way.1 - along.1 * way.0).abs();
                clearance = clearance.max(sine * f64::from(lanes) * LANE_WIDTH / 2.0);
            }
        }
        clearance
    }
}

/// The least scale that has room for the longest label and for the most arrows side by side.
#[inline]
fn scale_of(canvas: &Canvas) -> f64 {
    let mut scale: f64 = if canvas.panels.len() == 1 { 40.0 } else { 30.0 };
    for panel in &canvas.panels {
        for label in panel.labels.values() {
            let (width, height) = text_size(label, LABEL_FONT);
            scale = scale.max(width + ARROW_ROOM.0).max(height + ARROW_ROOM.1);
        }
        for &lanes in lane_counts(panel).values() {
            scale = scale.max(f64::from(lanes + 1) * LANE_WIDTH);
        }
    }
    scale.ceil()
}

/// The top left and bottom right of all that is drawn, in the grid's own units.
#[inline]
fn bounds_of(canvas: &Canvas) -> (Point, Point) {
    let mut bounds: Option<(Point, Point)> = None;
    for cell in canvas.panels.iter().flat_map(Panel::places) {
        for &corner in canvas.grid.corners(cell) {
            let (x, y) = shifted(canvas.grid.centre(cell), corner, 1.0);
            let (low, high) = bounds.unwrap_or(((x, y), (x, y)));
            bounds = Some(((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))));
        }
    }
    bounds.unwrap_or_default()
}

/// How many arrows join each pair of cells.
#[inline]
fn lane_counts(panel: &Panel) -> BTreeMap<(Cell, Cell), u32> {
    let mut counts = BTreeMap::new();
    for &(from, to) in &panel.steps {
        *counts.entry(unordered(from, to)).or_insert(0) += 1;
    }
    counts
}

/// How far from a cell's centre an arrow must stay in this direction, to miss the cell's label.
fn label_clearance(label: Option<&String>, direction: Point) -> f64 {
    const GAP: f64 = 2.0;
    let (width, height) = label.map_or((0.0, 0.0), |label| text_size(label, LABEL_FONT));
    let to_the_side = (width / 2.0 + GAP) / direction.0.abs();
    let to_the_top = (height / 2.0 + GAP) / direction.1.abs();
    to_the_side.min(to_the_top)
}

/// Each line of a text, with its font size.
pub fn lines(text: &str, font: Font) -> impl Iterator<Item = (&str, f64)> {
    text.lines().enumerate().map(move |(index, line)| (line, font[index.min(1)]))
}

/// All text is monospaced, so its size is known without the reader's fonts.
#[inline]
pub fn text_size(text: &str, font: Font) -> Point {
    // From U+2E80 on are the East Asian scripts and emoji, which take two columns.
    let width_in_ems = |character: char| if character < '\u{2E80}' { 0.61 } else { 1.22 };
    let (mut width, mut height) = (0.0_f64, 0.0);
    for (line, size) in lines(text, font) {
        width = width.max(size * line.chars().map(width_in_ems).sum::<f64>());
        height += size * LINE_HEIGHT;
    }
    (width, height)
}

fn unordered(a: Cell, b: Cell) -> (Cell, Cell) {
    (a.min(b), a.max(b))
}

/// The unit vector from one point toward another. If the points are equal, it points right.
pub fn direction(from: Point, to: Point) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    if length == 0.0 {
        return (1.0, 0.0);
    }
    (dx / length, dy / length)
}

pub fn shifted(point: Point, direction: Point, distance: f64) -> Point {
    (point.0 + direction.0 * distance, point.1 + direction.1 * distance)
}
