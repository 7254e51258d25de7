//! Finding what a path may refer to. Where rustc would pick one of several items, all are found.

use super::graph::*;
use super::standard;
use crate::syntax::{Name, Namespace, Path};

#[derive(Default)]
pub struct Resolution {
    pub targets: Vec<Target>,
    /// The modules, imports and globs that the path passes through.
    pub via: Vec<NodeId>,
    /// The globs that may provide the name, since they lead to another crate or to opaque code.
    pub guesses: Vec<NodeId>,
    /// The segments that follow a type, as `new` does in `Vec::new`.
    pub members: Vec<Name>,
    /// The segments that may name something that opaque code defines.
    pub unknown: Vec<Name>,
}

impl Resolution {
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.targets.iter().filter_map(|target| match target {
            Target::Node(node) => Some(*node),
            _ => None,
        })
    }
}

impl ItemGraph<'_> {
    pub fn resolve(&self, path: &Path, scope: ScopeId, namespace: Namespace) -> Resolution {
        let mut resolver =
            Resolver { graph: self, found: Resolution::default(), imports_in_progress: Vec::new() };
        let targets = resolver.path(path, scope, namespace);
        Resolution { targets, ..resolver.found }
    }

    /// Resolves the path of every glob. One glob's path may lead through other globs, so this
    /// repeats until nothing changes.
    pub fn resolve_globs(&mut self) {
        if !std::mem::take(&mut self.globs.are_stale) {
            return;
        }
        for _ in 0..=self.globs.sources.len() {
            self.globs.routes.get_mut().clear();
            let sources = self.globs.sources.keys().map(|&glob| match &self.nodes[glob].kind {
                NodeKind::Glob(path) => {
                    (glob, self.resolve(path, self.nodes[glob].scope, Namespace::Type).targets)
                }
                _ => (glob, Vec::new()),
            });
            let sources = sources.collect();
            if self.globs.sources == sources {
                return;
            }
            self.globs.sources = sources;
        }
        self.globs.routes.get_mut().clear();
    }

    fn is_foreign_crate(&self, name: Name) -> bool {
        standard::is_crate(name)
            || self.foreign.libraries.contains(name)
            || self.is_procedural_macro(name)
    }
}

struct Resolver<'a> {
    graph: &'a ItemGraph<'a>,
    found: Resolution,
    /// The imports that are being followed, so that none is resolved through itself.
    imports_in_progress: Vec<NodeId>,
}

/// One name that is being looked up.
struct Lookup {
    name: Name,
    namespace: Namespace,
    /// Whether to assume that a glob of another crate, or opaque code, may provide the name.
    may_guess: bool,
    targets: Vec<Target>,
}

impl Resolver<'_> {
    fn path(&mut self, path: &Path, scope: ScopeId, namespace: Namespace) -> Vec<Target> {
        let graph = self.graph;
        let mut targets = Vec::new();
        for (index, &name) in path.segments.iter().enumerate() {
            let namespace =
                if index + 1 == path.segments.len() { namespace } else { Namespace::Type };
            let module = |scope: ScopeId| vec![Target::Node(graph.scopes[scope].node)];
            targets = match name {
                _ if index > 0 => self.next_segment(&targets, name, namespace),
                _ if path.is_global => vec![Target::Foreign { root: name, name }],
                "crate" => module(ROOT),
                "self" => module(graph.scopes[scope].module),
                "super" => module(graph.parent_module(scope)),
                _ => self.first_segment(name, scope, namespace),
            };
        }
        targets
    }

    fn first_segment(&mut self, name: Name, scope: ScopeId, namespace: Namespace) -> Vec<Target> {
        let graph = self.graph;
        let is_builtin = standard::is_in_prelude(name, namespace);
        let mut lookup = Lookup { name, namespace, may_guess: true, targets: Vec::new() };
        if namespace == Namespace::Macro {
            let macros = graph.textual_macros.get(name).into_iter().flatten();
            let visible = macros.filter(|(_, reach)| graph.is_within(scope, *reach));
            lookup.targets.extend(visible.map(|(node, _)| Target::Node(*node)));
            lookup.may_guess = lookup.targets.is_empty() && !is_builtin;
        } else if namespace == Namespace::Type {
            lookup.may_guess = name != "Self" && !graph.is_foreign_crate(name);
        }
        let mut is_certain = false;
        for scope in graph.lexical_scopes(scope) {
            is_certain = self.look_in(scope, &mut lookup);
            if is_certain {
                break;
            }
        }
        let is_a_guess = |target: &Target| matches!(target, Target::Unknown);
        if !is_certain && (is_builtin || lookup.targets.iter().all(is_a_guess)) {
            lookup.targets.push(Target::Foreign { root: name, name });
        }
        lookup.targets
    }

    /// Resolves the segment `name`, given that the path before it resolves to `outer`.
    fn next_segment(&mut self, outer: &[Target], name: Name, namespace: Namespace) -> Vec<Target> {
        let graph = self.graph;
        let mut lookup = Lookup { name, namespace, may_guess: true, targets: Vec::new() };
        for &target in outer {
            match target {
                Target::Node(node) => {
                    self.found.via.push(node);
                    match graph.nodes[node].kind {
                        NodeKind::Module(scope) if name == "super" => {
                            let parent = graph.scopes[graph.parent_module(scope)].node;
                            lookup.targets.push(Target::Node(parent));
                        }
                        NodeKind::Module(scope) => {
                            // `str::name` falls back from a module `str` to the primitive type.
                            let is_certain = self.look_in(scope, &mut lookup);
                            if !is_certain && standard::is_primitive(graph.scopes[scope].name) {
                                self.found.members.push(name);
                            }
                        }
                        _ => {
                            self.found.members.push(name);
                            if namespace != Namespace::Macro {
                                lookup.targets.push(target);
                            }
                        }
                    }
                }
                Target::Foreign { root, name: outer } => {
                    let is_module = standard::is_crate(root) && standard::is_module(outer);
                    if !is_module {
                        self.found.members.push(name);
                    }
                    lookup.targets.push(Target::Foreign { root, name });
                }
                Target::Unknown => self.add_unknown(&mut lookup),
            }
        }
        let mut distinct = Vec::new();
        for target in lookup.targets {
            if !distinct.contains(&target) {
                distinct.push(target);
            }
        }
        distinct
    }

    /// Adds to `lookup` what the name may mean in this scope. Returns whether the scope is certain
    /// to have the name, which then shadows that name in outer scopes.
    fn look_in(&mut self, scope: ScopeId, lookup: &mut Lookup) -> bool {
        let (graph, own) = (self.graph, &self.graph.scopes[scope]);
        if own.named.is_empty() && own.globs.is_empty() && !own.may_have_more_names {
            return false;
        }
        let (bindings, mut is_certain) = (graph.bindings_of(lookup.name), false);
        for binding in bindings.iter().filter(|binding| binding.scope == scope) {
            is_certain |= self.follow(binding, lookup) == Some(true);
        }
        if is_certain {
            return true;
        }
        if own.may_have_more_names && lookup.may_guess {
            self.add_unknown(lookup);
        }
        let routes = graph.routes_from(scope);
        for binding in bindings {
            for route in routes.iter().filter(|route| route.source == Source::Scope(binding.scope))
            {
                if graph.is_visible(binding.node, route.viewer)
                    && let Some(is_always_there) = self.follow(binding, lookup)
                {
                    self.found.via.extend(&route.via);
                    is_certain |= is_always_there && route.conditions.is_empty();
                }
            }
        }
        if !is_certain && lookup.may_guess {
            routes.iter().for_each(|route| self.guess(route, lookup));
        }
        // A module on the glob's route may shadow the name with a private item. The glob then does
        // not import it, and the prelude's item of that name applies.
        is_certain && !standard::is_in_prelude(lookup.name, lookup.namespace)
    }

    /// Adds the binding's targets to `lookup`. Returns `None` if it has none in this namespace, and
    /// otherwise whether one exists under every `cfg`.
    fn follow(&mut self, binding: &Binding, lookup: &mut Lookup) -> Option<bool> {
        let node = &self.graph.nodes[binding.node];
        if !binding.namespaces.contains(&lookup.namespace)
            || self.imports_in_progress.contains(&binding.node)
        {
            return None;
        }
        let targets = match &node.kind {
            NodeKind::Import(path) => {
                let passed = self.found.via.len();
                self.imports_in_progress.push(binding.node);
                let targets = self.path(path, node.scope, lookup.namespace);
                self.imports_in_progress.pop();
                if targets.is_empty() {
                    self.found.via.truncate(passed);
                    return None;
                }
                self.found.via.push(binding.node);
                targets
            }
            _ => vec![Target::Node(binding.node)],
        };
        let is_always_there = |target: &Target| match *target {
            Target::Node(node) => !self.graph.nodes[node].is_conditional,
            _ => false,
        };
        lookup.targets.extend(&targets);
        Some(!node.is_conditional && targets.iter().any(is_always_there))
    }

    /// If the route ends where not all names are known, assumes that it provides the name.
    fn guess(&mut self, route: &Route, lookup: &mut Lookup) {
        match route.source {
            Source::Scope(scope) if !self.graph.scopes[scope].may_have_more_names => return,
            Source::Scope(_) | Source::Unknown => self.add_unknown(lookup),
            Source::Foreign(root) => {
                if self.graph.is_procedural_macro(root) && lookup.namespace != Namespace::Macro {
                    return;
                }
                lookup.targets.push(Target::Foreign { root, name: lookup.name });
            }
        }
        self.found.guesses.extend(&route.via);
    }

    fn add_unknown(&mut self, lookup: &mut Lookup) {
        self.found.unknown.push(lookup.name);
        lookup.targets.push(Target::Unknown);
    }
}
