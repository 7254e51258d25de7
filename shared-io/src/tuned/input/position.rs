//! Lines and columns for errors. They are counted once for each refill of the window, which is
//! cheaper than once for each token.

/// The greatest multiple of 32 that fits in a `u8`. A block of this size fills whole vectors, and
/// its count cannot overflow.
const BLOCK: usize = 224;

#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    /// The column is counted in characters, and not in bytes.
    pub column: usize,
}

impl Position {
    /// Returns the position after `text[1..]`. `text[0]` shows whether a leading LF is the end of a
    /// CRLF.
    pub fn after(self, text: &[u8]) -> Self {
        let breaks = count(text, |a, b| (b == b'\r') | ((b == b'\n') & (a != b'\r')));
        let (column, line_start) = match breaks {
            0 => (self.column, usize::from(text.starts_with(b"\r\n"))),
            _ => (1, text.iter().rposition(|&b| is_break(b)).unwrap_or(0)),
        };
        let column = column + count(&text[line_start..], |_, byte| starts_char(byte));
        Self { line: self.line + breaks, column }
    }
}

pub fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

pub fn starts_char(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// Counts the pairs of adjacent bytes that match. Each block is summed in a `u8`, which lets the
/// compiler vectorise the loop.
fn count(text: &[u8], matches: impl Fn(u8, u8) -> bool) -> usize {
    let within = |firsts: &[u8], seconds: &[u8]| {
        usize::from(firsts.iter().zip(seconds).map(|(&a, &b)| u8::from(matches(a, b))).sum::<u8>())
    };
    let (mut rest, mut total) = (text, 0);
    while rest.len() > BLOCK {
        total += within(&rest[..BLOCK], &rest[1..]);
        rest = &rest[BLOCK..];
    }
    total + within(rest, &rest[1..])
}
