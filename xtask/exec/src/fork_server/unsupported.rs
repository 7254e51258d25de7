//! On systems other than Linux with the GNU C library, no program can be served.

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
