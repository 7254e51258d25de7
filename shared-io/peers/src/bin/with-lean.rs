//! shared-io's lean reader, compiled into the program as it is in a bundle. Turning on its feature
//! would give it to `with-shared-io` too.

#![allow(dead_code, unused_imports)]
// Under a plain `#[rustfmt::skip]`, a module's macros could not be called by their paths.
#![allow(clippy::deprecated_cfg_attr)]

#[path = "../../../src/decimal.rs"]
#[cfg_attr(rustfmt, rustfmt::skip)]
mod decimal;
#[path = "../../../src/grammar.rs"]
#[cfg_attr(rustfmt, rustfmt::skip)]
mod grammar;
// It is written for rustc 1.63, which lacks what this lint suggests.
#[allow(clippy::unnecessary_map_or)]
#[path = "../../../src/lean/mod.rs"]
#[cfg_attr(rustfmt, rustfmt::skip)]
mod lean;
#[path = "../tasks.rs"]
mod tasks;

use lean::{Fixed, Io, Result, unchecked};
use shared_io::{Bytes, Chars, Isize1, Parsed, Usize1};

fn main() {
    lean::run(tasks::solve);
}
