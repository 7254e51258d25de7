//! The fast paths must give what the exact path gives, which is all that runs when input arrives a
//! byte at a time. The first eight bytes choose the calls and the chunks; the rest is the input.
//!
//! The lean reader must then agree with the tuned one, up to the first error. Both must also agree
//! with std on every token of an ASCII input.

#![no_main]

#[path = "../../src/decimal.rs"]
#[rustfmt::skip]
mod decimal;
#[allow(dead_code, unused_imports)]
#[path = "../../src/lean/mod.rs"]
#[rustfmt::skip]
mod lean;

use shared_io::{Bytes, Chars, Io, Isize1, Parsed, Usize1};
use std::io::{self, Read, sink};

struct Chunked<'a>(&'a [u8], usize);

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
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

/// What each call gives, up to the first that fails. Only numbers fail alike in both readers.
macro_rules! values {
    ($io:expr, $calls:expr) => {{
        let mut io = $io;
        let mut values = Vec::new();
        for &call in $calls.iter().cycle().take(300) {
            let value = match call % 8 {
                0 => io.read_word().map(String::from),
                1 => io.read_line(),
                2 => io.read::<char>().map(String::from),
                3 => io.read::<f64>().map(|x| x.to_bits().to_string()),
                4 => io.read_in(1..=1000u16).map(|n| n.to_string()),
                5 => io.read::<i64>().map(|n| n.to_string()),
                6 => io.has_more().map(|more| more.to_string()),
                _ => io.read::<(i128, u64)>().map(|pair| format!("{pair:?}")),
            };
            let has_failed = value.is_err();
            if !has_failed || matches!(call % 8, 3 | 4 | 5 | 7) {
                values.push(value.ok());
            }
            if has_failed {
                break;
            }
        }
        values
    }};
}

/// Whether the input is free of what only the tuned reader treats specially.
fn suits_both(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let body = text.strip_prefix('\u{FEFF}').unwrap_or(&text);
    let body = body.strip_suffix('\x1A').unwrap_or(body);
    let is_special = |c: char| {
        c.is_whitespace() && !c.is_ascii() || matches!(c, '\u{200B}' | '\u{FEFF}' | '\x1A')
    };
    !body.contains(is_special) && body.split_whitespace().all(|token| token.len() <= 1000)
}

/// Reads each token as a word, a float or an integer, and compares the result with std's.
macro_rules! compare_with_std {
    ($io:expr, $calls:expr, $text:expr) => {{
        let mut io = $io;
        for (token, call) in $text.split_whitespace().zip($calls.iter().cycle()) {
            match call % 3 {
                0 => assert_eq!(io.read_word().ok(), Some(token)),
                1 => {
                    let by_std = token.parse::<f64>().ok().filter(|value| value.is_finite());
                    assert_eq!(io.read().ok().map(f64::to_bits), by_std.map(f64::to_bits));
                }
                _ => assert_eq!(io.read::<i64>().ok(), token.parse().ok()),
            }
        }
        assert_eq!(io.has_more().ok(), Some(false));
    }};
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(([chunk, padding, calls @ ..], input)) = data.split_first_chunk::<8>() {
        let exact = results(calls, Chunked(input, 1));
        assert_eq!(results(calls, input), exact);
        assert_eq!(results(calls, Chunked(input, usize::from(*chunk) + 2)), exact);
        let by_lean =
            values!(lean::Io::new(Chunked(input, usize::from(*chunk) + 1), sink()), calls);
        if suits_both(input) {
            let by_tuned = values!(Io::new(input, sink()), calls);
            assert!(by_lean.starts_with(&by_tuned), "{by_lean:?} {by_tuned:?}");
        }
        if input.is_ascii() && !input.contains(&0x1A) && suits_both(input) {
            // The blanks at the end let even the last token take the fast paths.
            let text = format!("{}{:64}", String::from_utf8_lossy(input), "");
            compare_with_std!(Io::new(text.as_bytes(), sink()), calls, text);
            compare_with_std!(lean::Io::new(text.as_bytes(), sink()), calls, text);
        }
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
