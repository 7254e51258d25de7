//! shared-io's tuned reader.

#[path = "../tasks.rs"]
mod tasks;

use shared_io::{Fixed, Io, Result, input};

fn main() {
    shared_io::run(tasks::solve);
}
