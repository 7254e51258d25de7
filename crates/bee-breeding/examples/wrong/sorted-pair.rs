//! Wrong: puts the lower cell first, and then prints them in that order.

use lattice::spiral::position;

fn main() {
    shared_io::run(|io| {
        while let (first @ 1.., second) = io.read::<(i64, i64)>()? {
            let (a, b) = (first.min(second), first.max(second));
            let (dx, dy) = (position(a).0 - position(b).0, position(a).1 - position(b).1);
            let steps = (dx.abs() + dy.abs() + (dx + dy).abs()) / 2;
            io.writeln(format!("The distance between cells {a} and {b} is {steps}."))?;
        }
        Ok(())
    });
}
