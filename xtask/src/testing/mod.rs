//! Testing a problem's solution: on its cases, on made inputs, and against the clock.

pub mod failures;
pub mod helpers;
pub mod hints;
pub mod picture;
pub mod pipeline;
pub mod prepare;
pub mod submissions;
pub mod suite;
pub mod timing;
