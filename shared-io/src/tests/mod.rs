//! One suite for both readers: run it with and without `--features lean`. Every test of reading
//! runs under each way of cutting the input into chunks, and under each of the tuned scanners.

mod declared;
mod good_input;
mod interaction;
mod properties;
mod refusals;
#[cfg(not(feature = "lean"))]
mod tuned;
mod writing;

use crate::{Io, Result};
use std::fmt::Debug;
use std::io::{self, Read};

/// Returns its bytes in chunks, whose sizes it takes from `sizes` in a cycle.
struct Chunked<'a> {
    rest: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.sizes.next().unwrap());
        self.rest.read(&mut buffer[..size])
    }
}

type Outcome<T> = std::result::Result<T, String>;

fn read_with<T>(input: &[u8], sizes: &[usize], read: impl Fn(&mut Io) -> Result<T>) -> Outcome<T> {
    let source = Chunked { rest: input, sizes: sizes.iter().cycle() };
    read(&mut Io::new(source, io::sink())).map_err(|error| error.to_string())
}

/// Reads the input with every scanner and in several sizes of chunk, including `sizes`. Checks that
/// all give the same outcome, and returns it.
#[track_caller]
fn outcome_with<T: PartialEq + Debug>(
    input: &[u8],
    sizes: &[usize],
    read: impl Fn(&mut Io) -> Result<T>,
) -> Outcome<T> {
    // When the input arrives a byte at a time, no token is ever whole in the window, so no fast
    // path runs.
    let exact = read_with(input, &[1], &read);
    for sizes in [sizes, &[usize::MAX]] {
        assert_eq!(read_with(input, sizes, &read), exact, "{sizes:?}");
        #[cfg(not(feature = "lean"))]
        for &(name, scanner) in crate::tuned::input::SCANNERS {
            let outcome = read_with(input, sizes, |io| {
                io.with_streams(|streams| streams.batch.prefer(scanner));
                read(io)
            });
            assert_eq!(outcome, exact, "{name} in chunks of {sizes:?}");
        }
    }
    exact
}

#[track_caller]
fn outcome<T: PartialEq + Debug>(
    input: impl AsRef<[u8]>,
    read: impl Fn(&mut Io) -> Result<T>,
) -> Outcome<T> {
    outcome_with(input.as_ref(), &[2, 3, 7], read)
}

fn all<T: crate::Readable>(io: &mut Io) -> Result<Vec<T>> {
    let mut values = Vec::new();
    while io.has_more()? {
        values.push(io.read()?);
    }
    Ok(values)
}
