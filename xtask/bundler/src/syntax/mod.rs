//! As much of Rust's syntax as bundling needs: tokens, and where items, types and expressions end.
//!
//! There is no full syntax tree. Most of a library is only copied or dropped, and much of the rest
//! is inside macros, which no parser can read. Whether the code is valid is left to rustc.

mod cursor;
pub mod extent;
mod imports;
mod item;
mod lexer;
mod token;

pub use cursor::TokenCursor;
pub use imports::{ImportTree, Namespace, Path};
pub use item::{Item, ItemKind, attributes};
pub use lexer::{Lexed, lex};
pub use token::{Kind, Name, Position, Token, leak, link_brackets, tokens_like};
