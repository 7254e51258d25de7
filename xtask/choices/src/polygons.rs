//! Convex polygons with integer coordinates.
//!
//! Going round a convex polygon, the direction of its sides turns once through a full circle. So a polygon with
//! many corners in a small square needs many short sides that all point in different directions. The best sides
//! are the vectors (a, b) in which a and b have no common factor, in order of their *length* a + b. They are
//! called *steps* here. Each step is used in all four of its rotations by a right angle, and those four sides
//! together add a + b to the polygon's width.

use crate::{Random, Span};
use std::sync::LazyLock;

type Point = [i128; 2];

/// Longer steps are never needed: the steps up to this length already give more corners than an input has room
/// for.
const LONGEST_STEP: usize = 4096;
/// For a polygon with at most this many corners, the convex hull of some random points is tried first.
const FEW_CORNERS: u64 = 16;

/// Entry `k` has the number of steps (a, b) with a + b at most `k`, not counting their rotations, and the width
/// of the polygon that uses all those steps.
static STEPS: LazyLock<Vec<(i128, i128)>> = LazyLock::new(|| {
    let mut totients = Vec::from_iter(0..=LONGEST_STEP);
    for divisor in 1..=LONGEST_STEP {
        for multiple in (2 * divisor..=LONGEST_STEP).step_by(divisor) {
            totients[multiple] -= totients[divisor];
        }
    }
    let (mut count, mut width) = (0, 0);
    let add = |(length, &totient): (usize, &usize)| {
        (count, width) = (count + totient as i128, width + (length * totient) as i128);
        (count, width)
    };
    totients.iter().enumerate().map(add).collect()
});

/// The most corners that [`convex_polygon`] can fit in a square of this width. Another construction might fit a
/// few more.
pub fn most_corners(width: i128) -> i128 {
    let longest = STEPS.partition_point(|&(_, taken)| taken <= width.max(0)) - 1;
    let (count, taken) = STEPS[longest];
    let longer =
        if longest < LONGEST_STEP { (width.max(0) - taken) / (longest as i128 + 1) } else { 0 };
    4 * (count + longer)
}

/// Returns the corners of a random convex polygon within `spans`, in anticlockwise order and with no three on one
/// line. Returns `None` if there are fewer than three corners, or more than fit.
pub fn convex_polygon(corners: u64, spans: [Span; 2], random: &mut Random) -> Option<Vec<Point>> {
    let most = most_corners(spans[0].width().min(spans[1].width()).into());
    if corners < 3 || i128::from(corners) > most {
        return None;
    }
    let mut points = Vec::new();
    if corners <= FEW_CORNERS && spans.iter().all(|span| span.width() < 1 << 62) {
        let count = corners * (1 + random.up_to(corners));
        points = hull(
            (0..count).map(|_| spans.map(|span| span.at(random.up_to(span.width())))).collect(),
        );
    }
    if (points.len() as u64) < corners {
        // Make a polygon with some spare corners. Dropping them at random below makes the result irregular.
        let spare = random.up_to(corners.min(1000) * 3);
        points =
            from_shortest_steps((corners + spare).div_ceil(4).min(most as u64 / 4), spans, random);
    }
    let (mut wanted, mut left) = (corners, points.len() as u64);
    points.retain(|_| {
        left -= 1;
        let is_kept = random.up_to(left) < wanted;
        wanted -= u64::from(is_kept);
        is_kept
    });
    points.rotate_left(random.up_to(corners - 1) as usize);
    Some(points)
}

/// A polygon of four times `count` corners, stretched to fill the spans.
fn from_shortest_steps(count: u64, spans: [Span; 2], random: &mut Random) -> Vec<Point> {
    let all = (1_u32..).flat_map(|length| (1..=length).map(move |a| [a, length - a]));
    let mut steps =
        Vec::from_iter(all.filter(|&[a, b]| common_factor(a, b) == 1).take(count as usize));
    steps.sort_unstable_by(|&[a, b], &[c, d]| (b * c).cmp(&(d * a)));
    let width: u64 = steps.iter().map(|&[a, b]| u64::from(a + b)).sum();
    let scales = spans.map(|span| i128::from(span.width() / width));
    // The first side starts on the bottom edge. To its left, leave room for the last quarter of the sides, which
    // lead down and to the right.
    let from_left: i128 = steps.iter().map(|&[_, b]| i128::from(b)).sum();
    let mut corner = spans.map(|span| span.at(random.up_to(1) * (span.width() % width)));
    corner[0] += from_left * scales[0];
    let mut points = Vec::new();
    for quarter in 0..4 {
        for &[a, b] in &steps {
            let [a, b] = [a, b].map(i128::from);
            let step = [[a, b], [-b, a], [-a, -b], [b, -a]][quarter];
            corner = [0, 1].map(|axis| corner[axis] + step[axis] * scales[axis]);
            points.push(corner);
        }
    }
    points
}

fn common_factor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

/// Returns the convex hull of the points, by Andrew's monotone chain algorithm.
fn hull(mut points: Vec<Point>) -> Vec<Point> {
    let turns_left = |a: Point, b: Point, c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
    };
    points.sort_unstable();
    points.dedup();
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain = Vec::new();
        for &point in &points {
            while matches!(chain[..], [.., a, b] if !turns_left(a, b, point)) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        hull.extend(chain);
        points.reverse();
    }
    hull
}
