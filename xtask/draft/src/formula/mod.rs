//! The tokens of a sentence, and the formulas among them.
//!
//! Authors put the dollar signs of TeX wherever they like: `$1 \le n$`, `$1$ $\le$ $n$` and
//! `$n (1 \le n)$` all occur. So prose and TeX are cut into one stream of tokens, and a formula is
//! parsed wherever a wording expects one.

mod chain;
mod expr;
mod lexer;
mod parser;
mod tex;
mod token;

pub use chain::{Chain, parse_chain};
pub use expr::{Expr, Function, Name, Operator, Relation};
pub use lexer::{Span, stem, tokenize};
pub use parser::{parse_expr, parse_lists, parse_name};
pub use token::{Gap, Kind, Token};
