//! What paths and glob imports lead to.

use super::{NodeId, ScopeId};
use crate::syntax::Name;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// One thing that a path may refer to.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Node(NodeId),
    /// Something that is no item of the bundle: one of another crate, a primitive type, a variable.
    /// `root` is its crate, or else the first segment of its path.
    Foreign {
        root: Name,
        name: Name,
    },
    /// Something that an opaque macro may define.
    Unknown,
}

/// What each glob imports from.
#[derive(Default)]
pub struct Globs {
    /// Whether names were added since they were resolved.
    pub are_stale: bool,
    pub sources: BTreeMap<NodeId, Vec<Target>>,
    pub routes: RefCell<HashMap<ScopeId, Rc<[Route]>>>,
}

impl Globs {
    pub fn add(&mut self, glob: NodeId) {
        self.sources.insert(glob, Vec::new());
        self.are_stale = true;
    }
}

/// A chain of globs, by which one scope sees the names of another.
#[derive(Clone)]
pub struct Route {
    pub source: Source,
    pub via: Vec<NodeId>,
    /// A name comes through only if it is visible in this module.
    pub viewer: ScopeId,
    /// The globs in the chain that stand under a `cfg`.
    pub conditions: Vec<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Scope(ScopeId),
    Foreign(Name),
    Unknown,
}
