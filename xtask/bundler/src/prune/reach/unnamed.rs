//! What stays though no path leads to it: `impl`s, their members, and opaque code.

use super::Walk;
use crate::prune::graph::{MemberUse, NodeId, NodeKind, Opaque, Placement, ScopeId};
use crate::prune::impls::{Need, Requirements};
use crate::prune::standard;
use crate::syntax::{Name, Namespace, Path};

impl Walk<'_> {
    /// Whether rustc or the linker could find the node, though no path leads to it.
    pub(super) fn is_found_unnamed(&self, id: NodeId) -> bool {
        let node = &self.graph.nodes[id];
        // An `impl` is for a trait or a type of its own crate, so some path must lead into that.
        let library = self.graph.library_around(node.scope);
        node.is_for_linker
            || library.is_none_or(|module| self.kept[module])
                && match &node.kind {
                    NodeKind::TraitImpl(_) => self.applies(id),
                    &NodeKind::Member { of, name, call } => self.is_member_found(of, name, call),
                    NodeKind::Opaque(opaque) => self.is_opaque_found(opaque, node.scope),
                    _ => false,
                }
    }

    fn is_met(&self, need: &Need) -> bool {
        match *need {
            Need::Kept(node) => self.kept[node],
            Need::Named(word) => self.facts.words.contains(word),
            Need::Floats => self.facts.has_floats,
        }
    }

    fn applies(&self, block: NodeId) -> bool {
        let mut needs = self.requirements[block].needs.iter();
        needs.all(|alternatives| alternatives.iter().any(|need| self.is_met(need)))
    }

    fn is_member_found(&self, of: NodeId, name: Name, call: Option<MemberUse>) -> bool {
        let is_used_as = |member_use| self.facts.member_uses.contains(&(name, member_use));
        let is_used = || match call {
            Some(MemberUse::Any) => self.facts.words.contains(name),
            _ => call.is_some_and(is_used_as) || is_used_as(MemberUse::Any),
        };
        let stays_in = |&owner: &NodeId| self.facts.trait_members.contains(&(owner, name));
        let Requirements { traits, may_be_foreign, .. } = &self.requirements[of];
        match self.graph.nodes[of].kind {
            NodeKind::InherentImpl(_) => self.applies(of) && is_used(),
            NodeKind::TraitImpl(_) => {
                self.kept[of] && (*may_be_foreign || traits.iter().any(stays_in) || is_used())
            }
            _ => self.kept[of] && (stays_in(&of) || is_used()),
        }
    }

    fn is_opaque_found(&self, opaque: &Opaque, scope: ScopeId) -> bool {
        let graph = self.graph;
        let has = |word| opaque.words.contains(word);
        let is_kept = |scope: ScopeId| self.kept[graph.scopes[scope].node];
        // An `impl` must name a trait or a type of its own crate, under some name.
        let names_kept_type = || {
            let mut words = opaque.words.iter();
            words.any(|word| {
                let mut bindings = graph.bindings_of(word).iter();
                bindings.any(|binding| self.may_name_kept_type(word, binding.scope))
            })
        };
        let may_act_elsewhere = has("macro_rules") || has("impl") && self.facts.has_opaque_types;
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
            // It may be an alias of anything, such as `Box<Type>`.
            None => graph.resolve(&path, scope, Namespace::Type).nodes().any(|node| {
                let kind = &graph.nodes[node].kind;
                matches!(kind, NodeKind::Alias(_))
                    || self.kept[node] && !matches!(kind, NodeKind::Module(_))
            }),
        }
    }
}
