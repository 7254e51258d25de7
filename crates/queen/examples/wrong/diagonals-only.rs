//! Wrong: forgets that one move also covers a row or a column.

fn main() {
    shared_io::run(|io| loop {
        match io.read::<[i32; 4]>()? {
            [0, 0, 0, 0] => return Ok(()),
            [a, b, c, d] if (a, b) == (c, d) => io.writeln(0)?,
            [a, b, c, d] if (a - c).abs() == (b - d).abs() => io.writeln(1)?,
            _ => io.writeln(2)?,
        }
    });
}
