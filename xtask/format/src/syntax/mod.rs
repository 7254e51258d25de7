//! A format as it is written: its steps, expressions and promises.

mod evaluate;
mod expr;
mod integer_type;
mod loosen;
mod primes;
mod print;
mod promise;
mod prune;
mod quick_checks;
mod range;
mod separators;
mod sets;
mod terminators;
mod traversal;
mod tree;
mod value;

pub(crate) use evaluate::{MIXED_KINDS, State};
pub use expr::{Binary, Expr, Unary};
pub use integer_type::IntegerType;
pub(crate) use primes::{is_prime, most_primes_within, prime_candidates, prime_near};
pub(crate) use promise::Order;
pub use promise::{Promise, Subject};
pub(crate) use range::Range;
pub(crate) use traversal::for_each_step_mut;
pub use traversal::{any_step, for_each_step, has_reads};
pub use tree::*;
pub use value::Value;
