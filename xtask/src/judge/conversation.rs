//! Passing messages between a solution and an interactor, and keeping the last of them to show in a report.

use crate::support::text::one_line;
use itertools::Itertools;
use std::collections::VecDeque;
use std::fmt;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const REMEMBERED_BYTES: usize = 1500;
const SHOWN_LINES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

struct Memory {
    recent: VecDeque<(Speaker, u8)>,
    total_bytes: u64,
}

pub struct Conversation(Mutex<Memory>);

impl Conversation {
    pub fn new() -> Self {
        Self(Mutex::new(Memory { recent: VecDeque::new(), total_bytes: 0 }))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Copies bytes from `from` to `to`, until the speaker closes its output or has written more than `most`
    /// bytes. Returns how many bytes the speaker wrote.
    ///
    /// It keeps reading after the other program has exited, so that the speaker is never killed by a broken pipe.
    pub fn relay(
        &self,
        speaker: Speaker,
        mut from: PipeReader,
        mut to: &PipeWriter,
        most: u64,
    ) -> u64 {
        let (mut buffer, mut total) = (vec![0; 1 << 16], 0);
        while total <= most
            && let Ok(len @ 1..) = from.read(&mut buffer)
        {
            self.remember(speaker, &buffer[..len]);
            let _ = to.write_all(&buffer[..len]);
            total += len as u64;
        }
        total
    }

    fn remember(&self, speaker: Speaker, bytes: &[u8]) {
        let mut memory = self.memory();
        let end = &bytes[bytes.len().saturating_sub(REMEMBERED_BYTES)..];
        memory.recent.extend(end.iter().map(|&byte| (speaker, byte)));
        let excess = memory.recent.len().saturating_sub(REMEMBERED_BYTES);
        memory.recent.drain(..excess);
        memory.total_bytes += bytes.len() as u64;
    }

    /// How many bytes the solution and the interactor have written, together.
    pub fn total_bytes(&self) -> u64 {
        self.memory().total_bytes
    }

    pub fn ending(&self) -> Transcript {
        let memory = self.memory();
        let mut lines = Vec::new();
        for (speaker, turn) in &memory.recent.iter().chunk_by(|(speaker, _)| *speaker) {
            let bytes = turn.map(|(_, byte)| *byte).collect_vec();
            let said = bytes.split_inclusive(|&byte| byte == b'\n');
            lines.extend(said.map(|line| (speaker, one_line(line.trim_ascii_end()))));
        }
        let is_cut = lines.len() > SHOWN_LINES || memory.total_bytes > memory.recent.len() as u64;
        lines.drain(..lines.len().saturating_sub(SHOWN_LINES));
        Transcript { lines, is_cut }
    }
}

/// The last lines of a conversation.
#[derive(Clone)]
pub struct Transcript {
    pub lines: Vec<(Speaker, String)>,
    /// Whether earlier lines are left out.
    pub is_cut: bool,
}

impl fmt::Display for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Solution { "solution" } else { "interactor" })
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.lines.is_empty() {
            writeln!(f, "[nothing was said]")?;
        } else if self.is_cut {
            writeln!(f, "[earlier lines left out]")?;
        }
        self.lines.iter().try_for_each(|(speaker, line)| writeln!(f, "{speaker:>10}: {line}"))
    }
}
