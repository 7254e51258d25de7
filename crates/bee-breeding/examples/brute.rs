//! Builds the honeycomb cell by cell, with no coordinates, and searches it breadth first.

use gridwalk_kit::{brute_force, decline_unless};
use shared_io::{Io, Result};

struct Honeycomb {
    touching: Vec<Vec<usize>>,
    /// The earliest cell that has a free side.
    oldest_open: usize,
}

impl Honeycomb {
    /// Adds the next cell of the spiral. It touches the previous cell, and the earliest cell that
    /// has a free side. If that was that cell's last free side, the new cell touches the next
    /// earliest one too.
    fn add_cell(&mut self) {
        let cell = self.touching.len();
        let mut touched = vec![self.oldest_open];
        if self.touching[self.oldest_open].len() == 5 {
            self.oldest_open += 1;
            touched.push(self.oldest_open);
        }
        touched.push(cell - 1);
        touched.dedup();
        touched.iter().for_each(|&other| self.touching[other].push(cell));
        self.touching.push(touched);
    }

    fn steps(&self, from: usize, to: usize) -> usize {
        let mut is_seen = vec![false; self.touching.len()];
        let (mut front, mut steps) = (vec![from], 0);
        while !front.contains(&to) {
            let mut next_front = Vec::new();
            for &cell in front.iter().flat_map(|&cell| &self.touching[cell]) {
                if !is_seen[cell] {
                    is_seen[cell] = true;
                    next_front.push(cell);
                }
            }
            front = next_front;
            steps += 1;
        }
        steps
    }
}

fn solve(io: &mut Io) -> Result {
    let mut comb = Honeycomb { touching: vec![Vec::new(); 2], oldest_open: 1 };
    while io.has_more()? {
        let (a, b): (usize, usize) = io.read()?;
        if (a, b) == (0, 0) {
            break;
        }
        decline_unless(a.max(b) <= 100_000);
        while comb.oldest_open <= a.max(b) {
            comb.add_cell();
        }
        let steps = comb.steps(a, b);
        io.writeln(format!("The distance between cells {a} and {b} is {steps}."))?;
    }
    Ok(())
}

fn main() {
    brute_force(solve);
}
