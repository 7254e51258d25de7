//! A stand-in for `server.rs` on systems other than Linux with the GNU C library. They have no fork servers.

use crate::{Limits, Program, Run, Stream};
use anyhow::Result;
use std::path::Path;

pub enum Server {}

impl Server {
    pub fn start(_: &Program, _: Limits, _: &Path) -> Result<Option<Self>> {
        Ok(None)
    }

    pub fn run(&mut self, _: [Stream; 3]) -> Option<Run> {
        match *self {}
    }
}
