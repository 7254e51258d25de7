//! The fixed buffer that output streams through.

use super::digits::{self, Room, ROOM};
use crate::{Error, Result};
use std::io::Write;

const CAPACITY: usize = 1 << 16;

pub struct Output<'a> {
    bytes: Box<[u8; CAPACITY + ROOM]>,
    len: usize,
    sink: Box<dyn Write + 'a>,
    /// A failed write is remembered, so that it is reported even if the solution ignored it.
    state: Result,
}

impl<'a> Output<'a> {
    pub fn new(sink: Box<dyn Write + 'a>) -> Self {
        Self {
            bytes: crate::zeroed(),
            len: 0,
            sink,
            state: Ok(()),
        }
    }

    /// Lets `fill` write a few bytes in place and say how many.
    #[inline(always)]
    fn append(&mut self, fill: impl FnOnce(&mut Room) -> usize) -> Result {
        let mut len = self.len;
        if len > CAPACITY {
            self.flush()?;
            len = 0;
        }
        let room = (&mut self.bytes[len..len + ROOM]).try_into();
        self.len = len + fill(room.expect("the length is ROOM"));
        Ok(())
    }

    #[inline(always)]
    pub fn byte(&mut self, byte: u8) -> Result {
        self.append(|room| {
            room[0] = byte;
            1
        })
    }

    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result {
        if bytes.len() > ROOM {
            return bytes.chunks(ROOM).try_for_each(|part| self.short(part));
        }
        self.short(bytes)
    }

    #[inline(always)]
    fn short(&mut self, bytes: &[u8]) -> Result {
        self.append(|room| {
            room[..bytes.len()].copy_from_slice(bytes);
            bytes.len()
        })
    }

    #[inline(always)]
    pub fn integer(&mut self, is_negative: bool, magnitude: u128) -> Result {
        self.append(
            #[inline(always)]
            |room| {
                room[0] = b'-';
                digits::write(room, is_negative.into(), magnitude)
            },
        )
    }

    /// Writes `scaled` with a point before its last `places` digits, from 1 to 18 of them.
    pub fn fraction(&mut self, is_negative: bool, scaled: u64, places: u32) -> Result {
        let unit = 10u64.pow(places);
        self.integer(is_negative, (scaled / unit).into())?;
        self.append(|room| {
            // A leading 1 keeps the zeros after the point, and the point replaces it.
            let len = digits::write(room, 0, (unit + scaled % unit).into());
            room[0] = b'.';
            len
        })
    }

    #[cold]
    pub fn flush(&mut self) -> Result {
        let len = std::mem::take(&mut self.len);
        if len > 0 && self.state.is_ok() {
            let written = self.sink.write_all(&self.bytes[..len]);
            self.state = written.and(self.sink.flush()).map_err(Error::writing);
        }
        self.state.clone()
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
