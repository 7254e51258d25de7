//! Macro calls that wait to be expanded, and code that cannot be expanded.

use super::{NodeId, Site};
use crate::prune::words::words_in;
use crate::syntax::{Name, Path, Position, Token};
use std::collections::BTreeSet;

/// What a call stands among.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Items,
    /// Those of this trait or `impl`.
    Members(NodeId),
    Code,
}

pub struct Call {
    pub path: Path,
    pub position: Position,
    pub arguments: Vec<Token>,
    /// The solution keeps its doc comments, which are no tokens here but attributes to a macro.
    pub has_docs: bool,
    pub placement: Placement,
    pub site: Site,
}

/// Code that could not be expanded or understood.
pub struct Opaque {
    pub placement: Placement,
    /// Its own, and those of all the macros that it may reach.
    pub words: BTreeSet<Name>,
    pub macros: BTreeSet<NodeId>,
}

impl Opaque {
    pub fn unreadable(tokens: &[Token], placement: Placement) -> Self {
        Self { placement, words: words_in(tokens).into_iter().collect(), macros: BTreeSet::new() }
    }

    /// Whether it may give a name to a type or a trait, for the code around it to use.
    pub fn may_name_types(&self) -> bool {
        let keywords = ["enum", "struct", "trait", "type", "union", "use"];
        self.placement == Placement::Items || keywords.iter().any(|word| self.words.contains(word))
    }
}
