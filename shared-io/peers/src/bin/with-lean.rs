//! shared-io's lean reader, compiled into the program as it is in a bundle. Turning on its feature
//! would give it to `with-shared-io` too.

#![allow(dead_code, unused_imports)]

#[path = "../../../src/grammar.rs"]
#[rustfmt::skip]
mod grammar;
// It is written for rustc 1.63, which lacks what this lint suggests.
#[allow(clippy::unnecessary_map_or)]
#[path = "../../../src/lean/mod.rs"]
#[rustfmt::skip]
mod lean;
#[path = "../tasks.rs"]
mod tasks;

use lean::{Fixed, Io, Result, unchecked};
use shared_io::{Bytes, Chars, Isize1, Parsed, Usize1};

fn main() {
    lean::run(tasks::solve);
}
