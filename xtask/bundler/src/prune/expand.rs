//! Expanding macro calls, and adding the resulting code to the graph. A call that cannot be
//! expanded becomes an opaque node.

use super::graph::*;
use super::standard;
use crate::macros::{Expansion, Unsure, as_plain_code};
use crate::syntax::{Name, Namespace, Path, Token, TokenCursor, tokens_like};
use std::collections::BTreeSet;

/// Past either limit, a call is opaque. rustc's own limit on depth is 128, unless it is raised.
const DEEPEST_EXPANSION: usize = 256;
const MOST_EXPANDED_TOKENS: usize = 500_000;

impl ItemGraph<'_> {
    /// Call this once, when all items are added.
    pub fn expand_calls(&mut self) {
        let mut budget = MOST_EXPANDED_TOKENS;
        while !self.unexpanded.is_empty() {
            // One macro can define or import another, so foreign ones are told apart last.
            for call in self.expand_known_macros(&mut budget) {
                self.add_foreign_call(&call);
            }
        }
        self.resolve_globs();
        for node in 0..self.nodes.len() {
            self.complete_opaque(node);
        }
        self.globs.are_stale = true;
        self.resolve_globs();
    }

    /// Returns the calls whose macros are not in the bundle.
    fn expand_known_macros(&mut self, budget: &mut usize) -> Vec<Call> {
        let mut unknown = Vec::new();
        loop {
            self.resolve_globs();
            // Calls go in the order of the text, so that a macro is made before it is called.
            let mut stack: Vec<Call> = unknown.drain(..).chain(self.unexpanded.drain(..)).collect();
            stack.reverse();
            while let Some(call) = stack.pop() {
                let macros = self.macros_named(&call.path, call.site.scope);
                if macros.is_empty() {
                    unknown.push(call);
                } else {
                    self.expand(&call, &macros, budget);
                    stack.extend(self.unexpanded.drain(..).rev());
                }
            }
            if !self.globs.are_stale {
                return unknown;
            }
        }
    }

    fn macros_named(&self, path: &Path, scope: ScopeId) -> Vec<NodeId> {
        let mut macros: Vec<_> = self.resolve(path, scope, Namespace::Macro).nodes().collect();
        macros.sort_unstable();
        macros.dedup();
        macros
    }

    /// Of several macros by one name, each is expanded, since any may be the one that is meant.
    fn expand(&mut self, call: &Call, macros: &[NodeId], budget: &mut usize) {
        let targets = self.resolve(&call.path, call.site.scope, Namespace::Macro).targets;
        let may_be_foreign = targets.iter().any(|target| matches!(target, Target::Foreign { .. }));
        let site = Site {
            is_conditional: call.site.is_conditional || macros.len() > 1 || may_be_foreign,
            expansions: call.site.expansions + 1,
            ..call.site
        };
        let (mut has_matched, mut is_unsure) = (false, false);
        for &node in macros {
            match self.expansion_by(node, call, *budget) {
                Ok(Some((rule, tokens))) => {
                    has_matched = true;
                    *budget = budget.saturating_sub(tokens.len() + 1);
                    self.mention(Mentioned::Node(rule), call.position, site);
                    self.add_expansion(&tokens, call.placement, site);
                }
                Ok(None) => {}
                Err(Unsure) => is_unsure = true,
            }
        }
        if is_unsure || !has_matched && !may_be_foreign {
            self.add_opaque_call(call);
        } else if may_be_foreign {
            self.add_foreign_call(call);
        }
    }

    /// The node of the rule that matches, and what it gives.
    fn expansion_by(
        &self,
        node: NodeId,
        call: &Call,
        budget: usize,
    ) -> Result<Option<(NodeId, Vec<Token>)>, Unsure> {
        let NodeKind::Macro { definition: Some(definition), rules, .. } = &self.nodes[node].kind
        else {
            return Err(Unsure);
        };
        if call.has_docs || budget == 0 || call.site.expansions == DEEPEST_EXPANSION {
            return Err(Unsure);
        }
        let expansion = definition.expand(&call.arguments, budget)?;
        Ok(expansion.map(|Expansion { rule, tokens }| (rules[rule], tokens)))
    }

    fn add_expansion(&mut self, tokens: &[Token], placement: Placement, site: Site) {
        let plain = as_plain_code(tokens);
        let cursor = TokenCursor::new(&plain);
        match placement {
            Placement::Items => self.add_items(cursor, site),
            Placement::Members(of) => self.add_members(cursor, of, site),
            Placement::Code => self.read_statements(cursor, site),
        }
    }

    /// The standard macros take plain code. Of any other, nothing is known.
    fn add_foreign_call(&mut self, call: &Call) {
        let (name, site) = (call.path.last(), call.site);
        let targets = self.resolve(&call.path, site.scope, Namespace::Macro).targets;
        let is_other = |target: &Target| match *target {
            Target::Foreign { root, .. } => root != name && !standard::is_crate(root),
            _ => false,
        };
        if !standard::is_macro(name) || targets.iter().any(is_other) {
            return self.add_opaque_call(call);
        }
        match (name, call.arguments.last()) {
            ("thread_local", Some(last)) => {
                let statics = [&call.arguments[..], &tokens_like(last, ";")].concat();
                self.add_expansion(&statics, Placement::Items, site);
            }
            _ if call.placement != Placement::Code => self.add_opaque_call(call),
            ("write" | "writeln", _) => {
                let method = Mentioned::Member("write_fmt", MemberUse::WithArguments);
                self.mention(method, call.position, site);
                self.read_code(TokenCursor::new(&as_plain_code(&call.arguments)), site);
            }
            _ => self.read_code(TokenCursor::new(&as_plain_code(&call.arguments)), site),
        }
    }

    fn add_opaque_call(&mut self, call: &Call) {
        let mut opaque = Opaque::unreadable(&call.arguments, call.placement);
        opaque.words.extend(&call.path.segments);
        self.add_node(NodeKind::Opaque(opaque), 0..0, call.site);
    }

    /// If the node is opaque, adds the macros that its words may name, and their words in turn.
    fn complete_opaque(&mut self, node: NodeId) {
        let NodeKind::Opaque(opaque) = &self.nodes[node].kind else { return };
        let (scope, placement) = (self.nodes[node].scope, opaque.placement);
        let mut unread: Vec<Name> = opaque.words.iter().copied().collect();
        let (mut words, mut macros) = (BTreeSet::new(), BTreeSet::new());
        while let Some(word) = unread.pop() {
            if !words.insert(word) {
                continue;
            }
            let scopes = self.bindings_of(word).iter().map(|binding| binding.scope).chain([scope]);
            for found in scopes.flat_map(|scope| self.macros_named(&Path::of(word), scope)) {
                if let NodeKind::Macro { words, .. } = &self.nodes[found].kind
                    && macros.insert(found)
                {
                    unread.extend(words);
                }
            }
        }
        if words.contains("write") || words.contains("writeln") {
            words.insert("write_fmt");
        }
        match placement {
            Placement::Items => self.scopes[scope].is_uncertain = true,
            Placement::Code => {
                let keywords = ["mod", "type", "use"];
                self.scopes[scope].is_uncertain |= keywords.iter().any(|word| words.contains(word));
            }
            Placement::Members(of) => {
                if let NodeKind::Trait(members) = &mut self.nodes[of].kind {
                    *members = None;
                }
            }
        }
        self.nodes[node].kind = NodeKind::Opaque(Opaque { placement, words, macros });
    }
}
