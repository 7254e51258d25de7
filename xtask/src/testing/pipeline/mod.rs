//! The pipeline that makes inputs and tests a solution on them. `check`, `stress`, `bundle` and `generate` all
//! use it.
//!
//! ```text
//! planning     once:  the problem            ->  a Plan, which never changes
//! next_input   each:  an InputSpec           ->  a valid Input that has not been tried
//! evaluate     each:  the Input              ->  the Facts
//! conclude     each:  the Facts              ->  right, survived, invalid, failed or unsure
//! tally        once:  all the conclusions    ->  the first failure, or the doubts
//! ```
//!
//! These steps run programs only through the trait [`programs::Programs`], so `tests.rs` can test them with fake
//! programs.

mod brute_budget;
mod builds;
mod cases;
mod conclude;
mod corpus;
mod evaluate;
mod export;
mod facts;
mod findings;
mod format_source;
mod input;
mod largest;
mod ledger;
mod next_input;
mod plan;
mod planning;
mod processes;
mod programs;
mod randomness;
mod rounds;
mod scheduler;
mod screening;
mod self_checks;
mod shrinking;
mod spec;
mod stages;
mod stress;
mod tally;
#[cfg(test)]
mod tests;
mod validator_forks;

pub use builds::build_other_profile;
pub use cases::{GeneratedCase, GeneratedCases};
pub use export::{Exported, export};
pub use format_source::{FormatSource, NoFormat};
pub use largest::try_largest;
pub use planning::{Pipeline, Purpose, Request};
pub use processes::Processes;
pub use rounds::Budget;
pub use stages::Stage;
pub use stress::{StressRequest, Stressed, stress};
