//! Marking the nodes that are kept, by the rule that the parent module states.

mod traits;
mod unnamed;

use super::graph::*;
use super::impls::Requirements;
use super::resolve::Resolution;
use super::standard;
use crate::syntax::{Name, Namespace, Path, Position};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use traits::TraitInScope;

pub struct Reached {
    /// For each node, whether it is kept.
    pub is_kept: Vec<bool>,
    pub macro_uses: BTreeMap<Name, Position>,
}

pub fn reach(graph: &ItemGraph) -> Reached {
    let requirements = graph.nodes.iter().map(|node| match &node.kind {
        NodeKind::InherentImpl(header) | NodeKind::TraitImpl(header) => {
            graph.requirements_of(header, node.scope)
        }
        _ => Requirements::default(),
    });
    let mut marker = Marker {
        graph,
        requirements: requirements.collect(),
        kept: vec![false; graph.nodes.len()],
        unread: VecDeque::new(),
        kept_code: KeptCode::default(),
    };
    marker.keep(ROOT);
    while !marker.unread.is_empty() {
        while let Some(node) = marker.unread.pop_front() {
            marker.read(node);
        }
        marker.follow_opaque_words();
        for node in 0..graph.nodes.len() {
            if !marker.kept[node] && marker.is_needed_without_path(node) {
                marker.keep(node);
            }
        }
    }
    // A macro that is imported but never called keeps its first rule, since a macro with no rules
    // does not compile.
    for (node, is_kept) in graph.nodes.iter().zip(marker.kept.clone()) {
        if is_kept
            && let NodeKind::Macro { rules, .. } = &node.kind
            && let Some(&first) = rules.first()
        {
            marker.kept[first] |= !rules.iter().any(|&rule| marker.kept[rule]);
        }
    }
    Reached { is_kept: marker.kept, macro_uses: marker.kept_code.macro_uses }
}

/// Marks nodes as kept, starting from the solution, until nothing more can be reached.
struct Marker<'a> {
    graph: &'a ItemGraph<'a>,
    /// The requirements of each node. They are empty for any node but an `impl`.
    requirements: Vec<Requirements>,
    kept: Vec<bool>,
    /// The kept nodes whose mentions have not been followed yet.
    unread: VecDeque<NodeId>,
    kept_code: KeptCode,
}

/// What has been learnt so far about the kept code.
#[derive(Default)]
struct KeptCode {
    followed: HashSet<(ScopeId, Mentioned)>,
    words: HashSet<Name>,
    has_floats: bool,
    member_uses: HashSet<(Name, MemberUse)>,
    /// The kept members, by their trait. A member that is kept in a trait, or in one of its
    /// `impl`s, must be kept in all of them.
    trait_members: HashSet<(NodeId, Name)>,
    modules: Vec<ScopeId>,
    /// The words of opaque code, which may name something in any module.
    opaque_words: BTreeSet<Name>,
    followed_in_modules: HashSet<(ScopeId, Name)>,
    /// Whether opaque code may import traits.
    has_opaque_imports: bool,
    /// Whether opaque code may define or rename types, for which other opaque code may have an
    /// `impl`.
    has_opaque_types: bool,
    traits_in_scope: HashMap<ScopeId, Rc<[TraitInScope]>>,
    macro_uses: BTreeMap<Name, Position>,
}

impl Marker<'_> {
    fn keep(&mut self, node: NodeId) {
        if !self.kept[node] {
            self.kept[node] = true;
            self.unread.push_back(node);
        }
    }

    fn keep_all(&mut self, nodes: &[NodeId]) {
        nodes.iter().for_each(|&node| self.keep(node));
    }

    /// Keeps everything that a kept node encloses or mentions, and the node around it.
    fn read(&mut self, id: NodeId) {
        let node = &self.graph.nodes[id];
        self.keep(node.owner);
        self.keep_all(&node.contents);
        for Mention { scope, position, what } in &node.mentions {
            self.follow(what, *scope, Some(*position));
        }
        match &node.kind {
            NodeKind::Module(scope) => self.kept_code.modules.push(*scope),
            &NodeKind::Member { of, name, .. } => {
                for &owner in self.requirements[of].traits.iter().chain([&of]) {
                    self.kept_code.trait_members.insert((owner, name));
                }
            }
            NodeKind::Opaque(opaque) => {
                self.kept_code.has_opaque_imports |= opaque.words.contains("use");
                self.kept_code.has_opaque_types |= opaque.may_name_types();
                opaque.words.iter().for_each(|word| self.add_opaque_word(word, node.scope));
                for &reached in &opaque.macros {
                    self.keep(reached);
                    if let NodeKind::Macro { rules, .. } = &self.graph.nodes[reached].kind {
                        self.keep_all(rules);
                    }
                }
            }
            _ => {}
        }
    }

    fn follow(&mut self, what: &Mentioned, scope: ScopeId, position: Option<Position>) {
        let graph = self.graph;
        let has_names = |&scope: &ScopeId| {
            let scope = &graph.scopes[scope];
            !scope.named.is_empty() || !scope.globs.is_empty() || scope.may_have_more_names
        };
        // Blocks that declare no names resolve paths alike, so they are skipped to save repeated
        // work. That is not done for macros, since a block's `macro_rules!` are not among its
        // names.
        let scope = match what {
            Mentioned::Macro(_) | Mentioned::Import(_) => scope,
            _ => graph.lexical_scopes(scope).find(has_names).unwrap_or(graph.scopes[scope].module),
        };
        if !self.kept_code.followed.insert((scope, what.clone())) {
            return;
        }
        match what {
            Mentioned::Path(path) => self.follow_path(path, scope),
            Mentioned::Import(path) => self.follow_import(path, scope, position),
            Mentioned::Macro(path) => {
                let found = graph.resolve(path, scope, Namespace::Macro);
                self.note_foreign_macros(&found, position);
                self.keep_resolution(&found, scope);
            }
            &Mentioned::Member(name, member_use) => self.follow_member(name, member_use, scope),
            &Mentioned::Node(node) => self.keep(node),
            Mentioned::FloatLiteral => self.kept_code.has_floats = true,
        }
    }

    fn follow_path(&mut self, path: &Path, scope: ScopeId) {
        let graph = self.graph;
        path.segments.iter().for_each(|word| self.note_word(word));
        self.keep_resolution(&graph.resolve(path, scope, Namespace::Value), scope);
        let types = graph.resolve(path, scope, Namespace::Type);
        // Outside a `use`, a path cannot end at a module. If it seems to, it is a variable with the
        // module's name.
        let is_module = |target: &Target| match *target {
            Target::Node(node) => matches!(graph.nodes[node].kind, NodeKind::Module(_)),
            _ => false,
        };
        if !types.targets.iter().all(is_module) {
            self.keep_resolution(&types, scope);
        }
    }

    fn follow_import(&mut self, path: &Path, scope: ScopeId, position: Option<Position>) {
        path.segments.iter().for_each(|word| self.note_word(word));
        let resolve = |&namespace: &Namespace| self.graph.resolve(path, scope, namespace);
        let mut meanings: Vec<_> = Namespace::ALL.iter().map(resolve).collect();
        // The import compiles if it resolves in one namespace, so guesses in the others are not
        // needed. Code that uses the name in another namespace keeps that item itself.
        let has_meaning = meanings.iter().any(|found| {
            found.nodes().any(|node| !self.graph.nodes[node].is_conditional)
                || !found.targets.is_empty() && found.guesses.is_empty()
        });
        for found in &mut meanings {
            if has_meaning && found.nodes().next().is_none() && !found.guesses.is_empty() {
                continue;
            }
            self.note_foreign_macros(found, position);
            self.keep_resolution(found, scope);
        }
    }

    fn follow_member(&mut self, name: Name, member_use: MemberUse, scope: ScopeId) {
        self.note_word(name);
        self.kept_code.member_uses.insert((name, member_use));
        for scope in self.graph.lexical_scopes(scope) {
            for candidate in self.traits_in(scope).iter() {
                if self.may_provide(candidate.target, name) {
                    self.keep_all(&candidate.via);
                }
            }
        }
    }

    fn keep_resolution(&mut self, found: &Resolution, scope: ScopeId) {
        found.nodes().for_each(|node| self.keep(node));
        self.keep_all(&found.via);
        self.keep_all(&found.guesses);
        for name in &found.members {
            self.follow(&Mentioned::Member(name, MemberUse::Any), scope, None);
        }
        found.unknown.iter().for_each(|word| self.add_opaque_word(word, scope));
    }

    fn note_word(&mut self, word: Name) {
        if self.kept_code.words.insert(word) {
            self.kept_code.has_floats |= standard::may_produce_float(word);
        }
    }

    fn note_foreign_macros(&mut self, found: &Resolution, position: Option<Position>) {
        for target in &found.targets {
            if let (Target::Foreign { root, .. }, Some(position)) = (target, position) {
                self.kept_code.macro_uses.entry(root).or_insert(position);
            }
        }
    }

    fn add_opaque_word(&mut self, word: Name, scope: ScopeId) {
        self.follow(&Mentioned::Member(word, MemberUse::Any), scope, None);
        self.follow(&Mentioned::Path(Path::of(word)), scope, None);
        if self.graph.bindings.contains_key(word) {
            self.follow(&Mentioned::Import(Path::of(word)), scope, None);
        }
        self.kept_code.opaque_words.insert(word);
    }

    /// Looks up each word of opaque code in each kept module, since a macro may build such a path
    /// from its arguments.
    fn follow_opaque_words(&mut self) {
        let words = self.kept_code.opaque_words.clone();
        for module in self.kept_code.modules.clone() {
            for &word in &words {
                if self.kept_code.followed_in_modules.insert((module, word)) {
                    self.follow_in_module(word, module);
                }
            }
            if self.kept_code.has_opaque_imports {
                self.traits_in(module).iter().for_each(|candidate| self.keep_all(&candidate.via));
            }
        }
    }

    fn follow_in_module(&mut self, word: Name, module: ScopeId) {
        let path = Path { is_global: false, segments: vec!["self", word] };
        for &namespace in Namespace::ALL {
            let mut found = self.graph.resolve(&path, module, namespace);
            // Without this, every word would be taken for a procedural macro that a glob imports.
            if namespace == Namespace::Macro {
                found.guesses.clear();
            }
            self.keep_resolution(&found, module);
        }
    }
}
