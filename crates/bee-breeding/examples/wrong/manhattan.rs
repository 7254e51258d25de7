//! Wrong: measures as on a square grid, without the step that changes both x and y.

use lattice::spiral::position;

fn main() {
    shared_io::run(|io| {
        while let (a @ 1.., b) = io.read()? {
            let ((ax, ay), (bx, by)) = (position(a), position(b));
            let steps = (ax - bx).abs() + (ay - by).abs();
            io.writeln(format!("The distance between cells {a} and {b} is {steps}."))?;
        }
        Ok(())
    });
}
