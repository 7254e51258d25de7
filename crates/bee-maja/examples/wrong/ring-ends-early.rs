//! Wrong: counts the last cell of each ring as the start of the next.

use lattice::spiral::STEPS;

fn main() {
    shared_io::run(|io| {
        while io.has_more()? {
            let (mut ring, mut left) = (1, io.read::<i64>()? - 1);
            while left >= 6 * ring {
                left -= 6 * ring;
                ring += 1;
            }
            let steps = (0..left).map(|step| STEPS[(step / ring + 1) as usize % 6]);
            let start = if (ring, left) == (1, 0) { 0 } else { ring };
            io.writeln(steps.fold((start, 0), |(x, y), (dx, dy)| (x + dx, y + dy)))?;
        }
        Ok(())
    });
}
