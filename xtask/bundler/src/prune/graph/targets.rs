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
    /// Something that is not an item of the bundle, such as another crate's item, a primitive type
    /// or a local variable. `root` is its crate, or else the first segment of its path.
    Foreign {
        root: Name,
        name: Name,
    },
    /// Something that an opaque macro may define.
    Unknown,
}

/// The glob imports, each with the modules or enums that its path resolves to.
#[derive(Default)]
pub struct Globs {
    /// Whether names have been added to the graph since the globs were last resolved.
    pub are_stale: bool,
    pub sources: BTreeMap<NodeId, Vec<Target>>,
    /// A cache of the routes from each scope.
    pub routes: RefCell<HashMap<ScopeId, Rc<[Route]>>>,
}

impl Globs {
    pub fn add(&mut self, glob: NodeId) {
        self.sources.insert(glob, Vec::new());
        self.are_stale = true;
    }
}

/// A chain of glob imports, through which one scope sees the names of another.
#[derive(Clone)]
pub struct Route {
    pub source: Source,
    /// The globs in the chain.
    pub via: Vec<NodeId>,
    /// The route imports only names that are visible in this module.
    pub viewer: ScopeId,
    /// The globs in the chain that have a `#[cfg]`.
    pub conditions: Vec<NodeId>,
}

/// Where a route ends: in a scope of the bundle, in another crate, or in something that opaque code
/// may define.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Scope(ScopeId),
    Foreign(Name),
    Unknown,
}
