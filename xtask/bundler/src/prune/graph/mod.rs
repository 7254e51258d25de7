//! The item graph. Its nodes are the pieces of the bundle that can be kept or dropped. Each node
//! has a scope, and a list of what its code mentions.

mod calls;
mod targets;

pub use calls::{Call, Opaque, Placement};
pub use targets::{Globs, Route, Source, Target};

use super::headers::ImplHeader;
use crate::macros::Macro;
use crate::syntax::{Name, Namespace, Path, Position};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

pub type NodeId = usize;
pub type ScopeId = usize;

/// The solution's node, and the scope of the bundle's root.
pub const ROOT: usize = 0;

/// The crates that are named in the bundle but are no part of it, apart from Rust's own.
#[derive(Default)]
pub struct ForeignCrates {
    pub libraries: BTreeSet<String>,
    pub procedural_macros: BTreeSet<String>,
}

pub struct ItemGraph<'a> {
    pub foreign: &'a ForeignCrates,
    pub nodes: Vec<Node>,
    pub scopes: Vec<Scope>,
    pub bindings: HashMap<Name, Vec<Binding>>,
    /// Each `macro_rules!`, with the scope in which its bare name can be called.
    pub textual_macros: HashMap<Name, Vec<(NodeId, ScopeId)>>,
    pub unexpanded: Vec<Call>,
    pub globs: Globs,
}

pub struct Node {
    pub kind: NodeKind,
    pub scope: ScopeId,
    /// The node that it stands in, which stays if it does.
    pub owner: NodeId,
    /// Its library and its place there. Without that, it cannot be dropped from its owner.
    pub tokens: Option<(usize, Range<usize>)>,
    /// The nodes that cannot be dropped from it.
    pub contents: Vec<NodeId>,
    pub mentions: Vec<Mention>,
    /// The module outside which a glob does not import it.
    pub visibility: ScopeId,
    /// Whether rustc may not see it, as under `#[cfg(unix)]`.
    pub is_conditional: bool,
    pub is_for_linker: bool,
}

pub enum NodeKind {
    /// Has no rule of its own: a function, a constant, a macro's call or rule, a part of a `use`.
    Plain,
    Module(ScopeId),
    Struct,
    /// With the scope of its variants.
    Enum(ScopeId),
    /// With the outermost type that it stands for, if that has a name.
    Alias(Option<Path>),
    /// With its members' names, or `None` if an opaque macro declares some.
    Trait(Option<Vec<Name>>),
    InherentImpl(ImplHeader),
    TraitImpl(ImplHeader),
    /// A function or a constant of a trait or an `impl`.
    Member {
        of: NodeId,
        name: Name,
        call: Option<MemberUse>,
    },
    Import(Path),
    Glob(Path),
    /// With a node for each rule. It has no definition if that could not be understood.
    Macro {
        definition: Option<Macro>,
        rules: Vec<NodeId>,
        words: Vec<Name>,
    },
    Opaque(Opaque),
}

/// How a member is named. A member's `call` is the one sort of method call that can mean it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemberUse {
    /// `.name()`
    WithoutArguments,
    /// `.name(..)`
    WithArguments,
    /// `::name`, or anything else that may mean any member of that name.
    Any,
}

pub struct Mention {
    pub scope: ScopeId,
    pub position: Position,
    pub what: Mentioned,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Mentioned {
    /// In a type, an expression or a pattern.
    Path(Path),
    /// In a `use`, where it means all that has the name.
    Import(Path),
    /// In a call or an attribute.
    Macro(Path),
    Member(Name, MemberUse),
    Node(NodeId),
    FloatLiteral,
}

pub struct Binding {
    pub node: NodeId,
    pub scope: ScopeId,
    pub namespaces: &'static [Namespace],
}

/// A module, a block, or the variants of an enum.
#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// The nearest module, which may be itself.
    pub module: ScopeId,
    /// For a module, its node and its name.
    pub node: NodeId,
    pub name: Name,
    /// The nodes that have a name in it.
    pub named: Vec<NodeId>,
    pub globs: Vec<NodeId>,
    /// Whether an opaque macro may give it more names.
    pub is_uncertain: bool,
    /// Whether it has `#[macro_use]`.
    pub leaks_macros: bool,
}

/// Where the code at hand stands.
#[derive(Clone, Copy)]
pub struct Site {
    pub scope: ScopeId,
    pub owner: NodeId,
    /// The library whose tokens these are, if items here can be dropped one by one.
    pub library: Option<usize>,
    pub is_in_solution: bool,
    pub is_conditional: bool,
    /// How many macros were expanded on the way here.
    pub expansions: usize,
}

impl Site {
    pub const SOLUTION: Self = Self {
        scope: ROOT,
        owner: ROOT,
        library: None,
        is_in_solution: true,
        is_conditional: false,
        expansions: 0,
    };

    pub fn library(index: usize) -> Self {
        Self { library: Some(index), is_in_solution: false, ..Self::SOLUTION }
    }

    /// For code that is kept or dropped with `owner`, as a whole.
    pub fn fixed_in(self, owner: NodeId) -> Self {
        Self { owner, library: None, ..self }
    }
}

impl<'a> ItemGraph<'a> {
    pub fn new(foreign: &'a ForeignCrates) -> Self {
        let mut graph = Self {
            foreign,
            nodes: Vec::new(),
            scopes: vec![Scope::default()],
            bindings: HashMap::new(),
            textual_macros: HashMap::new(),
            unexpanded: Vec::new(),
            globs: Globs::default(),
        };
        graph.add_node(NodeKind::Module(ROOT), 0..0, Site::SOLUTION);
        graph
    }

    pub fn add_node(&mut self, kind: NodeKind, tokens: Range<usize>, site: Site) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node {
            kind,
            scope: site.scope,
            owner: site.owner,
            tokens: site.library.map(|library| (library, tokens)),
            contents: Vec::new(),
            mentions: Vec::new(),
            visibility: ROOT,
            is_conditional: site.is_conditional,
            is_for_linker: false,
        });
        if site.library.is_none() {
            self.nodes[site.owner].contents.push(id);
        }
        id
    }

    pub fn add_block(&mut self, parent: ScopeId) -> ScopeId {
        let module = self.scopes[parent].module;
        self.scopes.push(Scope { parent: Some(parent), module, ..Scope::default() });
        self.scopes.len() - 1
    }

    pub fn bind(&mut self, name: Name, binding: Binding) {
        self.globs.are_stale = true;
        self.scopes[binding.scope].named.push(binding.node);
        self.bindings.entry(name).or_default().push(binding);
    }

    pub fn mention(&mut self, what: Mentioned, position: Position, site: Site) {
        self.nodes[site.owner].mentions.push(Mention { scope: site.scope, position, what });
    }

    /// The scope, and then those around it.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The scopes whose names code in `scope` sees: its blocks, and then its module.
    pub fn lexical_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let module = self.scopes[scope].module;
        self.ancestors(scope).take_while(move |&scope| scope != module).chain([module])
    }

    /// The module in the bundle's root that holds the scope.
    pub fn library_around(&self, scope: ScopeId) -> Option<NodeId> {
        let outermost =
            self.ancestors(scope).find(|&outer| self.scopes[outer].parent == Some(ROOT));
        outermost.map(|scope| self.scopes[scope].node)
    }

    pub fn is_within(&self, scope: ScopeId, outer: ScopeId) -> bool {
        outer == ROOT || self.ancestors(scope).any(|ancestor| ancestor == outer)
    }

    pub fn is_visible(&self, node: NodeId, viewer: ScopeId) -> bool {
        self.is_within(viewer, self.nodes[node].visibility)
    }

    pub fn is_procedural_macro(&self, root: Name) -> bool {
        self.foreign.procedural_macros.contains(root)
    }

    /// What `super` means in `scope`.
    pub fn parent_module(&self, scope: ScopeId) -> ScopeId {
        let parent = self.scopes[self.scopes[scope].module].parent;
        self.scopes[parent.unwrap_or(ROOT)].module
    }

    pub fn bindings_of(&self, name: Name) -> &[Binding] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }
}
