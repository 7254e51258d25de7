//! Reading an integer when the batch has none to give.

use super::streams::{LastRead, Streams};
use super::{errors::describe_range, portable};
#[cfg(not(feature = "bundled"))]
use crate::tuned::validation::breaks_bounds;
use crate::tuned::{error::Result, integer::Integer};
use std::ops::RangeBounds;

impl Streams<'_> {
    #[cold]
    #[inline(never)]
    pub fn next_integer<T: Integer>(&mut self, range: impl RangeBounds<T>) -> Result<T> {
        if self.refill_batch() {
            if let Some(value) = self.batch.get(0, &range) {
                self.batch.next = 1;
                return Ok(value);
            }
        }
        let token = self.number_token()?;
        let value = token.and_then(|token| T::parse(self.bytes_of(token)));
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let expected = format!("an integer {}", describe_range(&range, T::ENDS));
            #[cfg(not(feature = "bundled"))]
            if token.map_or(false, |token| breaks_bounds(self.bytes_of(token), &range)) {
                return self.unexpected(&expected, token).into_broken_rule();
            }
            self.unexpected(&expected, token)
        })
    }

    /// If the batch is used up, parses a new one. Returns whether that has given any integers.
    #[inline(never)]
    fn refill_batch(&mut self) -> bool {
        if self.batch.next != self.batch.len {
            return false;
        }
        self.end_batch();
        let (batch, bytes, at) = (&mut self.batch, &*self.window.bytes, self.window.start);
        match batch.wanted(matches!(self.last, LastRead::Integer)) {
            _ if !portable::is_separator(bytes[at]) => {}
            #[cfg(test)]
            wanted @ 32.. if batch.scanner.is_some() => {
                batch.scanner.unwrap()(batch, bytes, at, wanted)
            }
            // Starting a vector scan costs more than it saves on a short batch.
            #[cfg(target_arch = "x86_64")]
            wanted @ 32.. => super::vector::scan(batch, bytes, at, wanted),
            wanted => portable::scan(batch, bytes, at, wanted),
        }
        self.batch.len > 0
    }
}
