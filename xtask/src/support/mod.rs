//! What every other module needs, and that knows nothing of problems.

pub mod build_tools;
pub mod console;
pub mod files;
pub mod fingerprint;
pub mod placeholders;
pub mod pool;
pub mod text;
