//! Promises about points.

use super::violation::{violation, Checked};
use crate::tuned::integer::Integer;
use std::fmt::Display;

type Point = (i128, i128);

/// The points are the corners of a convex polygon, anticlockwise, and no three are in line.
pub fn convex_polygon<T: Integer + Display>(points: impl Iterator<Item = (T, T)>) -> Checked {
    let mut corners: Vec<Point> = Vec::new();
    for (index, (x, y)) in points.enumerate() {
        let point = (T::widen(x), T::widen(y));
        if let [first, second, ..] = corners[..] {
            let (before_last, last) = (corners[index - 2], corners[index - 1]);
            // The last two turns check that the polygon could be closed at this corner, which also
            // keeps it from winding round twice.
            let turns = [[before_last, last, point], [last, point, first], [point, first, second]];
            if !turns.iter().all(|&[a, b, c]| turns_left(a, b, c)) {
                let what = "a convex polygon, anticlockwise and with no three corners in line";
                return violation(index, format!("expected {what}, found the corner {x} {y}"));
            }
        }
        corners.push(point);
    }
    match corners.len() {
        0..=2 => violation(0, "expected a polygon, which has at least 3 corners".into()),
        _ => Ok(()),
    }
}

/// Whether the path from `a` through `b` to `c` turns left. This is exact if the coordinates differ
/// by less than 2⁶⁴.
fn turns_left(a: Point, b: Point, c: Point) -> bool {
    // `(p - q) * (r - s)` may not fit an `i128`. This pair of its sign and size sorts as it would.
    let product = |[p, q, r, s]: [i128; 4]| {
        let sign = p.cmp(&q) as i8 * r.cmp(&s) as i8;
        let size = p.abs_diff(q).saturating_mul(r.abs_diff(s));
        (sign, if sign < 0 { !size } else { size })
    };
    product([b.0, a.0, c.1, a.1]) > product([b.1, a.1, c.0, a.0])
}
