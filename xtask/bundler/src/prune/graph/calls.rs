//! Macro calls that wait to be expanded, and code that cannot be expanded.

use super::{NodeId, Site};
use crate::prune::words::words_in;
use crate::syntax::{Name, Path, Position, Token};
use std::collections::BTreeSet;

/// Where a macro call is, which decides what it can expand to.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Items,
    /// Among the members of this trait or `impl`.
    Members(NodeId),
    Code,
}

pub struct Call {
    pub path: Path,
    pub position: Position,
    pub arguments: Vec<Token>,
    /// Whether the arguments hold doc comments. The solution keeps those, and rustc passes them to
    /// the macro as attributes. They are not tokens here, so such a call cannot be matched.
    pub has_docs: bool,
    pub placement: Placement,
    pub site: Site,
}

/// Code that could not be expanded or understood.
pub struct Opaque {
    pub placement: Placement,
    /// The identifiers in this code, and in all the macros that it may call.
    pub words: BTreeSet<Name>,
    pub macros: BTreeSet<NodeId>,
}

impl Opaque {
    pub fn from_tokens(tokens: &[Token], placement: Placement) -> Self {
        Self { placement, words: words_in(tokens).into_iter().collect(), macros: BTreeSet::new() }
    }

    /// Whether this code may define or import a type or a trait, which the code around it could
    /// then use.
    pub fn may_name_types(&self) -> bool {
        let keywords = ["enum", "struct", "trait", "type", "union", "use"];
        self.placement == Placement::Items || keywords.iter().any(|word| self.words.contains(word))
    }
}
