//! Ctrl-C only sets a flag. Work that notices it unwinds as an error, and so cleans up after itself.

use anyhow::Result;
use signal_hook::consts;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

pub fn catch_signals() -> Result<()> {
    for signal in crate::process::ENDING_SIGNALS.iter().chain(&[consts::SIGINT]) {
        signal_hook::flag::register(*signal, FLAG.clone())?;
    }
    Ok(())
}

pub fn check() -> Result<(), Interrupted> {
    match FLAG.load(Ordering::Relaxed) {
        true => Err(Interrupted),
        false => Ok(()),
    }
}
