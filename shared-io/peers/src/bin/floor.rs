//! The least that any streaming program costs: it reads all of its input and writes as many bytes
//! as its argument says, and parses nothing.

use std::io::{Read, Result, Write, stdin, stdout};

fn main() -> Result<()> {
    let argument = std::env::args().nth(1).and_then(|n| n.parse().ok());
    let mut left: usize = argument.expect("a number of bytes to write");
    let mut buffer = vec![0; 1 << 16];
    while stdin().read(&mut buffer)? > 0 {}
    buffer.fill(b'\n');
    while left > 0 {
        left -= stdout().write(&buffer[..left.min(buffer.len())])?;
    }
    Ok(())
}
