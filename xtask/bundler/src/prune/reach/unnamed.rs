//! Deciding on the nodes that may be needed although no path leads to them: `impl`s, their members,
//! and opaque code.

use super::Marker;
use crate::prune::graph::{MemberUse, NodeId, NodeKind, Opaque, Placement, ScopeId};
use crate::prune::impls::{Need, Requirements};
use crate::prune::standard;
use crate::syntax::{Name, Namespace, Path};

impl Marker<'_> {
    /// Whether rustc or the linker could find the node, though no path leads to it.
    pub(super) fn is_needed_without_path(&self, id: NodeId) -> bool {
        let node = &self.graph.nodes[id];
        if node.is_for_linker {
            return true;
        }
        // An `impl` involves a trait or a type of its own library, so it cannot apply unless some
        // path leads into that library.
        if self.graph.library_around(node.scope).is_some_and(|module| !self.kept[module]) {
            return false;
        }
        match &node.kind {
            NodeKind::TraitImpl(_) => self.applies(id),
            &NodeKind::Member { of, name, call } => self.is_member_needed(of, name, call),
            NodeKind::Opaque(opaque) => self.is_opaque_needed(opaque, node.scope),
            _ => false,
        }
    }

    fn is_met(&self, need: &Need) -> bool {
        match *need {
            Need::Kept(node) => self.kept[node],
            Need::Named(word) => self.kept_code.words.contains(word),
            Need::Floats => self.kept_code.has_floats,
        }
    }

    fn applies(&self, block: NodeId) -> bool {
        let mut needs = self.requirements[block].needs.iter();
        needs.all(|alternatives| alternatives.iter().any(|need| self.is_met(need)))
    }

    fn is_member_needed(&self, of: NodeId, name: Name, call: Option<MemberUse>) -> bool {
        let is_used_as = |member_use| self.kept_code.member_uses.contains(&(name, member_use));
        let is_used = || match call {
            Some(MemberUse::Any) => self.kept_code.words.contains(name),
            _ => call.is_some_and(is_used_as) || is_used_as(MemberUse::Any),
        };
        let is_kept_in = |&owner: &NodeId| self.kept_code.trait_members.contains(&(owner, name));
        let Requirements { traits, may_be_foreign, .. } = &self.requirements[of];
        match self.graph.nodes[of].kind {
            NodeKind::InherentImpl(_) => self.applies(of) && is_used(),
            NodeKind::TraitImpl(_) => {
                self.kept[of] && (*may_be_foreign || traits.iter().any(is_kept_in) || is_used())
            }
            _ => self.kept[of] && (is_kept_in(&of) || is_used()),
        }
    }

    fn is_opaque_needed(&self, opaque: &Opaque, scope: ScopeId) -> bool {
        let graph = self.graph;
        let has = |word| opaque.words.contains(word);
        let is_kept = |scope: ScopeId| self.kept[graph.scopes[scope].node];
        // An `impl` in opaque code must name a trait or a type of its own crate, perhaps through an
        // import or an alias.
        let names_kept_type = || {
            let mut words = opaque.words.iter();
            words.any(|word| {
                let mut bindings = graph.bindings_of(word).iter();
                bindings.any(|binding| self.may_name_kept_type(word, binding.scope))
            })
        };
        let may_act_elsewhere =
            has("macro_rules") || has("impl") && self.kept_code.has_opaque_types;
        opaque.words.iter().any(|&word| word != "unsafe" && standard::is_for_linker(word))
            || may_act_elsewhere
            || match opaque.placement {
                Placement::Items => is_kept(scope) || names_kept_type(),
                Placement::Members(of) => match graph.nodes[of].kind {
                    NodeKind::InherentImpl(_) => self.applies(of),
                    _ => self.kept[of],
                },
                Placement::Code => (has("impl") || opaque.may_name_types()) && names_kept_type(),
            }
    }

    fn may_name_kept_type(&self, word: Name, scope: ScopeId) -> bool {
        let (graph, path) = (self.graph, Path::of(word));
        match graph.needs_of(&path, scope, 0) {
            Some(needs) => {
                needs.iter().any(|need| matches!(need, Need::Kept(_)) && self.is_met(need))
            }
            // The word may be an alias of any type, such as `Box<Type>`.
            None => graph.resolve(&path, scope, Namespace::Type).nodes().any(|node| {
                let kind = &graph.nodes[node].kind;
                matches!(kind, NodeKind::Alias(_))
                    || self.kept[node] && !matches!(kind, NodeKind::Module(_))
            }),
        }
    }
}
