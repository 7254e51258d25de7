//! Tries every place for the row, and every way of giving its cells to the soldiers.

use gridwalk_kit::{brute_force, decline_unless};
use itertools::{iproduct, Itertools};
use shared_io::{Io, Result};

/// `cheapest[set]` is the least cost of filling the row's first cells with that set of soldiers.
fn cheapest_filling(soldiers: &[(i64, i64)], start: i64, row: i64) -> i64 {
    let mut cheapest = vec![0; 1 << soldiers.len()];
    for set in 1..cheapest.len() {
        let cell = start + i64::from(set.count_ones()) - 1;
        let members = soldiers.iter().enumerate().filter(|(last, _)| set >> last & 1 == 1);
        let costs = members
            .map(|(last, (x, y))| cheapest[set ^ 1 << last] + (x - cell).abs() + (y - row).abs());
        cheapest[set] = costs.min().expect("the set has a member");
    }
    cheapest[cheapest.len() - 1]
}

fn solve(io: &mut Io) -> Result {
    while io.has_more()? {
        let count = io.read_in(1..)?;
        decline_unless(count <= 8);
        let soldiers: Vec<(i64, i64)> = io.read_vec(count)?;
        let coordinates = soldiers.iter().flat_map(|&(x, y)| [x, y]);
        let (low, high) = coordinates.minmax().into_option().expect("there is a soldier");
        decline_unless(high - low <= 40);
        let places = iproduct!(low - count as i64..=high, low..=high);
        let costs = places.map(|(start, row)| cheapest_filling(&soldiers, start, row));
        io.writeln(costs.min().expect("there is a place"))?;
    }
    Ok(())
}

fn main() {
    brute_force(solve);
}
