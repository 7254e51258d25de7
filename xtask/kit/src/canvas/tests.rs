use super::grid::Point;
use super::layout::{text_size, Layout, LABEL_FONT};
use super::{shortest_route, Canvas, Cell, Fill, Grid};

const GRIDS: [Grid; 3] = [Grid::Squares, Grid::Triangles, Grid::Hexagons];

fn cells_around_origin() -> impl Iterator<Item = Cell> {
    (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y)))
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The points in each `attribute` of the elements of a class.
fn shapes(svg: &str, class: &str, attribute: &str) -> Vec<Vec<Point>> {
    let opening = format!(r#"class="{class}" {attribute}=""#);
    let point = |text: &str| {
        let (x, y) = text.trim_matches(['M', 'z']).split_once(',').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let values = svg.split(&opening).skip(1).map(|rest| rest.split('"').next().unwrap());
    values.map(|value| value.split(' ').map(point).collect()).collect()
}

#[test]
fn cells_are_neighbours_exactly_when_they_are_drawn_with_a_shared_edge() {
    for grid in GRIDS {
        let layout = Layout::new(&Canvas::new(grid, ""));
        for (a, b) in cells_around_origin().flat_map(|a| cells_around_origin().map(move |b| (a, b)))
        {
            let theirs = layout.corners(b);
            let is_shared = |ours: &Point| theirs.iter().any(|&c| distance(*ours, c) < 0.01);
            let shared = layout.corners(a).into_iter().filter(is_shared).count();
            assert_eq!(shared == 2, grid.neighbours(a).contains(&b), "{grid:?} {a:?} {b:?}");
        }
    }
}

#[test]
fn each_step_is_one_arrow_from_its_first_cell_to_its_second_that_misses_their_labels() {
    for (grid, label) in GRIDS.into_iter().flat_map(|g| [(g, "1"), (g, "1234567\n89")]) {
        for to in grid.neighbours((0, 0)) {
            let mut canvas = Canvas::new(grid, "");
            canvas.label((0, 0), label).label(to, label).route(&[(0, 0), to]);
            let arrows = shapes(&canvas.to_string(), "step", "d");
            assert_eq!(arrows.len(), 1);

            let [start, end] = [(0, 0), to].map(|cell| Layout::new(&canvas).centre(cell));
            let (tail, tip) = (arrows[0][0], arrows[0][3]);
            assert!(distance(tail, start) < distance(tail, end));
            assert!(distance(tip, end) < distance(tip, start));
            assert!(distance(tail, tip) > 10.0, "{grid:?} {label} {to:?}");
            let (width, height) = text_size(label, LABEL_FONT);
            for (point, centre) in [(tail, start), (tip, end)] {
                let (dx, dy) = ((point.0 - centre.0).abs(), (point.1 - centre.1).abs());
                assert!(dx > width / 2.0 || dy > height / 2.0, "{grid:?} {label} {to:?}");
            }
        }
    }
}

#[test]
fn arrows_between_the_same_cells_run_side_by_side_within_them() {
    let mut canvas = Canvas::new(Grid::Squares, "");
    canvas.route(&[(0, 0), (1, 0)].repeat(4));
    let layout = Layout::new(&canvas);
    let mut heights: Vec<f64> = layout.arrows(&canvas.panels[0]).iter().map(|a| a.0 .1).collect();
    assert_eq!(heights.len(), 7);
    let corners = layout.corners((0, 0));
    heights.extend([corners[0].1, corners[2].1]);
    heights.sort_by(f64::total_cmp);
    assert_eq!((heights[0], heights[8]), (corners[0].1, corners[2].1));
    assert!(heights.windows(2).all(|pair| pair[1] - pair[0] >= 9.0), "{heights:?}");
}

#[test]
fn panels_wrap_and_stay_apart_and_inside_the_picture() {
    for grid in GRIDS {
        let mut canvas = Canvas::new(grid, "A title\nand a legend");
        for index in 0..9 {
            canvas.panel(index);
            for cell in cells_around_origin() {
                canvas.cell(cell, Fill::Plain);
            }
        }
        assert_eq!(canvas.panels.len(), 9);
        let layout = Layout::new(&canvas);
        let corners = shapes(&canvas.to_string(), "plain", "points").concat();
        assert!(corners.iter().all(|&(x, y)| x >= 0.0 && y >= 0.0));
        let far = |(x, y): Point, c: &Point| (x.max(c.0), y.max(c.1));
        let (width, height) = corners.iter().fold((0.0, 0.0), far);
        assert!(layout.size.0 < 900.0);
        for index in 0..9 {
            let (x, y) = layout.panel(index);
            assert!(x + width < layout.size.0 && y + height < layout.size.1);
            let mut later = (index + 1..9).map(|other| layout.panel(other));
            assert!(later.all(|other| other.0 > x + width || other.1 > y + height));
        }
    }
}

#[test]
fn markup_in_titles_captions_and_labels_is_escaped() {
    let mut canvas = Canvas::new(Grid::Squares, "<script>");
    canvas.panel("a & b").label((0, 0), "\"\x1B]]>");
    let svg = canvas.to_string();
    for escaped in ["<title>&lt;script&gt;<", ">a &amp; b<", ">&quot;\u{FFFD}]]&gt;<"] {
        assert!(svg.contains(escaped), "{escaped}");
    }
    assert!(!svg.contains("<script"));
}

#[test]
fn an_empty_canvas_and_a_step_that_stays_put_have_finite_sizes() {
    let mut canvas = Canvas::new(Grid::Hexagons, "");
    for svg in [canvas.to_string(), canvas.route(&[(0, 0), (0, 0)]).to_string()] {
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn a_search_finds_a_shortest_route_or_none() {
    let moves = |n: u32| [n + 1, n * 2].into_iter().filter(|&next| next <= 20);
    assert_eq!(shortest_route(3, |n| n == 14, moves), Some(vec![3, 6, 7, 14]));
    assert_eq!(shortest_route(3, |n| n == 3, moves), Some(vec![3]));
    assert_eq!(shortest_route(3, |n| n == 2, moves), None);
}
