//! A canvas as SVG text, one element to a line.

use super::grid::Point;
use super::layout::{self, direction, shifted, Font, Layout};
use super::layout::{LABEL_FONT, LINE_HEIGHT, MARGIN, TITLE_FONT};
use super::{Canvas, Fill, Panel};
use std::fmt::{self, Display, Formatter, Write};

/// The picture paints its own background, so either set of colours can be read on any page.
const STYLE: &str = include_str!("style.css");

#[inline]
pub fn write(canvas: &Canvas, out: &mut Formatter) -> fmt::Result {
    let layout = Layout::new(canvas);
    let (width, height) = layout.size;
    let size = format!(r#"width="{width}" height="{height}""#);
    let namespace = "http://www.w3.org/2000/svg";
    writeln!(out, r#"<svg xmlns="{namespace}" viewBox="0 0 {width} {height}" {size}>"#)?;
    writeln!(out, "<title>{}</title>", Escaped(canvas.title.lines().next().unwrap_or("")))?;
    writeln!(out, "<style>\n{STYLE}</style>")?;
    writeln!(out, r#"<rect class="page" {size} rx="8"/>"#)?;
    write_text(out, "title", &canvas.title, TITLE_FONT, (MARGIN, MARGIN))?;
    for (index, panel) in canvas.panels.iter().enumerate() {
        writeln!(out, r#"<g transform="translate({})">"#, Points(&[layout.panel(index)]))?;
        write_panel(out, panel, &layout)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

#[inline]
fn write_panel(out: &mut Formatter, panel: &Panel, layout: &Layout) -> fmt::Result {
    write_text(out, "caption", &panel.caption, LABEL_FONT, (0.0, 0.0))?;
    for (&cell, &fill) in &panel.cells {
        let corners = layout.corners(cell);
        writeln!(out, r#"<polygon class="{}" points="{}"/>"#, class_of(fill), Points(&corners))?;
    }
    for (tail, tip) in layout.arrows(panel) {
        writeln!(out, r#"<path class="step" d="M{}z"/>"#, Points(&arrow_outline(tail, tip)))?;
    }
    for (cell, label) in &panel.labels {
        let class = if panel.cells.contains_key(cell) { "label" } else { "axis" };
        let (x, y) = layout.centre(*cell);
        let (_, height) = layout::text_size(label, LABEL_FONT);
        write_text(out, class, label, LABEL_FONT, (x, y - height / 2.0))?;
    }
    Ok(())
}

#[inline]
fn write_text(out: &mut Formatter, class: &str, text: &str, font: Font, top: Point) -> fmt::Result {
    let (x, mut y) = top;
    for (line, size) in layout::lines(text, font) {
        let (baseline, line) = (y + size * 0.97, Escaped(line));
        let place = format!(r#"x="{}" y="{}""#, rounded(x), rounded(baseline));
        writeln!(out, r#"<text class="{class}" {place} font-size="{size}">{line}</text>"#)?;
        y += size * LINE_HEIGHT;
    }
    Ok(())
}

/// The corners of an arrow. It is one filled shape, since an SVG marker as its head would not take
/// its colour from the style sheet.
fn arrow_outline(tail: Point, tip: Point) -> [Point; 7] {
    let (head_length, half_head, half_shaft) = (8.0, 4.5, 1.2);
    let along = direction(tail, tip);
    let neck = shifted(tip, along, -head_length);
    let beside = |point, distance| shifted(point, (-along.1, along.0), distance);
    [
        beside(tail, half_shaft),
        beside(neck, half_shaft),
        beside(neck, half_head),
        tip,
        beside(neck, -half_head),
        beside(neck, -half_shaft),
        beside(tail, -half_shaft),
    ]
}

fn class_of(fill: Fill) -> &'static str {
    match fill {
        Fill::Plain => "plain",
        Fill::Empty => "empty",
        Fill::Wall => "wall",
        Fill::Marked => "marked",
        Fill::Start => "start",
        Fill::Goal => "goal",
    }
}

/// Rounds to a tenth of a pixel. Adding zero turns -0 into 0.
fn rounded(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0 + 0.0
}

struct Points<'a>(&'a [Point]);

impl Display for Points<'_> {
    #[inline]
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for (index, &(x, y)) in self.0.iter().enumerate() {
            let separator = if index == 0 { "" } else { " " };
            write!(out, "{separator}{},{}", rounded(x), rounded(y))?;
        }
        Ok(())
    }
}

/// Displays text with XML's special characters escaped. Characters that XML forbids become U+FFFD.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    #[inline]
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            '"' => out.write_str("&quot;"),
            '\t' => out.write_char(' '),
            '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => out.write_char('\u{FFFD}'),
            other => out.write_char(other),
        })
    }
}
