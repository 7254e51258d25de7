//! How near the largest inputs came to a format's limits.

use crate::support::console;
use crate::support::text::one_line;
use gridwalk_format::Reach;
use itertools::Itertools;

/// At most this many sizes are named in the line. The rest are only counted, among the "other limits".
const MOST_NAMED: usize = 5;

/// Sums up how near the inputs came to the limits, as in "reached: n = 1000, m = 478 of 499500, and 3 of 4 other
/// limits".
pub fn in_one_line(all: &[Reach]) -> Option<String> {
    let (sizes, others) =
        all.split_at(all.iter().take(MOST_NAMED).filter(|reach| reach.is_size).count());
    let size = |reach: &Reach| match reach.reached {
        Some(reached) if reached == reach.ceiling => format!("{} = {reached}", reach.name),
        reached => format!("{} = {} of {}", reach.name, reached.unwrap_or(0), reach.ceiling),
    };
    let met = others.iter().filter(|reach| reach.reached == Some(reach.ceiling)).count();
    let others = match (sizes, others.len()) {
        ([], 0) => return None,
        (_, 0) => None,
        ([], all) => Some(format!("{met} of {all} limits")),
        (_, all) => Some(format!("and {met} of {all} other limits")),
    };
    Some(one_line(format!("reached: {}", sizes.iter().map(size).chain(others).join(", "))))
}

/// Prints a table of each limit and the value that was reached. The table goes to stderr, as notes do, so that
/// the stdout of `generate` is still a valid format file.
pub fn print_reach_table(all: &[Reach]) {
    let row = |reach: &Reach| {
        let end = if reach.is_lower { "least" } else { "greatest" };
        let reached = reach.reached.map_or("none".into(), |reached| reached.to_string());
        let place = format!("{}{}", reach.place, if reach.is_short() { "  short" } else { "" });
        [
            one_line(format!("{end} {}", reach.name)),
            reach.ceiling.to_string(),
            reached,
            one_line(place),
        ]
    };
    let heading = ["limit", "can be", "reached", "declared at"].map(String::from);
    let rows = [heading].into_iter().chain(all.iter().map(row)).collect_vec();
    let [first, second, third] = [0, 1, 2]
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [name, ceiling, reached, place] in rows.iter().filter(|_| !all.is_empty()) {
        console::status(format!("{name:first$}  {ceiling:>second$}  {reached:>third$}  {place}"));
    }
}
