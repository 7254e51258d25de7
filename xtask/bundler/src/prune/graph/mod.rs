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

/// The crates that the bundle names but does not contain, apart from `std`, `core` and `alloc`.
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
    /// The node that encloses this one. It is kept whenever this one is.
    pub owner: NodeId,
    /// The index of the node's library, and its range of tokens there. A node without this, such as
    /// one from a macro's expansion, is kept or dropped only together with its owner.
    pub tokens: Option<(usize, Range<usize>)>,
    /// The inner nodes that are kept whenever this one is.
    pub contents: Vec<NodeId>,
    pub mentions: Vec<Mention>,
    /// The module within which the item is visible, which limits the globs that import it.
    pub visibility: ScopeId,
    /// Whether the item may be compiled out, as under `#[cfg(unix)]`.
    pub is_conditional: bool,
    /// Whether the item has an attribute such as `#[no_mangle]`.
    pub is_for_linker: bool,
}

pub enum NodeKind {
    /// A node that needs no special handling: a function, a constant, a macro's call or rule, or a
    /// group in a `use`.
    Plain,
    Module(ScopeId),
    Struct,
    /// An enum, with the scope that holds its variants.
    Enum(ScopeId),
    /// A type alias, with the path of the type that it stands for, if that type has a path.
    Alias(Option<Path>),
    /// A trait, with its members' names, or `None` if an opaque macro call declares some of them.
    Trait(Option<Vec<Name>>),
    InherentImpl(ImplHeader),
    TraitImpl(ImplHeader),
    /// A function or a constant of a trait or an `impl`.
    Member {
        /// The trait or `impl` that holds the member.
        of: NodeId,
        name: Name,
        /// The form of method call that can refer to the member, if it is a method.
        call: Option<MemberUse>,
    },
    Import(Path),
    Glob(Path),
    /// A `macro_rules!`, with a node for each rule. `definition` is `None` if it could not be
    /// parsed.
    Macro {
        definition: Option<Macro>,
        rules: Vec<NodeId>,
        words: Vec<Name>,
    },
    Opaque(Opaque),
}

/// The form in which code refers to a member of a trait or an `impl`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemberUse {
    /// `.name()`
    WithoutArguments,
    /// `.name(..)`
    WithArguments,
    /// `::name`, or anything else that may mean any member of that name.
    Any,
}

/// A reference in a node's code to something that must be kept if the node is.
pub struct Mention {
    pub scope: ScopeId,
    pub position: Position,
    pub what: Mentioned,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Mentioned {
    /// A path in a type, an expression or a pattern.
    Path(Path),
    /// A path in a `use`, which imports that name from every namespace.
    Import(Path),
    /// The path of a macro, in a call or an attribute.
    Macro(Path),
    Member(Name, MemberUse),
    Node(NodeId),
    FloatLiteral,
}

/// A name that a node has in a scope.
pub struct Binding {
    pub node: NodeId,
    pub scope: ScopeId,
    pub namespaces: &'static [Namespace],
}

/// A module, a block, or the variants of an enum.
#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// The nearest enclosing module, which is the scope itself if that is a module.
    pub module: ScopeId,
    /// The module's node. This field and `name` are set only for a module's scope.
    pub node: NodeId,
    pub name: Name,
    /// The items and imports that bind a name in this scope.
    pub named: Vec<NodeId>,
    pub globs: Vec<NodeId>,
    /// Whether opaque code may define more names in this scope.
    pub may_have_more_names: bool,
    /// Whether the module has `#[macro_use]`, so that its macros stay in scope after its end.
    pub has_macro_use: bool,
}

/// The context of the code that is being added to the graph.
#[derive(Clone, Copy)]
pub struct Site {
    pub scope: ScopeId,
    pub owner: NodeId,
    /// The index of the library that the code is in. It is `None` where items cannot be dropped
    /// separately, as in the solution or in a macro's expansion.
    pub library: Option<usize>,
    pub is_in_solution: bool,
    pub is_conditional: bool,
    /// How many macro expansions enclose the code.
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

    /// The site for code that cannot be dropped separately, but only together with `owner`.
    pub fn inseparable_from(self, owner: NodeId) -> Self {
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

    /// The scope itself, and then each scope that encloses it.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The scopes in which a name that is used in `scope` is looked up: the enclosing blocks, and
    /// then the module.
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
