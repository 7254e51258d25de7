//! Testing a problem's solution: on its stored cases, on generated inputs, and for speed.

pub mod failures;
pub mod helpers;
pub mod hints;
pub mod picture;
pub mod pipeline;
pub mod prepare;
pub mod setup;
pub mod submissions;
pub mod suite;
pub mod timing;
