//! The fast paths must give what the exact path gives, which is all that runs when input arrives a
//! byte at a time. The first eight bytes choose the calls and the chunks; the rest is the input.

#![no_main]

use shared_io::Io;
use std::io::{Read, Result, sink};

struct Chunked<'a>(&'a [u8], usize);

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let size = buffer.len().min(self.1);
        self.0.read(&mut buffer[..size])
    }
}

fn results(calls: &[u8], source: impl Read) -> Vec<String> {
    let mut io = Io::new(source, sink());
    let mut results = Vec::new();
    for &call in calls.iter().cycle().take(300) {
        results.push(match call % 8 {
            0 => format!("{:?}", io.read_word()),
            1 => format!("{:?}", io.read_line()),
            2 => format!("{:?}", io.read::<char>()),
            3 => format!("{:?}", io.read::<f64>()),
            4 => format!("{:?} {}", io.read_in(1..=1000u16), io.error("here")),
            5 => format!("{:?}", io.read_vec::<i64>(call.into())),
            6 => format!("{:?}", io.read_vec::<u32>(call.into())),
            _ => format!("{:?}", io.read::<(i128, u64)>()),
        });
        if io.has_more() != Ok(true) {
            break;
        }
    }
    results
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(([chunk, padding, calls @ ..], input)) = data.split_first_chunk::<8>() {
        let exact = results(calls, Chunked(input, 1));
        assert_eq!(results(calls, input), exact);
        assert_eq!(results(calls, Chunked(input, usize::from(*chunk) + 2)), exact);
        // Now and then, slide the input up against the end of the buffer.
        if *padding == 0 {
            let mut padded = b"7 ".repeat(32_768 - usize::from(*chunk));
            let count = padded.len() / 2;
            padded.extend_from_slice(input);
            let read = |source: &mut dyn Read| {
                let mut io = Io::new(source, sink());
                (io.read_vec::<i64>(count + 200), io.read_line())
            };
            assert_eq!(read(&mut &padded[..]), read(&mut Chunked(&padded, 5000)));
        }
    }
});
