//! Lines and columns, counted once a refill and not once a token.

#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    /// In characters.
    pub column: usize,
}

impl Position {
    /// Moves over `text[1..]`. The byte before tells whether a leading LF completes a CRLF.
    pub fn after(self, text: &[u8]) -> Self {
        #[cfg(target_arch = "x86_64")]
        let breaks = super::vector::line_breaks(text);
        #[cfg(not(target_arch = "x86_64"))]
        let breaks = line_breaks(text);
        let (column, line_start) = match breaks {
            0 => (self.column, usize::from(text.starts_with(b"\r\n"))),
            _ => (1, text.iter().rposition(|&b| is_break(b)).unwrap_or(0)),
        };
        Self {
            line: self.line + breaks,
            column: column + count(&text[line_start..], |_, byte| starts_char(byte)),
        }
    }
}

pub fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

pub fn starts_char(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

#[inline(always)]
pub fn line_breaks(text: &[u8]) -> usize {
    count(text, |a, b| (b == b'\r') | ((b == b'\n') & (a != b'\r')))
}

/// Counts the adjacent pairs that match. Summing in bytes lets the compiler vectorise it.
#[inline(always)]
fn count(text: &[u8], matches: impl Fn(u8, u8) -> bool) -> usize {
    const LANES: usize = 32;
    let mut total = 0;
    let mut rest = text;
    while rest.len() > LANES * 64 {
        let mut sums = [0u8; LANES];
        for _ in 0..64 {
            let pairs = &rest[..=LANES];
            for lane in 0..LANES {
                sums[lane] += u8::from(matches(pairs[lane], pairs[lane + 1]));
            }
            rest = &rest[LANES..];
        }
        total += sums.iter().map(|&sum| usize::from(sum)).sum::<usize>();
    }
    total + rest.windows(2).filter(|w| matches(w[0], w[1])).count()
}
