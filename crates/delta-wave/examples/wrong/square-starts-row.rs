//! Wrong: puts each perfect square at the start of the next row, not at the end of its own.

fn main() {
    shared_io::run(|io| {
        while io.has_more()? {
            let (m, n): (i64, i64) = io.read()?;
            let (p, q) = (lattice::isqrt(m), lattice::isqrt(n));
            let left = (m - p * p - 1) / 2 - (n - q * q - 1) / 2;
            let right = ((p + 1).pow(2) - m) / 2 - ((q + 1).pow(2) - n) / 2;
            io.writeln((p - q).abs() + left.abs() + right.abs())?;
        }
        Ok(())
    });
}
