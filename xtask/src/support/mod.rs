//! Helpers for files, the console and build tools. Any module may use them, and they know nothing of problems.

pub mod build_tools;
pub mod console;
pub mod files;
pub mod fingerprint;
pub mod placeholders;
pub mod pool;
pub mod text;
