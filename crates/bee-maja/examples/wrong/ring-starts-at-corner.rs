//! Wrong: starts every ring straight below the centre, as only the first one does.

use lattice::spiral::STEPS;

fn main() {
    let mut cells = vec![(0, 0)];
    for ring in 1..200 {
        for side in 0..6 {
            let ((x, y), (dx, dy)) = (STEPS[side], STEPS[(side + 2) % 6]);
            cells.extend((0..ring).map(|step| (ring * x + step * dx, ring * y + step * dy)));
        }
    }
    shared_io::run(|io| {
        while io.has_more()? {
            let cell: usize = io.read()?;
            io.writeln(cells[cell - 1])?;
        }
        Ok(())
    });
}
