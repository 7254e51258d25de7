//! Wrong: tests only the diagonal on which x + y is constant.

fn main() {
    shared_io::run(|io| loop {
        let [a, b, c, d]: [i32; 4] = io.read()?;
        if a == 0 {
            return Ok(());
        }
        let in_line = a == c || b == d || a + b == c + d;
        io.writeln(i32::from((a, b) != (c, d)) + i32::from(!in_line))?;
    });
}
