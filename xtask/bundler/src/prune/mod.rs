//! Dropping the parts of the libraries that the solution cannot reach.
//!
//! # The rule
//!
//! An item changes what a program does only if rustc or the linker finds it while building the
//! rest. So the whole solution is kept, and so is whatever can be found from kept code:
//!
//! 1. **By a path.** Paths are resolved through modules, imports and globs. Everything that a path
//!    ends at or passes through is kept. Local variables are not tracked, which only keeps more.
//! 2. **By a macro call.** Calls are expanded, and the expansion is read like any other code. The
//!    macro's rule that matched is kept, and a call is kept if any item that it produces is.
//! 3. **As a method or an associated item.** Types are not inferred, so `.name(..)` and `::name`
//!    keep every member of that name whose type can occur, and every trait in scope that has one.
//! 4. **As a trait's `impl`.** An `impl` is kept if its trait is kept, its type can occur, and some
//!    path leads into its library. The module `impls` says which types cannot occur.
//! 5. **By the linker**, for an attribute such as `#[no_mangle]`.
//!
//! In case of doubt, code is kept. Both sides of a `#[cfg]` with an unknown value count. A macro
//! call that cannot be expanded is called *opaque*. Each identifier in it, and in the macros that
//! it may call, keeps everything of that name. The opaque call itself is kept if its module is, or
//! if it names a type or a trait that is.
//!
//! # The layers
//!
//! Each module uses only those above it in this table, and a test holds them to that.
//!
//! | Module | Job |
//! |---|---|
//! | `standard` | Knows the names of the standard library |
//! | `words` | Finds the names in tokens that are not parsed |
//! | `headers` | Reads the headers of `impl`s and aliases |
//! | `graph` | Defines the graph of items |
//! | `routes` | Follows chains of glob imports |
//! | `resolve` | Finds what a path refers to |
//! | `collect` | Adds items and their code to the graph |
//! | `expand` | Expands macro calls, and adds what they produce |
//! | `impls` | Works out when an `impl` can apply |
//! | `reach` | Marks the nodes that are kept |

mod collect;
mod expand;
mod graph;
mod headers;
mod impls;
mod reach;
mod resolve;
mod routes;
mod standard;
mod words;

pub use graph::ForeignCrates;

use crate::syntax::{Kind, Name, Position, Token, TokenCursor};
use graph::{ItemGraph, Site};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Pruned {
    /// The kept tokens of each library, which may be none. The caller must still call
    /// `link_brackets` on them.
    pub libraries: Vec<Vec<Token>>,
    /// For each foreign crate, the first place that names one of its macros, through any imports.
    pub macro_uses: BTreeMap<Name, Position>,
}

/// Prunes the libraries. Each is given as one `mod` item, which will be in the bundle's root with
/// the solution's items.
pub fn prune(solution: &[Token], libraries: &[Vec<Token>], foreign: &ForeignCrates) -> Pruned {
    let graph = graph_of(solution, libraries, foreign);
    let reached = reach::reach(&graph);

    let mut dropped = vec![Vec::new(); libraries.len()];
    for (node, _) in graph.nodes.iter().zip(&reached.is_kept).filter(|(_, is_kept)| !**is_kept) {
        if let Some((library, range)) = &node.tokens {
            dropped[*library].push(range.clone());
        }
    }
    let libraries =
        libraries.iter().zip(dropped).map(|(tokens, ranges)| without_ranges(tokens, ranges));
    Pruned { libraries: libraries.collect(), macro_uses: reached.macro_uses }
}

/// The items of the bundle, with its macros expanded.
fn graph_of<'a>(
    solution: &[Token],
    libraries: &[Vec<Token>],
    foreign: &'a ForeignCrates,
) -> ItemGraph<'a> {
    let mut graph = ItemGraph::new(foreign);
    graph.add_items(TokenCursor::new(solution), Site::SOLUTION);
    for (index, library) in libraries.iter().enumerate() {
        graph.add_items(TokenCursor::new(library), Site::library(index));
    }
    graph.expand_calls();
    graph
}

/// The tokens outside all of `ranges`. One range may lie within another.
fn without_ranges(tokens: &[Token], mut ranges: Vec<Range<usize>>) -> Vec<Token> {
    ranges.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
    let (mut kept, mut done) = (Vec::<Token>::new(), 0);
    let mut freed_gap = None;
    for range in ranges.into_iter().chain(std::iter::once(tokens.len()..tokens.len())) {
        if range.start > done {
            append_kept(&mut kept, &tokens[done..range.start], freed_gap.take());
        }
        if range.start >= done {
            freed_gap = freed_gap.or(tokens.get(range.start).map(|first| first.gap));
            done = range.end;
        }
    }
    kept
}

/// Appends kept tokens to `kept`. If tokens were dropped just before them, `freed_gap` is the gap
/// before the first dropped one. It is reused to keep the layout, and a comma that is left before a
/// closing bracket is removed.
fn append_kept(kept: &mut Vec<Token>, tokens: &[Token], freed_gap: Option<&'static str>) {
    let mut first = tokens[0];
    if let Some(gap) = freed_gap
        && !first.gap.contains('\n')
    {
        if first.kind == Kind::Close {
            kept.pop_if(|last| last.text == ",");
        } else {
            first.gap = gap;
        }
    }
    kept.push(first);
    kept.extend_from_slice(&tokens[1..]);
}
