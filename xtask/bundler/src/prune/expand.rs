//! Expanding macro calls, and adding the resulting code to the graph. A call that cannot be
//! expanded becomes an opaque node.

use super::graph::*;
use super::standard;
use crate::macros::{CannotExpand, Expansion, as_plain_code};
use crate::syntax::{Name, Namespace, Path, Token, TokenCursor, tokens_like};
use std::collections::BTreeSet;

/// A call that exceeds either of these limits is treated as opaque. rustc's own limit on depth is
/// 128, unless a crate raises it.
const DEEPEST_EXPANSION: usize = 256;
const MOST_EXPANDED_TOKENS: usize = 500_000;

impl ItemGraph<'_> {
    /// Expands all macro calls. Call this once, after all items have been added.
    pub fn expand_calls(&mut self) {
        let mut budget = MOST_EXPANDED_TOKENS;
        while !self.unexpanded.is_empty() {
            // One macro can define or import another. So a call is treated as one of another
            // crate's macro only when no more calls can be expanded.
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

    /// Expands the calls of macros that the bundle defines, and returns the other calls.
    fn expand_known_macros(&mut self, budget: &mut usize) -> Vec<Call> {
        let mut unknown = Vec::new();
        loop {
            self.resolve_globs();
            // Calls are expanded in source order, so that a macro that another one defines is known
            // before it is called.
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

    /// Adds the expansion of `call` by each of `macros`. If several have the call's name, any of
    /// them may be the one that rustc picks.
    fn expand(&mut self, call: &Call, macros: &[NodeId], budget: &mut usize) {
        let targets = self.resolve(&call.path, call.site.scope, Namespace::Macro).targets;
        let may_be_foreign = targets.iter().any(|target| matches!(target, Target::Foreign { .. }));
        let site = Site {
            is_conditional: call.site.is_conditional || macros.len() > 1 || may_be_foreign,
            expansions: call.site.expansions + 1,
            ..call.site
        };
        let (mut has_matched, mut cannot_expand) = (false, false);
        for &node in macros {
            match self.expansion_by(node, call, *budget) {
                Ok(Some((rule, tokens))) => {
                    has_matched = true;
                    *budget = budget.saturating_sub(tokens.len() + 1);
                    self.mention(Mentioned::Node(rule), call.position, site);
                    self.add_expansion(&tokens, call.placement, site);
                }
                Ok(None) => {}
                Err(CannotExpand) => cannot_expand = true,
            }
        }
        if cannot_expand || !has_matched && !may_be_foreign {
            self.add_opaque_call(call);
        } else if may_be_foreign {
            self.add_foreign_call(call);
        }
    }

    /// Expands `call` by the macro `node`. Returns the node of the rule that matches, and the
    /// expansion.
    fn expansion_by(
        &self,
        node: NodeId,
        call: &Call,
        budget: usize,
    ) -> Result<Option<(NodeId, Vec<Token>)>, CannotExpand> {
        let NodeKind::Macro { definition: Some(definition), rules, .. } = &self.nodes[node].kind
        else {
            return Err(CannotExpand);
        };
        if call.has_docs || budget == 0 || call.site.expansions == DEEPEST_EXPANSION {
            return Err(CannotExpand);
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

    /// Adds a call of a macro that the bundle does not define. The arguments of std's macros are
    /// read as ordinary code, and any other call is opaque.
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
        let mut opaque = Opaque::from_tokens(&call.arguments, call.placement);
        opaque.words.extend(&call.path.segments);
        self.add_node(NodeKind::Opaque(opaque), 0..0, call.site);
    }

    /// If the node is opaque, adds to it every macro that its words may name, and the words in
    /// those macros, transitively. Also marks the scope or trait to which it may add names.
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
            Placement::Items => self.scopes[scope].may_have_more_names = true,
            Placement::Code => {
                let keywords = ["mod", "type", "use"];
                self.scopes[scope].may_have_more_names |=
                    keywords.iter().any(|word| words.contains(word));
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
